// Assimp 5.2 drops an FBX texture's WrapModeU and WrapModeV, so they are read from the file here. Both forms of FBX are
// a tree of records, each with a name and a list of values.
#include "fbx_wraps.hpp"

#include <orrery/core/function_ref.hpp>
#include <orrery/core/parse.hpp>

#include <vector>

namespace orrery {
namespace {

struct FbxRecord {
    std::size_t depth = 0;
    std::string_view name{};
    std::vector<std::string> values{}; ///< its strings and integers, as far as the first value of another type
};

using FbxVisitor = FunctionRef<void(const FbxRecord&)>;
constexpr std::size_t maxFbxValues = 5; // which is all that the records of interest have

void readBinaryFbxValues(ByteReader reader, std::vector<std::string>& values) {
    while (reader.ok() && reader.remaining() > 0 && values.size() < maxFbxValues) {
        switch (reader.fixed<std::uint8_t>()) {
        case 'I': values.push_back(concat(reader.fixed<std::uint32_t>())); break;
        case 'L': values.push_back(concat(reader.fixed<std::uint64_t>())); break;
        case 'S': values.emplace_back(asText(reader.raw(reader.fixed<std::uint32_t>()))); break;
        default: return;
        }
    }
}

void eachBinaryFbxRecord(ByteSpan file, FbxVisitor visit) {
    constexpr std::size_t signatureBytes = 23;
    constexpr std::uint32_t firstWideVersion = 7500;
    ByteReader reader{file};
    reader.raw(signatureBytes);
    const bool isWide = reader.fixed<std::uint32_t>() >= firstWideVersion;
    const auto takeSize = [&] { return isWide ? reader.fixed<std::uint64_t>() : reader.fixed<std::uint32_t>(); };
    std::vector<std::uint64_t> ends; // of the records that are open
    while (reader.ok()) {
        while (!ends.empty() && ends.back() <= file.size() - reader.remaining()) ends.pop_back();
        const std::uint64_t end = takeSize();
        takeSize(); // the number of values
        const std::uint64_t valueBytes = takeSize();
        FbxRecord record{ends.size(), asText(reader.raw(reader.fixed<std::uint8_t>()))};
        if (end == 0 && ends.empty()) return; // an empty record closes each list
        if (end == 0) continue;
        readBinaryFbxValues(ByteReader{reader.raw(valueBytes)}, record.values);
        visit(record);
        ends.push_back(end);
    }
}

/// Exporters write a record to a line.
void eachTextFbxRecord(std::string_view text, FbxVisitor visit) {
    std::size_t depth = 0;
    for (const std::string_view line : split(text, "\r\n")) {
        if (line.starts_with('}') && depth > 0) --depth;
        const std::size_t colon = line.find(':');
        if (line.starts_with(';') || colon == std::string_view::npos) continue;
        FbxRecord record{depth, line.substr(0, colon)};
        std::string_view rest = trimmed(line.substr(colon + 1));
        if (rest.ends_with('{')) ++depth;
        while (!rest.empty() && record.values.size() < maxFbxValues) {
            const bool isQuoted = rest.starts_with('"');
            rest.remove_prefix(isQuoted ? 1 : 0);
            const std::string_view value = rest.substr(0, rest.find(isQuoted ? '"' : ','));
            record.values.emplace_back(isQuoted ? value : trimmed(value));
            const std::size_t comma = rest.find(',', value.size());
            rest = comma != std::string_view::npos ? trimmed(rest.substr(comma + 1)) : std::string_view{};
        }
        visit(record);
    }
}

/// A text file has "Material::name", and a binary one the name first, then a 0.
std::string nameOfFbxMaterial(std::string_view stored) {
    constexpr std::string_view prefix = "Material::";
    return std::string{stored.starts_with(prefix) ? stored.substr(prefix.size()) : stored.substr(0, stored.find('\0'))};
}

class FbxWrapFinder {
public:
    void read(const FbxRecord& record) {
        const std::vector<std::string>& values = record.values;
        if (record.depth == 1) texture_ = record.name == "Texture" && !values.empty() ? &textures_[values[0]] : nullptr;
        if (record.depth == 1 && values.size() >= 3) {
            if (record.name == "Material") materials_[values[0]] = nameOfFbxMaterial(values[1]);
            if (record.name == "C" && values[0] == "OP") links_.emplace_back(values[1], values[2]);
        }
        if (texture_ == nullptr || values.empty()) return;
        if (record.name == "RelativeFilename") texture_->file = values[0];
        if (record.name != "P" || values.back() != "1") return;
        if (values[0] == "WrapModeU") texture_->wraps.first = Wrap::clamp;
        if (values[0] == "WrapModeV") texture_->wraps.second = Wrap::clamp;
    }

    FbxWraps wraps() const {
        FbxWraps found;
        for (const auto& [from, to] : links_) {
            const auto texture = textures_.find(from);
            const auto material = materials_.find(to);
            if (texture != textures_.end() && material != materials_.end())
                found.try_emplace({material->second, texture->second.file}, texture->second.wraps);
        }
        return found;
    }

private:
    struct StoredTexture {
        std::string file{};
        std::pair<Wrap, Wrap> wraps{Wrap::repeat, Wrap::repeat};
    };

    // Objects are known by their numbers.
    std::map<std::string, StoredTexture> textures_;
    std::map<std::string, std::string> materials_;
    std::vector<std::pair<std::string, std::string>> links_;
    StoredTexture* texture_ = nullptr; ///< the one that is being read
};

} // namespace

FbxWraps readFbxWraps(ByteSpan file) {
    FbxWrapFinder finder;
    const auto read = [&](const FbxRecord& record) { finder.read(record); };
    if (asText(file).starts_with("Kaydara FBX Binary")) {
        eachBinaryFbxRecord(file, read);
    } else {
        eachTextFbxRecord(asText(file), read);
    }
    return finder.wraps();
}

} // namespace orrery
