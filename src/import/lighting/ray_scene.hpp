// The triangles of a scene with their materials, as rays meet them. Every surface is taken to be Lambertian.
#pragma once

#include <orrery/collision/narrow_phase.hpp>
#include <orrery/core/random.hpp>
#include <orrery/import/lighting.hpp>

namespace orrery::lighting {

inline Vec3 rgbOf(Color color) {
    return {color.r, color.g, color.b};
}

/// Rec. 709's.
inline float luminanceOf(Vec3 light) {
    return glm::dot(light, {0.2126f, 0.7152f, 0.0722f});
}

struct SurfacePoint {
    Vec3 position{0};
    std::uint32_t triangle = 0;
    Vec3 weights{0}; ///< barycentric
};

struct SurfaceHit {
    SurfacePoint point;
    float distance = 0;
    Vec3 normal{0};    ///< of the side that is hit
    bool back = false; ///< whether that is the side that a one-sided material does not draw
};

class RayScene {
public:
    static constexpr float anyDistance = std::numeric_limits<float>::max();

    /// Of a length or a coordinate. A float is rounded to 6e-8 of itself, so this has room for some 80 such errors.
    static constexpr float relativeClearance = 5e-6f;

    static Result<RayScene> of(const LightingScene& scene);

    /// The nearest surface that stops light. One that is partly clear does so by chance. `direction` has length 1.
    std::optional<SurfaceHit> trace(Vec3 origin, Vec3 direction, float maxDistance, Random& random) const;

    /// The nearest surface that stops all light: masked and clear ones are passed.
    std::optional<SurfaceHit> traceWalls(Vec3 origin, Vec3 direction, float maxDistance) const;

    Vec3 albedoAt(const SurfacePoint& point) const;
    Vec3 emissionAt(const SurfacePoint& point) const;
    float opacityAt(const SurfacePoint& point) const;

    std::uint32_t triangles() const { return static_cast<std::uint32_t>(surfaceOfTriangle_.size()); }
    bool emits(std::uint32_t triangle) const { return surfaceOf(triangle).emits; }
    bool isTwoSided(std::uint32_t triangle) const { return surfaceOf(triangle).material->twoSided; }

    /// Perpendicular to the triangle's front, and as long as its area.
    Vec3 areaVectorOf(std::uint32_t triangle) const;

    /// Evenly over a triangle, from two numbers between 0 and 1.
    SurfacePoint pointOn(std::uint32_t triangle, Vec2 draw) const;

    const Box& bounds() const { return bounds_; }

    /// How far from a surface a ray must start so as not to hit it again.
    float clearance() const { return clearance_; }

private:
    struct Texture {
        const Image* image = nullptr;
        Wrap wrapU = Wrap::repeat;
        Wrap wrapV = Wrap::repeat;
    };

    struct Surface {
        const Material* material = nullptr;
        Texture color{};
        Texture emissive{};
        bool emits = false;
        bool opaque = true;
    };

    /// Its coordinates have the maps' placements applied.
    struct Corner {
        Vec4 color{1};
        Vec2 colorUv{0};
        Vec2 emissiveUv{0};
    };

    RayScene();

    void add(const LightingScene::Instance& instance, const Assets* assets);
    void addSurface(const Model& model, const Model::Surface& surface, const Assets* assets);

    template <class Stops>
    std::optional<SurfaceHit> firstThat(Stops stops, Vec3 origin, Vec3 direction, float maxDistance) const;

    const Surface& surfaceOf(std::uint32_t triangle) const { return surfaces_[surfaceOfTriangle_[triangle]]; }
    std::array<Vec3, 3> positionsOf(std::uint32_t triangle) const;
    template <class Value> Value interpolate(const SurfacePoint& point, Value Corner::* member) const;
    Vec4 sample(const Texture& texture, Vec2 uv) const;
    Vec4 baseColorAt(const SurfacePoint& point) const;

    std::vector<Vec3> positions_;
    std::vector<Corner> corners_;
    std::vector<std::uint32_t> indices_;
    std::vector<std::uint32_t> surfaceOfTriangle_;
    std::vector<Surface> surfaces_;
    Shape mesh_;
    Box bounds_;
    float clearance_ = 0;
    std::array<float, 256> linearOfSrgb_{};
};

} // namespace orrery::lighting
