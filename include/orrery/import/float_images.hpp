/// Reads HDR images on the desktop. Paths are UTF-8.
#pragma once

#include <orrery/assets/sky.hpp>

#include <string>

namespace orrery {

/// Reads a Radiance .hdr or an OpenEXR file with all its range, or any 8-bit image that `convertAsset` reads.
Result<FloatImage> importFloatImage(const std::string& path);

/// Reads any of those as an equirectangular sky, without the rounding that packing does.
Result<Sky> importSky(const std::string& path);

} // namespace orrery
