// Radiance's picture format: Ward, "Real Pixels", Graphics Gems II, 1991. A pixel is three mantissas and the exponent
// that they share. stb_image reads it too, but only in one orientation, and it invents what a short file lacks.
#include <orrery/assets/float_image.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>

namespace orrery {
namespace {

using Rgbe = std::array<std::uint8_t, 4>;

/// Takes the next line, without its end, off the text.
std::string_view takeHdrLine(std::string_view& text) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.ends_with('\r')) line.remove_suffix(1);
    return line;
}

/// Half of a line such as "-Y 512 +X 1024", whose first half counts the scanlines.
struct HdrAxis {
    int axis;
    bool reversed; ///< it runs leftwards or upwards
    int count;

    static std::optional<HdrAxis> take(std::string_view& line) {
        line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
        const std::string_view name = line.substr(0, 3);
        if (name != "+X " && name != "-X " && name != "+Y " && name != "-Y ") return std::nullopt;
        line.remove_prefix(std::min(line.find_first_not_of(' ', 2), line.size()));
        int count = 0;
        line = {std::from_chars(line.data(), line.data() + line.size(), count).ptr, line.data() + line.size()};
        if (count < 1) return std::nullopt;
        return HdrAxis{name[1] - 'X', name == "-X " || name == "+Y ", count};
    }

    int place(int index) const { return reversed ? count - 1 - index : index; }
};

Rgbe readRgbe(ByteReader& reader) {
    Rgbe pixel{};
    for (std::uint8_t& part : pixel) part = reader.fixed<std::uint8_t>();
    return pixel;
}

/// Each of the four components in turn, as runs and literals.
bool readComponentRuns(ByteReader& reader, std::span<Rgbe> line) {
    for (std::size_t component = 0; component < 4; ++component) {
        for (std::size_t x = 0; x < line.size();) {
            const std::size_t code = reader.fixed<std::uint8_t>();
            const bool isRun = code > 128;
            const std::size_t count = isRun ? code - 128 : code;
            const ByteSpan values = reader.raw(isRun ? 1 : count);
            if (values.empty() || count > line.size() - x) return false;
            for (std::size_t i = 0; i < count; ++i) line[x++][component] = values[isRun ? 0 : i];
        }
    }
    return true;
}

/// The older coding: whole pixels, where (1, 1, 1, n) repeats the last. Several of those are the digits of one count.
bool readPixelRuns(ByteReader& reader, std::span<Rgbe> line) {
    int shift = 0;
    for (std::size_t x = 1; x < line.size() && reader.ok();) {
        const Rgbe pixel = readRgbe(reader);
        const bool repeats = pixel[0] == 1 && pixel[1] == 1 && pixel[2] == 1;
        const std::size_t count = repeats ? std::size_t{pixel[3]} << shift : 1;
        if (count > line.size() - x) return false;
        std::fill_n(&line[x], count, repeats ? line[x - 1] : pixel);
        x += count;
        shift = repeats ? std::min(shift + 8, 16) : 0;
    }
    return reader.ok();
}

bool readHdrScanline(ByteReader& reader, std::span<Rgbe> line) {
    const Rgbe first = line[0] = readRgbe(reader);
    if (line.size() < 8 || first[0] != 2 || first[1] != 2 || first[2] >= 128) return readPixelRuns(reader, line);
    return std::size_t{first[2]} * 256 + first[3] == line.size() && readComponentRuns(reader, line);
}

} // namespace

Result<FloatImage> decodeHdr(ByteSpan bytes, std::string_view name) {
    std::string_view text = asText(bytes);
    if (!takeHdrLine(text).starts_with("#?")) return fail(name, ": not a Radiance HDR image");
    // EXPOSURE is left unapplied, as Blender and three.js leave it.
    for (std::string_view line = takeHdrLine(text); !line.empty(); line = takeHdrLine(text)) {
        if (line.starts_with("FORMAT=") && line.find("xyze") != std::string_view::npos)
            return fail(name, ": its colours are XYZ, and only RGB is read");
    }
    std::string_view resolution = takeHdrLine(text);
    if (text.empty()) return fail(name, ": the file is cut short");
    const std::optional<HdrAxis> across = HdrAxis::take(resolution);
    const std::optional<HdrAxis> along = HdrAxis::take(resolution);
    if (!across || !along || across->axis == along->axis) return fail(name, ": its header has no valid size");
    Int2 size{0};
    size[across->axis] = across->count;
    size[along->axis] = along->count;
    if (std::max(size.x, size.y) > FloatImage::maxSide)
        return fail(name, ": ", size.x, "x", size.y, " pixels is over the limit of ", FloatImage::maxSide, " a side");
    if (text.size() / sizeof(Rgbe) < static_cast<std::size_t>(across->count))
        return fail(name, ": the file is cut short");

    std::array<float, 256> scales{};
    for (std::size_t i = 1; i < scales.size(); ++i) scales[i] = std::ldexp(1.f, static_cast<int>(i) - 136);
    ByteReader reader{asBytes(text)};
    std::vector<Rgbe> line(static_cast<std::size_t>(along->count));
    for (int row = 0; row < across->count; ++row) { // once through first, so that a damaged file allocates no image
        if (!readHdrScanline(reader, line))
            return reader.ok() ? fail(name, ": scanline ", row + 1, " is damaged")
                               : fail(name, ": the file is cut short");
    }

    FloatImage image{size};
    reader = ByteReader{asBytes(text)};
    for (int row = 0; row < across->count && readHdrScanline(reader, line); ++row) {
        Int2 at{across->place(row)};
        for (int i = 0; i < along->count; ++i) {
            const Rgbe& pixel = line[static_cast<std::size_t>(i)];
            const Vec3 light = Vec3{pixel[0], pixel[1], pixel[2]} * scales[pixel[3]];
            at[along->axis] = along->place(i);
            image.at(at.x, at.y) = {light.r, light.g, light.b};
        }
    }
    return image;
}

} // namespace orrery
