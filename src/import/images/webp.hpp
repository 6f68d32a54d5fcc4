#pragma once

#include <orrery/assets/image.hpp>

namespace orrery {

inline bool isWebp(ByteSpan bytes) {
    return bytes.size() >= 12 && asText(bytes).starts_with("RIFF") && asText(bytes).substr(8).starts_with("WEBP");
}

bool isAnimatedWebp(ByteSpan bytes);

/// Lossy or lossless, through libwebp. An animation gives its first frame. `label` is what messages call the bytes.
Result<Image> decodeWebp(ByteSpan bytes, std::string_view label);

} // namespace orrery
