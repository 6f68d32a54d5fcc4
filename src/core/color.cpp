#include <orrery/core/color.hpp>

#include <orrery/core/exact.hpp>

namespace orrery {

float srgbToLinear(float encoded) {
    return encoded <= 0.04045f ? encoded / 12.92f : exact::pow((encoded + 0.055f) / 1.055f, 2.4f);
}

float linearToSrgb(float linear) {
    return linear <= 0.0031308f ? linear * 12.92f : 1.055f * exact::pow(linear, 1 / 2.4f) - 0.055f;
}

Color rgb(std::uint32_t hex) {
    const auto channel = [hex](int shift) { return srgbToLinear(static_cast<float>((hex >> shift) & 0xff) / 255); };
    return {channel(16), channel(8), channel(0)};
}

} // namespace orrery
