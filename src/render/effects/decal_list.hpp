#pragma once

#include <orrery/render/detail/draw_list.hpp>

#include <span>

namespace orrery {

/// Culls and sorts a view's decals, and packs them for shaders/decal/box.glsl. It makes no GL call.
class DecalList {
public:
    static constexpr std::size_t texelsPerDecal = 10;

    /// In the order in which they are drawn. What only darkens comes last, so that soot lies over paint.
    enum class Lighting : std::uint8_t { matte, physical, none };

    /// Decals that go in one draw call.
    struct Run {
        const ProjectedDecal* look;
        Lighting lighting;
        std::size_t first;
        std::size_t count;
    };

    explicit DecalList(int maxDecals);

    /// Positions are packed relative to `camera`, so that they stay exact far from the world's origin.
    void build(const detail::DrawList& list, const Frustum& frustum, std::uint32_t layers, const Camera& camera);

    std::span<const Run> runs() const { return runs_; }
    std::span<const Vec4> texels() const { return texels_; }

    /// What is on any of these layers takes every decal of the list.
    std::uint32_t commonReceivers() const { return commonReceivers_; }

private:
    struct Seen {
        const ProjectedDecal* decal;
        Lighting lighting;
        float apparentSize;
    };

    void pack(const ProjectedDecal& decal, Vec3 origin);

    std::size_t maxDecals_;
    std::vector<Seen> seen_;
    std::vector<Run> runs_;
    std::vector<Vec4> texels_;
    std::uint32_t commonReceivers_ = 0;
};

} // namespace orrery
