#pragma once

#include "allowed_places.hpp"

#include <orrery/core/log.hpp>
#include <orrery/import/convert.hpp>

#include <optional>
#include <set>

namespace orrery {

/// The conversion of one asset to the run-time formats. It records the files that are read and those that are produced.
class Conversion {
public:
    Conversion(const std::string& folder, const std::string& name, std::span<const std::string> allowed);

    /// The path relative to the assets' folder.
    const std::string& name() const { return name_; }
    const Path& path() const { return path_; }

    /// The name of a file in messages. By default it is the asset's own file.
    std::string label(const Path& path) const;
    std::string label() const { return label(path_); }

    /// The path relative to the assets' folder, if the file is inside it.
    std::optional<std::string> nameOf(const Path& path) const;

    bool mayRead(const Path& path) const;

    /// Reads a file and records it as a source. A file outside the allowed places is refused, and the whole conversion
    /// then fails.
    Result<Bytes> read(const Path& path);

    /// Converts another asset that this one is made from. Its sources become this one's too.
    Result<Converted> convertOther(const Path& path);

    /// The first such refusal, even if the importer ignored it.
    const Result<>& confined() const { return confined_; }

    /// Decodes a text file to UTF-8. Invalid bytes give a warning and are kept, so names that differ only in them stay
    /// distinct.
    Result<std::string> text(const Path& path, ByteSpan bytes);

    /// Adds a file that the asset names, once.
    void add(const std::string& name, ByteSpan bytes);

    /// Adds the asset itself, last.
    void finish(std::string_view extension, ByteSpan bytes) { add(concat(withoutExtension(name_), extension), bytes); }

    /// The relative path from the asset to another file in the folder.
    std::string wayTo(const std::string& name) const;

    /// Logs a warning that names the asset. A repeated warning is logged only once.
    template <class... Pieces> void warn(const Pieces&... pieces) {
        const auto [message, isNew] = warnings_.insert(concat(label(), ": ", pieces...));
        if (isNew) logWarning(*message);
    }

    /// Warns of a feature of the file that the engine does not import.
    template <class... Pieces> void leaveOut(const Pieces&... pieces) { warn("left out: ", pieces...); }

    Converted& result() { return result_; }

    /// Whether a model is fractured or decomposed if it has a side file that says so.
    bool bakes = true;

private:
    Path folderAsGiven_;
    Path folder_;
    std::string name_;
    Path path_;
    AllowedPlaces allowed_;
    Result<> confined_;
    std::set<std::string> warnings_;
    Converted result_;
};

/// What `convertAsset` does.
Result<Converted> convert(Conversion& conversion);

/// What messages call a file of a folder.
std::string labelOf(const Path& folder, const Path& name);

/// Other JSON files, such as tilesets and a game's own data, are not assets. A damaged map still counts as a map.
bool looksLikeMap(ByteSpan json);

// Each is given the asset's bytes, and its errors name the file.
Result<> importImage(Conversion& conversion, ByteSpan bytes);
Result<> importSound(Conversion& conversion, ByteSpan bytes);
Result<> importModel(Conversion& conversion, ByteSpan bytes);
Result<> importMap(Conversion& conversion, ByteSpan bytes);
Result<> importLighting(Conversion& conversion, ByteSpan bytes);
Result<> importBitmapFont(Conversion& conversion, ByteSpan bytes);

} // namespace orrery
