#include "lighting_file.hpp"

#include "../../assets/parsing/ini_fields.hpp"

#include <algorithm>
#include <charconv>

namespace orrery::lighting {
namespace {

constexpr float maxLightingNumber = 1e6f;
constexpr float minLampRange = 0.001f;

enum class Section : std::uint8_t { probes, sun, sky, lamp, spot };
constexpr std::array<std::string_view, 5> sectionNames{"probes", "sun", "sky", "lamp", "spot"};

/// "1 0,5 1", "1, 0.5, 1" or "1,0.5,1".
std::optional<Vec3> tripleIn(std::string_view text) {
    for (const char* separators : {" \t;", ","}) {
        const std::vector<std::string_view> words = split(text, separators);
        Vec3 triple{0};
        int read = 0;
        for (std::string_view word : words) {
            word.remove_suffix(word.ends_with(',') ? 1 : 0);
            const std::optional<double> number = parseNumber(word);
            if (words.size() == 3 && number && std::abs(*number) <= double{maxLightingNumber})
                triple[read++] = static_cast<float>(*number);
        }
        if (read == 3) return triple;
    }
    return std::nullopt;
}

/// A `FieldReader` that also reads vectors, colours and the names of files.
class LightingFields : public FieldReader {
public:
    explicit LightingFields(const Ini::Line& line) : FieldReader(line), entry_(line) {}

    LightingFields& point(std::string_view key, Vec3& value) {
        if (!is(key)) return *this;
        const std::optional<Vec3> triple = tripleIn(entry_.value);
        value = triple.value_or(value);
        return require(triple.has_value(), key, "three numbers up to a million, such as 0, 2.5, -1");
    }

    LightingFields& direction(std::string_view key, Vec3& value) {
        if (!is(key)) return *this;
        value = tripleIn(entry_.value).value_or(Vec3{0});
        return require(glm::dot(value, value) > 0, key, "three numbers that are not all 0, such as 0, -1, 0");
    }

    /// Six hexadecimal digits are sRGB, and three numbers are linear.
    LightingFields& color(std::string_view key, Color& value) {
        if (!is(key)) return *this;
        std::string_view hex = entry_.value;
        if (const std::size_t sign = entry_.text.find('#'); hex.empty() && sign != std::string::npos)
            hex = split(std::string_view{entry_.text}.substr(sign), " \t;")[0]; // which INI takes for a comment
        hex.remove_prefix(hex.starts_with("0x") ? 2 : std::size_t{hex.starts_with('#')});
        std::uint32_t bits = 0;
        const char* const start = std::to_address(hex.begin());
        const char* const end = start + hex.size();
        const bool isHex = hex.size() == 6 && std::from_chars(start, end, bits, 16).ptr == end;
        const Vec3 linear = tripleIn(entry_.value).value_or(Vec3{-1});
        value = isHex ? rgb(bits) : Color{linear.r, linear.g, linear.b};
        return require(isHex || largest(-linear) <= 0, key, "six hexadecimal digits such as ffe0b0, or three numbers");
    }

    LightingFields& file(std::string_view key, std::string& value) {
        if (!is(key)) return *this;
        value = entry_.value;
        return require(!value.empty(), key, "the name of a file");
    }

    Result<> result() const { return own_ ? finish() : own_; }

private:
    LightingFields& require(bool holds, std::string_view key, std::string_view wanted) {
        if (!holds && entry_.kind == Ini::Line::Kind::entry)
            own_ = fail(key, " must be ", wanted, ", not \"", entry_.value, "\"");
        return *this;
    }

    const Ini::Line& entry_;
    Result<> own_;
};

class LightingReader {
public:
    /// A heading may go on with a name of the user's own, as [lamp by the door] does.
    Result<> begin(const Ini::Line& heading) {
        const std::vector<std::string_view> words = split(heading.key, " \t:.");
        const std::optional<std::size_t> found = words.empty() ? std::nullopt : findName(words[0], sectionNames);
        if (!found) return fail("there is no section [", heading.key, "]; it can be ", listed(sectionNames));
        section_ = static_cast<Section>(*found);
        if (section_ != Section::lamp && section_ != Section::spot) return {};

        std::vector<BakedLamp>& lamps = file_.scene.lamps;
        if (lamps.size() == IrradianceGrid::maxLamps)
            return fail("there are more lamps than the limit of ", IrradianceGrid::maxLamps);
        lamps.push_back(section_ == Section::lamp ? BakedLamp{}
                                                  : BakedLamp{.range = 20, .innerDegrees = 18, .outerDegrees = 28});
        lampBrightness_.push_back(1);
        return {};
    }

    Result<> read(const Ini::Line& line) {
        LightingFields fields{line};
        LightingScene& scene = file_.scene;
        if (section_ == Section::probes) {
            readSettings(fields);
        } else if (section_ == Section::sun) {
            fields.direction("direction", scene.sun.direction).color("color", scene.sun.color);
            fields.number("brightness", sunBrightness_, 0, maxLightingNumber);
        } else if (section_ == Section::sky) {
            fields.file("image", file_.skyImage).color("above", scene.sky.above).color("below", scene.sky.below);
            fields.number("brightness", scene.sky.brightness, 0, maxLightingNumber);
        } else {
            readLamp(fields, scene.lamps.back());
        }
        return fields.result();
    }

    LightingFile finish() {
        LightingScene& scene = file_.scene;
        scene.sun.color = scene.sun.color * sunBrightness_;
        for (std::size_t i = 0; i < scene.lamps.size(); ++i)
            scene.lamps[i].color = scene.lamps[i].color * lampBrightness_[i];
        return std::move(file_);
    }

private:
    void readSettings(LightingFields& fields) {
        LightingSettings& settings = file_.settings;
        fields.file("model", file_.model).point("min", settings.bounds.min).point("max", settings.bounds.max);
        fields.number("spacing", settings.spacing, 0, maxLightingNumber)
            .whole("bounces", settings.bounces, 0, LightingSettings::maxBounces)
            .whole("samples", settings.samples, LightingSettings::minSamples, LightingSettings::maxSamples);
    }

    void readLamp(LightingFields& fields, BakedLamp& lamp) {
        fields.point("position", lamp.position).color("color", lamp.color);
        fields.number("brightness", lampBrightness_.back(), 0, maxLightingNumber)
            .number("range", lamp.range, minLampRange, maxLightingNumber)
            .number("half-distance", lamp.halfDistance, 0, maxLightingNumber);
        if (section_ != Section::spot) return;
        fields.direction("direction", lamp.direction);
        fields.number("inner-degrees", lamp.innerDegrees, 0, 180).number("outer-degrees", lamp.outerDegrees, 0, 180);
    }

    LightingFile file_;
    Section section_ = Section::probes;
    float sunBrightness_ = 1;
    std::vector<float> lampBrightness_;
};

} // namespace

Result<LightingFile> LightingFile::of(const Ini& ini) {
    LightingReader reader;
    const Ini::Line* lastOfBounds = nullptr;
    for (const Ini::Line& line : ini.lines()) {
        if (line.kind == Ini::Line::Kind::blank) continue;
        const Result<> read = line.kind == Ini::Line::Kind::heading ? reader.begin(line) : reader.read(line);
        if (!read) return fail(ini.placeOf(line), read.error().message);
        if (findName(line.key, std::array<std::string_view, 2>{"min", "max"})) lastOfBounds = &line;
    }
    LightingFile file = reader.finish();
    if (lastOfBounds != nullptr && file.settings.bounds.empty())
        return fail(ini.placeOf(*lastOfBounds), "give both min and max, with min below max on each axis");
    return file;
}

} // namespace orrery::lighting
