// Sunlight that the air scatters once, by molecules (Rayleigh) and by haze (Mie), and that ozone absorbs: Nishita et
// al., "Display of the Earth Taking into Account Atmospheric Scattering", 1993. The coefficients, and taking further
// scattering to be the same in all directions, are from Hillaire, "A Scalable and Production Ready Sky and Atmosphere
// Rendering Technique", 2020; here its strength is a constant. Lengths are in kilometres.
#include <orrery/assets/sky.hpp>

#include "clouds.hpp"
#include "radiance.hpp"

#include <orrery/core/assert.hpp>

#include <cmath>

namespace orrery {
namespace {

constexpr float earthRadiusKm = 6360;
constexpr float airDepthKm = 70;
constexpr float eyeHeightKm = 0.2f;
constexpr float sunIrradiance = 2.5f * pi; ///< above the air
constexpr Vec3 rayleighPerKm{5.8e-3f, 13.6e-3f, 33.1e-3f};

struct AirSample {
    Vec3 rayleigh;
    float mie;
    Vec3 extinction;

    static AirSample at(Vec3 place, float haze) {
        constexpr Vec3 ozonePerKm{0.65e-3f, 1.88e-3f, 0.085e-3f};
        const float height = std::max(glm::length(place) - earthRadiusKm, 0.f);
        const Vec3 rayleigh = rayleighPerKm * std::exp(-height / 8);
        const float mie = (4e-3f + 8e-3f * haze) * std::exp(-height / 1.2f);
        return {rayleigh, mie, rayleigh + 1.1f * mie + ozonePerKm * std::max(1 - std::abs(height - 25) / 15, 0.f)};
    }
};

/// Calls `visit(place, length)` along a ray to the top of the air, in steps that start short, where the air is thick.
template <class Visit> void marchAir(Vec3 from, Vec3 direction, int steps, Visit visit) {
    const float ahead = glm::dot(from, direction);
    const float top = earthRadiusKm + airDepthKm;
    const float length = std::sqrt(std::max(ahead * ahead + top * top - glm::dot(from, from), 0.f)) - ahead;
    for (int i = 0; i < steps; ++i) {
        const float t = (static_cast<float>(i) + 0.5f) / static_cast<float>(steps);
        visit(from + direction * (length * t * t), length * 2 * t / static_cast<float>(steps));
    }
}

/// A ray that dips below the ground meets the thickest air all the way, which gives the earth a soft shadow.
Vec3 sunlightInAir(Vec3 place, Vec3 toSun, float haze) {
    Vec3 depth{0};
    marchAir(place, toSun, 10, [&](Vec3 at, float length) { depth += AirSample::at(at, haze).extinction * length; });
    return sunIrradiance * glm::exp(-depth);
}

Vec3 placeAbove(float heightKm) {
    return {0, earthRadiusKm + heightKm, 0};
}

/// The clear sky. It is smooth but for the phase functions, so the rest is a small table, by height and by the angle
/// round from the sun.
class ClearSky {
public:
    ClearSky(Vec3 toSun, float haze) : toSun_(toSun), bearing_(std::hypot(toSun.x, toSun.z)) {
        for (int i = 0; i < rows * columns; ++i) {
            const Vec2 at = Vec2{i % columns, i / columns} / Vec2{columns - 1, rows - 1};
            const float y = at.y * at.y;
            const float round = 2 * at.x - 1;
            const Vec3 direction = Vec3{round, 0, std::sqrt(1 - round * round)} * std::sqrt(1 - y * y) + up * y;
            table_[static_cast<std::size_t>(i)] = scatteredAlong(direction, {bearing_, toSun.y, 0}, haze);
        }
    }

    /// Below the horizon it is as at the horizon.
    Vec3 along(Vec3 to) const {
        constexpr float minLength = 1e-6f; // of a direction that is straight up, and so has no bearing
        const float round =
            (to.x * toSun_.x + to.z * toSun_.z) / std::max(std::sqrt(to.x * to.x + to.z * to.z) * bearing_, minLength);
        const Vec2 place = glm::clamp(Vec2{round / 2 + 0.5f, std::sqrt(std::max(to.y, 0.f))}, 0.f, 0.9999f) *
                           Vec2{columns - 1, rows - 1};
        const Int2 corner{place};
        const Vec2 t = place - Vec2{corner};
        const Mat3* cell = &table_[static_cast<std::size_t>(corner.y) * columns + static_cast<std::size_t>(corner.x)];

        const float cosine = glm::dot(to, toSun_);
        // Haze scatters two fifths forwards, by Henyey and Greenstein's phase function with g = 0.9.
        const float spread = 1.81f - 1.8f * cosine;
        const Vec3 phases =
            Vec3{0.75f * (1 + cosine * cosine), 0.6f + 0.076f / (spread * std::sqrt(spread)), 1} / (4 * pi);
        return glm::mix(glm::mix(cell[0] * phases, cell[1] * phases, t.x),
                        glm::mix(cell[columns] * phases, cell[columns + 1] * phases, t.x), t.y);
    }

