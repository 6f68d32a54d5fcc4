#pragma once

#include "gltf_json.hpp"

#include <orrery/assets/model.hpp>

#include <map>
#include <set>

namespace orrery {

/// Gathers the materials, textures and samplers of a file that is being written, each once.
class GltfMaterialLists {
public:
    /// Returns the material's index. On a mesh with no second UVs, every map goes by the first.
    int add(const Material& material, const Model::MapImages& images, bool hasSecondUvs);

    /// Returns the index of an item of "materials", "textures" or "samplers".
    int addOnce(const char* list, nlohmann::json item);

    void useExtension(const char* name) { extensions_.insert(name); }

    /// Adds the lists, and the names of their extensions, to the file's JSON.
    void addTo(nlohmann::json& root) const;

private:
    nlohmann::json lists_ = nlohmann::json::object();
    std::map<std::string, int> indices_; ///< by the list's name and the item's text
    std::set<std::string> extensions_;
};

} // namespace orrery
