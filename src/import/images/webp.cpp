#include "webp.hpp"

#include <webp/decode.h>
#include <webp/demux.h>

#include <algorithm>
#include <cstring>
#include <memory>

namespace orrery {

bool isAnimatedWebp(ByteSpan bytes) {
    WebPBitstreamFeatures features{};
    return WebPGetFeatures(bytes.data(), bytes.size(), &features) == VP8_STATUS_OK && features.has_animation != 0;
}

Result<Image> decodeWebp(ByteSpan bytes, std::string_view label) {
    const auto damaged = [&] { return fail(label, ": the WebP image is damaged or cut short"); };
    Int2 size{0};
    if (WebPGetInfo(bytes.data(), bytes.size(), &size.x, &size.y) == 0) return damaged();
    if (std::max(size.x, size.y) > Image::maxSide)
        return fail(label, ": its size of ", size.x, "x", size.y, " pixels is over the limit of ", Image::maxSide,
                    " a side");

    // The decoder of animations takes a still image as one frame, and by default gives RGBA with straight alpha.
    const WebPData data{bytes.data(), bytes.size()};
    const std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> decoder{WebPAnimDecoderNew(&data, nullptr),
                                                                               WebPAnimDecoderDelete};
    WebPAnimInfo canvas{};
    std::uint8_t* frame = nullptr;
    int milliseconds = 0;
    if (decoder == nullptr || WebPAnimDecoderGetInfo(decoder.get(), &canvas) == 0 ||
        Int2{canvas.canvas_width, canvas.canvas_height} != size ||
        WebPAnimDecoderGetNext(decoder.get(), &frame, &milliseconds) == 0)
        return damaged();
    Image image{size};
    std::memcpy(static_cast<void*>(image.pixels().data()), frame, image.pixels().size_bytes());
    return image;
}

} // namespace orrery
