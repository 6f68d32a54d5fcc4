// Rays go through the collision module's bounding volume hierarchy. It is watertight, so no light slips between two
// triangles, and it gives the same bits on every machine.
#include "ray_scene.hpp"

#include <orrery/core/assert.hpp>

namespace orrery::lighting {
namespace {

/// A ray that has passed this many clear surfaces is stopped by the next.
constexpr int maxClearLayers = 64;

Vec2 placed(Vec2 uv, const TexturePlacement& placement) {
    const Vec2 turn = exact::onCircle(placement.rotation);
    uv *= placement.scale;
    return placement.offset + Vec2{turn.x * uv.x + turn.y * uv.y, turn.x * uv.y - turn.y * uv.x};
}

int wrappedTexel(float coordinate, Wrap wrap, int side) {
    if (wrap == Wrap::repeat) coordinate = glm::fract(coordinate);
    if (wrap == Wrap::mirror) coordinate = 1 - std::abs(2 * glm::fract(coordinate / 2) - 1);
    return coordinate > 0 ? std::min(static_cast<int>(std::min(coordinate, 1.f) * static_cast<float>(side)), side - 1)
                          : 0;
}

Vec3 barycentricOf(Vec3 point, const std::array<Vec3, 3>& corners, Vec3 normal) {
    const auto facing = [&](Vec3 a, Vec3 b) { return std::abs(glm::dot(glm::cross(a - point, b - point), normal)); };
    const Vec3 areas{facing(corners[1], corners[2]), facing(corners[2], corners[0]), facing(corners[0], corners[1])};
    const float sum = areas.x + areas.y + areas.z;
    return sum > 0 ? areas / sum : Vec3{1, 0, 0};
}

} // namespace

RayScene::RayScene() {
    for (std::size_t i = 0; i < linearOfSrgb_.size(); ++i) linearOfSrgb_[i] = srgbToLinear(static_cast<float>(i) / 255);
}

Result<RayScene> RayScene::of(const LightingScene& scene) {
    RayScene rays;
    for (const LightingScene::Instance& instance : scene.instances) {
        ORRERY_ASSERT(instance.model != nullptr, "bakeLighting: an instance has no model");
        rays.add(instance, scene.assets);
    }
    if (rays.indices_.empty()) return fail("there are no triangles to bake");
    Result<TriangleMesh> mesh = TriangleMesh::of(rays.positions_, rays.indices_);
    if (!mesh) return fail(mesh.error());
    rays.mesh_ = std::move(*mesh);
    for (const std::uint32_t index : rays.indices_) rays.bounds_.include(rays.positions_[index]);
    rays.clearance_ = largest(glm::max(-rays.bounds_.min, rays.bounds_.max)) * relativeClearance;
    return rays;
}

void RayScene::add(const LightingScene::Instance& instance, const Assets* assets) {
    const Model& model = *instance.model;
    const Mesh merged = model.merged();
    const Vec3 scale = instance.transform.scale;
    const bool mirrored = scale.x * scale.y * scale.z < 0;

    std::size_t next = 0; // in `merged`, which has the triangles of each part's surfaces in this same order
    for (const Model::Part& part : model.parts) {
        for (const std::uint32_t number : part.surfaces) {
            const Mesh& mesh = model.surfaces[number].mesh;
            if (mesh.triangles() == 0) continue;
            addSurface(model, model.surfaces[number], assets);
            const auto& placements = model.surfaces[number].material.placements;
            const std::uint32_t firstMerged = merged.indices[next] - mesh.indices[0];
            const auto first = static_cast<std::uint32_t>(positions_.size());
            for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
                const auto uvOf = [&](MaterialMap map) {
                    const bool second = placements[map].secondUvs && !mesh.secondUvs.empty();
                    return placed(second ? mesh.secondUvs[i] : mesh.vertices[i].uv, placements[map]);
                };
                const Color color = mesh.vertices[i].color * instance.tint * surfaces_.back().material->color;
                positions_.push_back(instance.transform.apply(merged.vertices[firstMerged + i].position));
                corners_.push_back({{rgbOf(color), color.a}, uvOf(MaterialMap::color), uvOf(MaterialMap::emissive)});
            }
            for (const std::size_t end = next + 3 * mesh.triangles(); next < end; next += 3) {
                for (const std::size_t corner : {0u, 1u + mirrored, 2u - mirrored})
                    indices_.push_back(merged.indices[next + corner] - firstMerged + first);
                surfaceOfTriangle_.push_back(static_cast<std::uint32_t>(surfaces_.size() - 1));
            }
        }
    }
}

void RayScene::addSurface(const Model& model, const Model::Surface& surface, const Assets* assets) {
    const Material& material = surface.material;
    const auto textureOf = [&](MaterialMap map) {
        const Image* image = assets != nullptr ? assets->images.find(material.maps()[map]) : nullptr;
        if (const std::optional<std::uint32_t> own = surface.images()[map]; own && *own < model.images.size())
            image = &model.images[*own];
        const TexturePlacement& placement = material.placements[map];
        return Texture{image != nullptr && !image->pixels().empty() ? image : nullptr,
                       placement.wrapU.value_or(material.wrap), placement.wrapV.value_or(material.wrap)};
    };
    surfaces_.push_back({.material = &material,
                         .color = textureOf(MaterialMap::color),
                         .emissive = textureOf(MaterialMap::emissive),
                         .emits = material.shading == Shading::unlit || largest(rgbOf(material.emissive)) > 0,
                         .opaque = material.blend == Blend::opaque && material.transmission.strength <= 0});
}

