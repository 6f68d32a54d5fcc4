#pragma once

#include <orrery/assets/float_image.hpp>

namespace orrery {

/// Whether the bytes start as a Radiance or an OpenEXR file does.
bool isFloatImage(ByteSpan bytes);

/// Reads either. `label` is what messages call the bytes.
Result<FloatImage> decodeFloatImage(ByteSpan bytes, std::string_view label);

/// The .sky file of an equirectangular panorama; see assets/images/packed_sky.hpp.
Bytes encodePackedSky(FloatImage panorama);

} // namespace orrery
