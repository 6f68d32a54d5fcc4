#pragma once

#include "paths.hpp"

#include <orrery/core/log.hpp>
#include <orrery/import/convert.hpp>

#include <optional>
#include <set>

namespace orrery {

/// One asset on its way to the run-time formats: what it reads, and what it becomes.
class Conversion {
public:
    Conversion(const std::string& folder, const std::string& name);

    /// Within the folder.
    const std::string& name() const { return name_; }
    const Path& path() const { return path_; }

    /// What messages call a file; by default the asset's own.
    std::string label(const Path& path) const;
    std::string label() const { return label(path_); }

    /// Within the folder, where it is there.
    std::optional<std::string> nameOf(const Path& path) const;

    /// Notes it as a source.
    Result<Bytes> read(const Path& path);

    /// Adds a file that the asset names, once.
    void add(const std::string& name, ByteSpan bytes);

    /// Adds the asset itself, last.
    void finish(std::string_view extension, ByteSpan bytes) { add(concat(withoutExtension(name_), extension), bytes); }

    /// The way from the asset to another file of the folder.
    std::string wayTo(const std::string& name) const;

    /// Names the asset, and says each thing once.
    template <class... Pieces> void warn(const Pieces&... pieces) {
        const auto [message, isNew] = warnings_.insert(concat(label(), ": ", pieces...));
        if (isNew) logWarning(*message);
    }

    Converted& result() { return result_; }

private:
    Path folderAsGiven_;
    Path folder_;
    std::string name_;
    Path path_;
    std::set<std::string> warnings_;
    Converted result_;
};

/// What messages call a file of a folder.
std::string labelOf(const Path& folder, const Path& name);

// Each is given the asset's bytes, and its errors name the file.
Result<> importImage(Conversion& conversion, ByteSpan bytes);
Result<> importSound(Conversion& conversion, ByteSpan bytes);
Result<> importModel(Conversion& conversion, ByteSpan bytes);
Result<> importMap(Conversion& conversion, ByteSpan bytes);
Result<> importBitmapFont(Conversion& conversion, ByteSpan bytes);

} // namespace orrery
