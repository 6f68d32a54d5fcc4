// OpenEXR, by the format's own library. Smaller ones lack its lossy DWA compression, which Blender's skies have.
#include "float_formats.hpp"

#include "../../assets/images/radiance.hpp"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfRgbaFile.h>

#include <algorithm>
#include <optional>
#include <stdexcept>

namespace orrery {
namespace {

constexpr std::string_view exrTag = "\x76\x2f\x31\x01";

/// The library expects a stream to throw at its end.
class ExrStream final : public Imf::IStream {
public:
    explicit ExrStream(ByteSpan bytes) : Imf::IStream(""), bytes_(asText(bytes)) {}

    bool read(char* into, int count) override {
        const auto size = static_cast<std::size_t>(count);
        if (at_ > bytes_.size() || size > bytes_.size() - at_) {
            overran = true;
            throw std::out_of_range{"the file is cut short"};
        }
        at_ += bytes_.copy(into, size, at_);
        return at_ < bytes_.size();
    }
    std::uint64_t tellg() override { return at_; }
    void seekg(std::uint64_t position) override { at_ = position; }

    bool overran = false;

private:
    std::string_view bytes_;
    std::uint64_t at_ = 0;
};

/// The header alone, so that its size can be refused before the library allocates for it.
Imf::Header readExrHeader(ExrStream& stream) {
    std::array<char, 8> start{};
    stream.read(start.data(), start.size());
    auto version = static_cast<int>(ByteReader{asBytes({&start[4], 4})}.fixed<std::uint32_t>());
    Imf::Header header;
    header.readFrom(stream, version);
    stream.seekg(0);
    return header;
}

/// What the names of the colour channels start with: nothing, or a layer such as Blender's "ViewLayer.Combined.".
std::optional<std::string> colorLayerOf(const Imf::ChannelList& channels) {
    if (channels.findChannel("R") != nullptr) return "";
    std::optional<std::string> layer;
    for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
        const std::string_view name = channel.name();
        if (name.ends_with(".Combined.R") || (!layer && name.ends_with(".R"))) layer = name.substr(0, name.size() - 1);
    }
    return layer;
}

void readExrColors(ExrStream& stream, const std::string& layer, FloatImage& image) {
    Imf::InputFile file{stream};
    const Imath::Box2i window = file.header().dataWindow();
    Color& first = image.pixels()[0];
    Imf::FrameBuffer buffer;
    for (const auto& [name, channel] : {std::pair{"R", &first.r}, {"G", &first.g}, {"B", &first.b}})
        buffer.insert(layer + name, Imf::Slice::Make(Imf::FLOAT, channel, window, sizeof(Color)));
    file.setFrameBuffer(buffer);
    file.readPixels(window.min.y, window.max.y);
}

/// Luminance, with or without chroma. The library converts it, in 16 bits.
void readExrLuminance(ExrStream& stream, FloatImage& image) {
    Imf::RgbaInputFile file{stream};
    const Imath::Box2i window = file.dataWindow();
    std::vector<Imf::Rgba> halves(image.pixels().size());
    file.setFrameBuffer(halves.data() - window.min.x - std::ptrdiff_t{window.min.y} * image.size().x, 1,
                        static_cast<std::size_t>(image.size().x));
    file.readPixels(window.min.y, window.max.y);
    std::transform(halves.begin(), halves.end(), image.pixels().begin(),
                   [](const Imf::Rgba& pixel) { return Color{pixel.r, pixel.g, pixel.b}; });
}

Result<FloatImage> readExr(ExrStream& stream) {
    const Imf::Header header = readExrHeader(stream);
    const Imath::Box2i& window = header.dataWindow();
    const std::int64_t width = std::int64_t{window.max.x} - window.min.x + 1;
    const std::int64_t height = std::int64_t{window.max.y} - window.min.y + 1;
    if (std::min(width, height) < 1) return fail("the image has no pixels");
    if (std::max(width, height) > FloatImage::maxSide)
        return fail(width, "x", height, " pixels is over the limit of ", FloatImage::maxSide, " a side");
    const std::optional<std::string> layer = colorLayerOf(header.channels());
    if (!layer && header.channels().findChannel("Y") == nullptr) return fail("it has no channel named R or Y");
    if (!Imf::InputFile{stream}.isComplete()) return fail("the file is cut short");
    stream.seekg(0);

    FloatImage image{Int2{width, height}};
    if (layer) {
        readExrColors(stream, *layer, image);
    } else {
        readExrLuminance(stream, image);
    }
    for (Color& pixel : image.pixels()) pixel = validRadiance(pixel);
    return image;
}

Result<FloatImage> decodeExr(ByteSpan bytes, std::string_view label) {
    ExrStream stream{bytes};
    try {
        Result<FloatImage> image = readExr(stream);
        if (!image) return fail(label, ": ", image.error().message);
        return image;
    } catch (const std::exception& error) {
        if (stream.overran) return fail(label, ": the file is cut short");
        constexpr std::string_view unnamed = "\"\". "; // the library's message names the stream, and then the cause
        std::string_view cause = error.what();
        if (const std::size_t at = cause.rfind(unnamed); at != std::string_view::npos)
            cause.remove_prefix(at + unnamed.size());
        return fail(label, ": the image is damaged (", cause.substr(0, cause.find('\n')), ")");
    }
}

} // namespace

bool isFloatImage(ByteSpan bytes) {
    return asText(bytes).starts_with("#?") || asText(bytes).starts_with(exrTag);
}

Result<FloatImage> decodeFloatImage(ByteSpan bytes, std::string_view label) {
    return asText(bytes).starts_with(exrTag) ? decodeExr(bytes, label) : decodeHdr(bytes, label);
}

} // namespace orrery