    /// What a white surface that faces up shows of it.
    Vec3 overhead() const {
        constexpr int samples = 64;
        constexpr float goldenAngle = 2.3999632f;
        Vec3 sum{0};
        for (int i = 0; i < samples; ++i) {
            const float share = (static_cast<float>(i) + 0.5f) / samples;
            const float angle = goldenAngle * static_cast<float>(i);
            sum += along(Vec3{std::cos(angle), 0, std::sin(angle)} * std::sqrt(share) + up * std::sqrt(1 - share));
        }
        return sum / float{samples};
    }

private:
    static constexpr int rows = 32;
    static constexpr int columns = 12;

    /// The columns are what Rayleigh's phase function, Mie's and the even one multiply.
    static Mat3 scatteredAlong(Vec3 direction, Vec3 toSun, float haze) {
        constexpr float rescatteringHeightKm = 8;
        constexpr Vec3 rescattered{0.75f, 0.95f, 1.4f}; // of the sunlight up there; blue bounces the most
        Mat3 sums{0};
        Vec3 clear{1};
        const Vec3 ambient = sunlightInAir(placeAbove(rescatteringHeightKm), toSun, haze) * rescattered *
                             (0.25f + 0.75f * std::sqrt(std::max(toSun.y, 0.f)));
        marchAir(placeAbove(eyeHeightKm), direction, 24, [&](Vec3 place, float length) {
            const AirSample air = AirSample::at(place, haze);
            const Vec3 passes = glm::exp(-air.extinction * length);
            const Vec3 seenKm = clear * (1.f - passes) / air.extinction;
            const Vec3 sun = sunlightInAir(place, toSun, haze) * seenKm;
            sums += Mat3{sun * air.rayleigh, sun * air.mie, ambient * seenKm * (air.rayleigh + air.mie)};
            clear *= passes;
        });
        return sums;
    }

    Vec3 toSun_;
    float bearing_; ///< the length of its level part
    std::array<Mat3, std::size_t{rows} * columns> table_{};
};

/// A nearly overcast sky hides the sun.
float sunThroughClouds(float cover) {
    return 1 - glm::smoothstep(0.75f, 1.f, cover);
}

} // namespace

Color Sky::Atmosphere::sunlight() const {
    ORRERY_ASSERT(glm::length(toSun) > 0 && haze >= 0, "Sky::Atmosphere: toSun has a length, and haze is at least 0");
    const Vec3 direction = glm::normalize(toSun);
    return colorOfRadiance(sunlightInAir(placeAbove(eyeHeightKm), direction, haze) *
                           (sunThroughClouds(clouds) * glm::smoothstep(-0.01f, 0.01f, direction.y) / pi));
}

Sky Sky::atmosphere(const Atmosphere& air) {
    const Vec3 sunlight = radianceOf(air.sunlight());
    const Vec3 toSun = glm::normalize(air.toSun);
    const ClearSky clearSky{toSun, air.haze};
    const CloudLayer clouds{air.clouds, toSun, sunThroughClouds(air.clouds), air.seed};
    const Vec3 sunOnClouds = sunlightInAir(placeAbove(2), toSun, air.haze);
    const Vec3 skylight = clearSky.overhead();
    const Vec3 throughClouds = sunOnClouds * (0.25f * std::clamp(air.clouds, 0.f, 1.f) / pi);
    const Vec3 ground = radianceOf(air.ground) * (skylight + (sunlight + throughClouds) * std::max(toSun.y, 0.f));
    const float hazePerKm = 0.03f + 0.016f * air.haze;

    // The disc is as small as the texels can hold with its energy right. Its profile is a parabola in the versine.
    const float discRadius = std::max(4.6f / static_cast<float>(air.side), radians(0.4f));
    const float discVersine = 1 - std::cos(std::min(discRadius, pi / 2));
    const Vec3 discPeak = air.sun ? sunlight * (1.5f / discVersine) : Vec3{0};

    return ofRadiance(air.side, [&](Vec3 to) {
        Vec3 light = clearSky.along(to);
        if (to.y < 0) light = glm::mix(ground, light, 1 / (1 + to.y * (900 * to.y - 20)));
        const CloudLayer::Seen cloud = clouds.along(to);
        if (cloud.opacity > 0) {
            const float shown = std::exp(-hazePerKm * cloud.distanceKm) * glm::smoothstep(0.f, 0.05f, to.y);
            const Vec3 ambient = 0.75f * skylight + 0.35f * ground;
            light += (sunOnClouds * cloud.sunlight + ambient * cloud.skylight - light * cloud.opacity) * shown;
        }
        const float inDisc = std::max(1 - glm::dot(to - toSun, to - toSun) / (2 * discVersine), 0.f);
        return colorOfRadiance(light + discPeak * (inDisc * inDisc));
    });
}

} // namespace orrery
