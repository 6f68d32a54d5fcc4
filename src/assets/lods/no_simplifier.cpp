// For a build of rules alone, or a cross build with no source of meshoptimizer. Packed models still have their levels
// of detail.
#include <orrery/assets/mesh_lods.hpp>

#include <orrery/assets/model.hpp>

namespace orrery {

std::vector<Mesh::Lod> generateLods(const Mesh& /*mesh*/, const LodSettings& /*settings*/) {
    return {};
}

Model withLods(Model model, const LodSettings& /*settings*/) {
    return model;
}

} // namespace orrery
