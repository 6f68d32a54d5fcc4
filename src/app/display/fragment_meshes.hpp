// The triangles of the pieces that a breakable entity holds, by material, in the space of its fracture.
#pragma once

#include <orrery/assets/assets.hpp>
#include <orrery/physics/breakable.hpp>

namespace orrery::detail {

/// A named material, or else that of a model's surface, or else plain white.
struct FragmentPaint {
    Id material{};
    Id model{};
    std::uint32_t surface = 0; ///< the first of the model's that looks like this

    bool operator==(const FragmentPaint&) const = default;
};

struct FragmentMeshes {
    struct Layer {
        FragmentPaint paint;
        Mesh mesh{};
    };

    std::vector<Layer> layers;
    Box bounds;
};

/// With no fragment, it is all of the fracture.
struct HeldPieces {
    const physics::Fracture& fracture;
    const physics::Fragment* fragment;
    const physics::Breakable::Look& look;
};

/// Faces that lie against a piece to which they are still bonded are left out.
FragmentMeshes meshesOfPieces(const HeldPieces& held, const Assets& assets);

/// Appends those of `source`, where it has them, as a transform with these axes leaves them.
void appendTangentsAndSecondUvs(Mesh& mesh, const Mesh& source, const Mat3& axes);

} // namespace orrery::detail
