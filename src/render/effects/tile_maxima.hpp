#pragma once

#include "../views/render_context.hpp"

namespace orrery {

/// The largest blur that can reach each tile of a picture: TileMax and NeighborMax of McGuire et al., "A Reconstruction
/// Filter for Plausible Motion Blur", 2012. A pixel then knows how far to look for what spreads over it.
class TileMaxima {
public:
    enum class Source : std::uint8_t { velocities, nearRadii };

    /// Adds the shaders of both blurs.
    static void addShaders(Programs& programs);
    static void prepare(Programs& programs);

    /// No blur may reach further than `tileSide` texels. Blending and the depth test must be off.
    Result<> build(RenderContext& context, const Target& source, Source kind, int tileSide);

    GLuint texture() const { return neighborhoods_.texture; }

private:
    Target rows_; ///< of each tile, so that no one fragment reads a whole tile
    Target tiles_;
    Target neighborhoods_;
};

} // namespace orrery
