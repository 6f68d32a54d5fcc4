// Reads .cube files. Adobe's "Cube LUT Specification 1.0" has one table, 1D or 3D, with DOMAIN_MIN and DOMAIN_MAX.
// DaVinci Resolve's form may have both, the 1D one first, each with an INPUT_RANGE.
#include <orrery/assets/color_table.hpp>

#include <orrery/core/encodings.hpp>
#include <orrery/core/parse.hpp>

#include <algorithm>
#include <array>

namespace orrery {
namespace {

class CubeFileReader {
public:
    /// An error gives only the cause.
    Result<> readLine(std::string_view line) {
        line = line.substr(0, line.find('#'));
        Words words = split(line, " \t;");
        if (words.empty()) return {};
        if (std::string_view{"0123456789+-.,"}.find(words[0][0]) == std::string_view::npos) return readKeyword(words);

        // Commas part the numbers where spaces do not, or where they follow each number. Otherwise they are decimal.
        if (words.size() == 1 || words[0].ends_with(',')) words = split(line, " \t,");
        const Result<Vec3> entry = numbersOf(words, 3);
        if (!entry) return fail(entry.error());
        if (curveEntries_ + cubeEntries_ == 0) return fail("LUT_3D_SIZE or LUT_1D_SIZE must come before the entries");
        if (entriesRead() == curveEntries_ + cubeEntries_)
            return fail("there are more than the ", entriesRead(), " entries that its size calls for");
        (entriesRead() < curveEntries_ ? table_.curves : table_.cube).entries.push_back(*entry);
        return {};
    }

    Result<ColorTable> finish() {
        const std::size_t wanted = curveEntries_ + cubeEntries_;
        if (wanted == 0) return fail("it has no LUT_3D_SIZE or LUT_1D_SIZE, so it is not a .cube colour table");
        if (entriesRead() < wanted)
            return fail("it ends after ", entriesRead(), " of the ", wanted, " entries that its size calls for");

        ColorTable::Lattice& first = curveEntries_ > 0 ? table_.curves : table_.cube;
        first.domainMin = domainMin_.value_or(first.domainMin);
        first.domainMax = domainMax_.value_or(first.domainMax);
        if (!glm::all(glm::lessThan(first.domainMin, first.domainMax)))
            return fail("DOMAIN_MIN must be less than DOMAIN_MAX in each channel");

        // Video range puts black at 64 and white at 940, of 1,023.
        constexpr float videoBlack = 64.f / 1023;
        constexpr float videoExtent = (940.f - 64) / 1023;
        const auto fromVideo = [&](Vec3& value) { value = (value - videoBlack) / videoExtent; };
        if (videoInput_) {
            fromVideo(first.domainMin);
            fromVideo(first.domainMax);
        }
        std::vector<Vec3>& outputs = (cubeEntries_ > 0 ? table_.cube : table_.curves).entries;
        if (videoOutput_) std::for_each(outputs.begin(), outputs.end(), fromVideo);
        return std::move(table_);
    }

private:
    using Words = std::vector<std::string_view>;

    enum class Keyword : std::uint8_t {
        title,
        size1d,
        size3d,
        domainMin,
        domainMax,
        range1d,
        range3d,
        videoIn,
        videoOut
    };
    static constexpr auto keywords = std::to_array<std::string_view>(
        {"TITLE", "LUT_1D_SIZE", "LUT_3D_SIZE", "DOMAIN_MIN", "DOMAIN_MAX", "LUT_1D_INPUT_RANGE", "LUT_3D_INPUT_RANGE",
         "LUT_IN_VIDEO_RANGE", "LUT_OUT_VIDEO_RANGE"});

    static std::string quoted(std::string_view word) {
        constexpr std::size_t maxShown = 40;
        return concat("\"", word.substr(0, maxShown), word.size() > maxShown ? "...\"" : "\"");
    }

    static Result<Vec3> numbersOf(std::span<const std::string_view> words, std::size_t count) {
        constexpr double maxValue = 65504; // the largest half float, which is what the GPU is given
        if (words.size() != count) return fail("expected ", count, " numbers, but found ", words.size());
        Vec3 numbers{0};
        for (std::size_t i = 0; i < count; ++i) {
            std::string word{words[i]};
            std::replace(word.begin(), word.end(), ',', '.'); // no value here has thousands
            const std::optional<double> number = parseNumber(word);
            if (!number) return fail(quoted(words[i]), " is not a number");
            if (std::abs(*number) > maxValue) return fail(quoted(words[i]), " is beyond the limit of 65504");
            numbers[static_cast<int>(i)] = static_cast<float>(*number);
        }
        return numbers;
    }

