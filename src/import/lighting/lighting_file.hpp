// The .lighting file, which says how to bake the model beside it. docs/indirect-light.md lists its keys.
#pragma once

#include <orrery/core/ini.hpp>
#include <orrery/import/lighting.hpp>

namespace orrery::lighting {

struct LightingFile {
    LightingScene scene{}; ///< its lights alone
    LightingSettings settings{};

    // As they were written, or empty.
    std::string model{};
    std::string skyImage{};

    /// An error names the file and the line.
    static Result<LightingFile> of(const Ini& ini);
};

} // namespace orrery::lighting
