#include "decal_list.hpp"

#include <algorithm>
#include <cmath>

namespace orrery {
namespace {

DecalList::Lighting lightingOf(const ProjectedDecal& decal) {
    const auto isBlack = [](Color color) { return color.r <= 0 && color.g <= 0 && color.b <= 0; };
    if (decal.roughness) return DecalList::Lighting::physical;
    // One that names an emissive map keeps its place in the order as its glow dies away.
    const bool dark = isBlack(decal.tint) && isBlack(decal.emissive) && !decal.emissiveMap;
    return dark ? DecalList::Lighting::none : DecalList::Lighting::matte;
}

/// The plane that a strip runs through at a joint.
Vec4 planeOfJoint(const ProjectedDecal::Joint& joint, Vec3 origin) {
    // In the world's units. A joint at a round number could pass right through the middles of a row of pixels, and
    // rounding would then give them to both links or to neither.
    constexpr float nudge = 7.31e-4f;
    const Vec3 normal = glm::normalize(joint.direction);
    return {normal, nudge - glm::dot(normal, joint.position - origin)};
}

} // namespace

DecalList::DecalList(int maxDecals) : maxDecals_(static_cast<std::size_t>(std::max(maxDecals, 0))) {
    const std::size_t room = std::min<std::size_t>(maxDecals_, 4096);
    runs_.reserve(room);
    texels_.reserve(room * texelsPerDecal);
}

void DecalList::build(const detail::DrawList& list, const Frustum& frustum, std::uint32_t layers,
                      const Camera& camera) {
    seen_.clear();
    seen_.reserve(list.decals.capacity());
    for (const auto& [decal, own] : list.decals) {
        const Transform& box = decal.transform;
        const float radius = glm::length(box.scale) / 2;
        const float distance = glm::distance(box.position, camera.position);
        if ((own & layers) == 0 || !(decal.tint.a > 0) || box.scale.x * box.scale.y * box.scale.z == 0 ||
            !std::isfinite(radius + distance) || !frustum.mayContain(Sphere{box.position, radius}))
            continue;
        seen_.push_back(
            {&decal, lightingOf(decal), camera.orthographicHeight > 0 ? radius : radius / std::max(distance, radius)});
    }

    // Every tie is broken by the order of the calls, which is that of the addresses, so nothing flickers.
    if (seen_.size() > maxDecals_) {
        std::sort(seen_.begin(), seen_.end(), [](const Seen& a, const Seen& b) {
            return std::tie(a.apparentSize, a.decal) > std::tie(b.apparentSize, b.decal);
        });
        seen_.resize(maxDecals_);
    }
    const auto stateOf = [](const Seen& seen) {
        return std::tuple{seen.lighting, seen.decal->image.hash(), seen.decal->normalMap.hash(),
                          seen.decal->emissiveMap.hash()};
    };
    std::sort(seen_.begin(), seen_.end(), [&](const Seen& a, const Seen& b) {
        return std::tuple{a.decal->order, stateOf(a), a.decal} < std::tuple{b.decal->order, stateOf(b), b.decal};
    });

    runs_.clear();
    texels_.clear();
    commonReceivers_ = RenderLayers::all;
    for (std::size_t i = 0; i < seen_.size(); ++i) {
        if (i == 0 || stateOf(seen_[i]) != stateOf(seen_[i - 1]))
            runs_.push_back({seen_[i].decal, seen_[i].lighting, i, 0});
        ++runs_.back().count;
        commonReceivers_ &= seen_[i].decal->receivers;
        pack(*seen_[i].decal, camera.position);
    }
}

void DecalList::pack(const ProjectedDecal& decal, Vec3 origin) {
    constexpr float minFade = 1e-3f; // of a cosine, or of the box's half depth; a fade over less is a hard edge
    const Transform& box = decal.transform;
    const Mat3 axes = glm::mat3_cast(box.rotation);
    std::array<Vec4, 3> rows{};
    for (int i = 0; i < 3; ++i)
        rows[static_cast<std::size_t>(i)] = Vec4{axes[i], -glm::dot(axes[i], box.position - origin)} / box.scale[i];

    const Vec4 half{0, 0, 0, 0.5f};
    const auto& joints = decal.joints;
    const float fadeStart = exact::cos(radians(decal.fadeStartDegrees));
    const float fadeEnd = exact::cos(radians(decal.fadeEndDegrees));
    const std::array<Vec4, texelsPerDecal> texels{{
        rows[0],
        rows[1],
        rows[2],
        joints ? planeOfJoint((*joints)[0], origin) : half + rows[2],
        joints ? -planeOfJoint((*joints)[1], origin) : half - rows[2],
        {decal.tint.r, decal.tint.g, decal.tint.b, decal.tint.a},
        {decal.emissive.r, decal.emissive.g, decal.emissive.b, decal.roughness.value_or(1)},
        {decal.source.min, decal.source.size()},
        {joints ? Vec2{(*joints)[0].opacity, (*joints)[1].opacity} : Vec2{1}, fadeEnd,
         1 / std::max(fadeStart - fadeEnd, minFade)},
        {1 / std::max(decal.depthFade, minFade), joints ? 1 : 0, decal.receivers & 0xffff, decal.receivers >> 16},
    }};
    texels_.insert(texels_.end(), texels.begin(), texels.end());
}

} // namespace orrery
