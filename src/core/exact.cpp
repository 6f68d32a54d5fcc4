#include <orrery/core/exact.hpp>

#include <algorithm>
#include <limits>

namespace orrery::exact {
namespace {

constexpr double halfTurn = std::numbers::pi;
constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

/// 1 + z/3 + z^2/5 + ..., the series that atan and log share. Both keep |z| under 0.04, where nine terms give 1e-14.
double oddReciprocalSeries(double z) {
    return 1 + z * (1. / 3 +
                    z * (1. / 5 +
                         z * (1. / 7 + z * (1. / 9 + z * (1. / 11 + z * (1. / 13 + z * (1. / 15 + z * (1. / 17))))))));
}

/// For x from 0 to 1. Halving the angle twice brings its tangent under 0.2.
double atanOfFraction(double x) {
    x /= 1 + std::sqrt(1 + x * x);
    x /= 1 + std::sqrt(1 + x * x);
    return 4 * x * oddReciprocalSeries(-x * x);
}

double angleOf(double y, double x) {
    if (std::isnan(x) || std::isnan(y)) return notANumber;
    const double across = std::abs(x);
    const double rise = std::abs(y);

    double angle = 0;
    if (rise < across) {
        angle = atanOfFraction(rise / across);
    } else if (rise > across) {
        angle = halfTurn / 2 - atanOfFraction(across / rise);
    } else if (rise != 0) {
        angle = halfTurn / 4;
    }
    return std::copysign(std::signbit(x) ? halfTurn - angle : angle, y);
}

/// e^x = 2^k * e^r, with r within half of ln 2.
double exponential(double x) {
    if (std::isnan(x)) return notANumber;
    x = std::clamp(x, -200.0, 200.0); // far outside a float's range either way
    const double k = (x * std::numbers::log2e + detail::roundingShift) - detail::roundingShift;
    const double r = x - k * std::numbers::ln2;

    double series = 1;
    for (int term = 11; term > 0; --term) series = 1 + series * r / term;
    return series * std::bit_cast<double>(static_cast<std::uint64_t>(k + 1023) << 52);
}

/// ln x = k ln 2 + 2 atanh((m - 1) / (m + 1)), with m within a factor of root two of 1. `x` comes from a float, so as
/// a double it is never subnormal.
double logarithm(double x) {
    if (x == 0) return -infinity;
    if (x < 0 || std::isnan(x)) return notANumber;
    if (x == infinity) return infinity;

    const auto bits = std::bit_cast<std::uint64_t>(x);
    double k = static_cast<double>(bits >> 52) - 1023;
    auto m = std::bit_cast<double>((bits & 0x000fffffffffffff) | 0x3ff0000000000000);
    if (m > std::numbers::sqrt2) {
        m /= 2;
        k += 1;
    }
    const double s = (m - 1) / (m + 1);
    return k * std::numbers::ln2 + 2 * s * oddReciprocalSeries(s * s);
}

/// The other leg of a right triangle whose hypotenuse is 1.
double otherLeg(double leg) {
    return std::sqrt((1 - leg) * (1 + leg));
}

} // namespace

float tan(float radians) {
    const detail::SinCos angle = detail::sinCos(radians);
    return static_cast<float>(angle.sin / angle.cos);
}

float asin(float x) {
    return static_cast<float>(angleOf(x, otherLeg(x)));
}

float acos(float x) {
    return static_cast<float>(angleOf(otherLeg(x), x));
}

float atan(float x) {
    return static_cast<float>(angleOf(x, 1));
}

float atan2(float y, float x) {
    return static_cast<float>(angleOf(y, x));
}

float exp(float x) {
    return static_cast<float>(exponential(x));
}

float log(float x) {
    return static_cast<float>(logarithm(x));
}

float pow(float base, float exponent) {
    if (exponent == 0 || base == 1 || (base == -1 && std::isinf(exponent))) return 1;
    const bool whole = std::floor(exponent) == exponent;
    if (base < 0 && std::isfinite(base) && !whole) return static_cast<float>(notANumber);

    const auto magnitude = static_cast<float>(exponential(exponent * logarithm(std::abs(base))));
    const bool odd = whole && std::abs(std::fmod(exponent, 2.f)) == 1;
    return odd && std::signbit(base) ? -magnitude : magnitude;
}

Quat fromEulerAngles(EulerAngles angles) {
    return angleAxis(angles.yaw, up) * angleAxis(angles.pitch, right) * angleAxis(angles.roll, -forward);
}

EulerAngles eulerAngles(Quat rotation) {
    const Mat3 m = glm::mat3_cast(rotation);
    const float cosPitch = std::sqrt(m[2].x * m[2].x + m[2].z * m[2].z);
    const float pitch = atan2(-m[2].y, cosPitch);
    if (cosPitch < 1e-4f) return {atan2(-m[0].z, m[0].x), pitch, 0};
    return {atan2(m[2].x, m[2].z), pitch, atan2(m[0].y, m[1].y)};
}

Quat lookAlong(Vec3 direction, Vec3 top) {
    if (glm::dot(direction, direction) == 0) return noRotation;
    const Vec3 back = -glm::normalize(direction);
    Vec3 side = glm::cross(top, back);
    if (glm::dot(side, side) < 1e-12f) side = glm::cross(std::abs(back.z) < 0.9f ? forward : up, back);
    side = glm::normalize(side);
    return glm::quat_cast(Mat3{side, glm::cross(back, side), back});
}

Quat slerp(Quat from, Quat to, float t) {
    float cosine = glm::dot(from, to);
    if (cosine < 0) {
        to = -to;
        cosine = -cosine;
    }
    if (cosine > 0.9999f) return glm::normalize(from * (1 - t) + to * t);
    const float angle = acos(cosine);
    return (from * sin((1 - t) * angle) + to * sin(t * angle)) / sin(angle);
}

} // namespace orrery::exact
