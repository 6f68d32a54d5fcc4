#pragma once

#include <orrery/assets/mesh_builder.hpp>
#include <orrery/assets/model.hpp>

namespace orrery::test {

/// An unlit square of side 2, whose top corners follow a joint at its middle, and which a morph target makes 2 wider on
/// the right. In a second, "bend" lifts that joint by 2, "swell" brings in the target, and "slide" goes 4 to the left.
inline Model worm() {
    Mesh mesh = MeshBuilder{}.quad({2, 2}).mesh();
    mesh.morphs.resize(1);
    for (const Vertex& vertex : mesh.vertices) {
        mesh.influences.push_back({.joints = {vertex.position.y > 0 ? 1 : 0, 0, 0, 0}});
        mesh.morphs[0].push_back({.position = right * (vertex.position.x > 0 ? 2.f : 0)});
    }
    Model model;
    model.parts = {{.name = "root"}, {.name = "neck", .parent = 0}};
    model.addPart({.name = "body", .weights = {0}, .skin = 0}, {{mesh, {.shading = Shading::unlit}}});
    model.skins = {{{0}, {1}}};
    using Target = Animation::Channel::Target;
    model.animations = {{"bend", {{.part = 1, .seconds = {0, 1}, .values = {0, 0, 0, 0, 2, 0}}}},
                        {"swell", {{.part = 2, .target = Target::weights, .seconds = {0, 1}, .values = {0, 1}}}},
                        {"slide", {{.part = 0, .seconds = {0, 1}, .values = {0, 0, 0, -4, 0, 0}}}}};
    return model;
}

} // namespace orrery::test
