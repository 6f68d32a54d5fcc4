#pragma once

#include "gl.hpp"

namespace orrery {

/// Where every program finds the `Scene` block of shaders/common.glsl, and its samplers.
inline constexpr GLuint sceneBlockBinding = 0;
inline constexpr GLint colorTextureUnit = 0;
inline constexpr GLint shadowTextureUnit = 1;
inline constexpr GLint spriteTextureUnit = 2;

/// Compiles a file of shaders/ twice, with VERTEX and then FRAGMENT defined, each time after `defines` and common.glsl.
Result<GlObject> makeProgram(const Gl& gl, std::string_view file, std::string_view defines = "");

} // namespace orrery