template <class Stops>
std::optional<SurfaceHit> RayScene::firstThat(Stops stops, Vec3 origin, Vec3 direction, float maxDistance) const {
    float passed = 0;
    for (int layer = 0; passed < maxDistance; ++layer) {
        const std::optional<RayHit> hit =
            raycast({origin + direction * passed, direction, maxDistance - passed}, mesh_);
        if (!hit) break;
        const std::array<Vec3, 3> corners = positionsOf(hit->triangle);
        const SurfacePoint point{hit->point, hit->triangle, barycentricOf(hit->point, corners, hit->normal)};
        if (surfaceOf(hit->triangle).opaque || layer == maxClearLayers || stops(point)) {
            const bool behind = glm::dot(glm::cross(corners[1] - corners[0], corners[2] - corners[0]), hit->normal) < 0;
            return SurfaceHit{point, passed + hit->distance, hit->normal, behind && !isTwoSided(hit->triangle)};
        }
        passed += hit->distance + clearance_ / std::max(-glm::dot(direction, hit->normal), 1.f / maxClearLayers);
    }
    return std::nullopt;
}

std::optional<SurfaceHit> RayScene::trace(Vec3 origin, Vec3 direction, float maxDistance, Random& random) const {
    return firstThat([&](const SurfacePoint& point) { return random.chance(opacityAt(point)); }, origin, direction,
                     maxDistance);
}

std::optional<SurfaceHit> RayScene::traceWalls(Vec3 origin, Vec3 direction, float maxDistance) const {
    return firstThat([](const SurfacePoint&) { return false; }, origin, direction, maxDistance);
}

std::array<Vec3, 3> RayScene::positionsOf(std::uint32_t triangle) const {
    const std::uint32_t* index = &indices_[std::size_t{3} * triangle];
    return {positions_[index[0]], positions_[index[1]], positions_[index[2]]};
}

Vec3 RayScene::areaVectorOf(std::uint32_t triangle) const {
    const auto [a, b, c] = positionsOf(triangle);
    return glm::cross(b - a, c - a) / 2.f;
}

SurfacePoint RayScene::pointOn(std::uint32_t triangle, Vec2 draw) const {
    if (draw.x + draw.y > 1) draw = 1.f - draw;
    const auto [a, b, c] = positionsOf(triangle);
    return {a + (b - a) * draw.x + (c - a) * draw.y, triangle, {1 - draw.x - draw.y, draw}};
}

template <class Value> Value RayScene::interpolate(const SurfacePoint& point, Value Corner::* member) const {
    const std::uint32_t* index = &indices_[std::size_t{3} * point.triangle];
    return corners_[index[0]].*member * point.weights.x + corners_[index[1]].*member * point.weights.y +
           corners_[index[2]].*member * point.weights.z;
}

/// The nearest texel, since many rays average a texture anyway.
Vec4 RayScene::sample(const Texture& texture, Vec2 uv) const {
    const Int2 size = texture.image->size();
    const Pixel texel =
        texture.image->at(wrappedTexel(uv.x, texture.wrapU, size.x), wrappedTexel(uv.y, texture.wrapV, size.y));
    return {linearOfSrgb_[texel.r], linearOfSrgb_[texel.g], linearOfSrgb_[texel.b], static_cast<float>(texel.a) / 255};
}

Vec4 RayScene::baseColorAt(const SurfacePoint& point) const {
    const Texture& texture = surfaceOf(point.triangle).color;
    const Vec4 color = glm::max(interpolate(point, &Corner::color), 0.f);
    return texture.image != nullptr ? color * sample(texture, interpolate(point, &Corner::colorUv)) : color;
}

float RayScene::opacityAt(const SurfacePoint& point) const {
    const Material& material = *surfaceOf(point.triangle).material;
    float covers = material.blend == Blend::additive ? 0 : 1;
    if (material.blend == Blend::alpha) covers = baseColorAt(point).a;
    if (material.blend == Blend::mask && baseColorAt(point).a < material.maskCutoff) covers = 0;
    return covers * (1 - material.transmission.strength);
}

Vec3 RayScene::albedoAt(const SurfacePoint& point) const {
    if (surfaceOf(point.triangle).material->shading == Shading::unlit) return Vec3{0};
    return glm::min(Vec3{baseColorAt(point)}, 1.f);
}

Vec3 RayScene::emissionAt(const SurfacePoint& point) const {
    const Surface& surface = surfaceOf(point.triangle);
    Vec3 emission = glm::max(rgbOf(surface.material->emissive), 0.f);
    if (surface.emissive.image != nullptr)
        emission *= Vec3{sample(surface.emissive, interpolate(point, &Corner::emissiveUv))};
    if (surface.material->shading == Shading::unlit) emission += Vec3{baseColorAt(point)};
    return emission;
}

} // namespace orrery::lighting
