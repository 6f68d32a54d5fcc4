#include "gltf_extensions.hpp"

#include "gltf_check.hpp"

#include <orrery/assets/gltf.hpp>

#include <set>

namespace orrery {
namespace {

const GltfExtension* findGltfExtension(std::string_view name) {
    for (const GltfExtension& extension : gltfExtensions) {
        if (name == extension.name) return &extension;
    }
    return nullptr;
}

} // namespace

std::vector<std::string_view> gltfExtensionsOf(const nlohmann::json& root) {
    std::vector<std::string_view> names;
    std::set<std::string> seen;
    for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
        for (const nlohmann::json& item : gltfMember(root, list)) {
            const std::string_view name = gltfText(item);
            if (!name.empty() && seen.insert(std::string{name}).second) names.push_back(name);
        }
    }
    return names;
}

std::vector<std::string> gltfExtensionsUsed(ByteSpan file) {
    const nlohmann::json root = checkGltfFile(file).value_or(nlohmann::json{});
    const std::vector<std::string_view> names = gltfExtensionsOf(root);
    return {names.begin(), names.end()};
}

Result<> checkGltfExtensions(const nlohmann::json& root, bool isPacking) {
    const nlohmann::json& required = gltfMember(root, "extensionsRequired");
    for (std::size_t i = 0; required.is_array() && i < required.size(); ++i) {
        const std::string_view name = gltfText(required[i]);
        const GltfExtension* known = findGltfExtension(name);
        if (known == nullptr && !name.empty())
            return fail("it needs the extension ", name, ", which is not supported; export it without that");
        if (known != nullptr && known->support == GltfSupport::packed && !isPacking)
            return fail("it needs the extension ", name,
                        ", which is decoded at pack time; put it among the game's assets, or run orrery pack");
    }
    return {};
}

bool isGltfExtensionLeftOut(std::string_view name) {
    const GltfExtension* known = findGltfExtension(name);
    return known == nullptr || known->support == GltfSupport::ignored;
}

} // namespace orrery
