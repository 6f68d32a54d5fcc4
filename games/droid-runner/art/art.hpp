// All of Droid Runner's models and textures are made by this program. `./run art` writes them into assets/.
#pragma once

#include <art_program.hpp>

#include <orrery/assets/mesh_builder.hpp>

namespace droid_runner::art {

using ::art::Named;

Named<orrery::Model> characters();
Named<orrery::Model> props();
Named<orrery::Model> scenery();

orrery::Image crateTexture(int side);
orrery::Image deckTexture();
orrery::Image glowTexture();

// Colours are in the vertices, so that a part of many colours is one draw call.
inline constexpr orrery::Material gloss{.specular = 0.45f, .shininess = 48};
inline constexpr orrery::Material matte{.specular = 0};
inline constexpr orrery::Material lamp{.shading = orrery::Shading::unlit, .color = orrery::white * 2.2f};
inline constexpr orrery::Material haze{
    .shading = orrery::Shading::unlit, .twoSided = true, .blend = orrery::Blend::additive};

namespace palette {
inline const orrery::Color green = orrery::rgb(0x5fdc3c);
inline const orrery::Color red = orrery::rgb(0xf0282d);
inline const orrery::Color amber = orrery::rgb(0xf2992e);
inline const orrery::Color gold = orrery::rgb(0xffd83a);
inline const orrery::Color blue = orrery::rgb(0x46c8ff);
inline const orrery::Color cream = orrery::rgb(0xf2f0e4);
inline const orrery::Color steel = orrery::rgb(0x8695a8);
inline const orrery::Color slate = orrery::rgb(0x46546a);
inline const orrery::Color ink = orrery::rgb(0x1b2230);
} // namespace palette

/// A turn in the plane of the screen, anticlockwise.
inline orrery::Quat tilted(float degrees) {
    return orrery::exact::angleAxis(orrery::radians(degrees), {0, 0, 1});
}

// Point a shape's axis at the camera, and to the right.
inline const orrery::Quat facingCamera = orrery::exact::angleAxis(orrery::pi / 2, orrery::right);
inline const orrery::Quat facingRight = tilted(-90);

inline orrery::MeshBuilder builder(int segments = 16) {
    orrery::MeshBuilder result;
    result.segments(segments);
    return result;
}

} // namespace droid_runner::art