    Result<> readKeyword(std::span<const std::string_view> words) {
        const std::optional<std::size_t> known = findName(words[0], keywords);
        if (!known && entriesRead() > 0) return fail(quoted(words[0]), " is not a number");
        if (!known)
            return fail(quoted(words[0]), " is not a keyword of a .cube file. Did you mean ",
                        nearestName(words[0].substr(0, keywords.back().size()), keywords), "? A comment starts with #");
        const auto keyword = static_cast<Keyword>(*known);
        if (keyword == Keyword::title) return {};
        if (entriesRead() > 0) return fail(keywords[*known], " must come before the entries");
        if (std::exchange(seen_[*known], true)) return fail(keywords[*known], " is given twice");

        const std::span values = words.subspan(1);
        switch (keyword) {
        case Keyword::size1d:
        case Keyword::size3d: return readSize(keyword, values);
        case Keyword::domainMin: return readDomain(values, domainMin_);
        case Keyword::domainMax: return readDomain(values, domainMax_);
        case Keyword::range1d: return readRange(values, table_.curves);
        case Keyword::range3d: return readRange(values, table_.cube);
        default: (keyword == Keyword::videoIn ? videoInput_ : videoOutput_) = true; return {};
        }
    }

    Result<> readSize(Keyword keyword, std::span<const std::string_view> values) {
        const bool cube = keyword == Keyword::size3d;
        const int limit = cube ? ColorTable::maxCubeSide : ColorTable::maxCurveEntries;
        const std::int64_t size = values.size() == 1 ? parseInteger(values[0]).value_or(0) : 0;
        if (size < 2 || size > limit)
            return fail(keywords[static_cast<std::size_t>(keyword)], " must be one whole number from 2 to ", limit);
        (cube ? cubeEntries_ : curveEntries_) = static_cast<std::size_t>(cube ? size * size * size : size);
        return {};
    }

    static Result<> readDomain(std::span<const std::string_view> values, std::optional<Vec3>& bound) {
        const Result<Vec3> numbers = numbersOf(values, 3);
        if (!numbers) return fail(numbers.error());
        bound = *numbers;
        return {};
    }

    static Result<> readRange(std::span<const std::string_view> values, ColorTable::Lattice& lattice) {
        const Result<Vec3> numbers = numbersOf(values, 2);
        if (!numbers) return fail(numbers.error());
        if (numbers->x >= numbers->y) return fail("an input range must go from a lower number to a higher");
        lattice.domainMin = Vec3{numbers->x};
        lattice.domainMax = Vec3{numbers->y};
        return {};
    }

    std::size_t entriesRead() const { return table_.curves.entries.size() + table_.cube.entries.size(); }

    ColorTable table_;
    std::size_t curveEntries_ = 0; ///< that the sizes call for
    std::size_t cubeEntries_ = 0;
    std::optional<Vec3> domainMin_;
    std::optional<Vec3> domainMax_;
    bool videoInput_ = false;
    bool videoOutput_ = false;
    std::array<bool, keywords.size()> seen_{};
};

} // namespace

Result<ColorTable> decodeColorTable(ByteSpan bytes, std::string_view name) {
    // A stray byte can only be in a title or a comment, which are not kept, so it needs no warning.
    const Result<TextFile> file = decodeTextFile(bytes, name);
    if (!file) return fail(file.error());

    CubeFileReader reader;
    std::string_view rest = file->text;
    for (int line = 1; !rest.empty(); ++line) {
        const std::size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
        if (const Result<> read = reader.readLine(rest.substr(0, end)); !read)
            return fail(name, ":", line, ": ", read.error().message);
        rest.remove_prefix(std::min(end + (rest.substr(end).starts_with("\r\n") ? 2 : 1), rest.size()));
    }
    Result<ColorTable> table = reader.finish();
    if (!table) return fail(name, ": ", table.error().message);
    return table;
}

} // namespace orrery
