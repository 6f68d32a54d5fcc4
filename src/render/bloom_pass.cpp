#include "bloom_pass.hpp"

namespace orrery {

BloomPass::BloomPass(const Gl& gl, Programs& programs, LightFormat format, int divisor)
    : gl_(gl),
      programs_(programs),
      format_(format),
      divisor_(std::max(divisor, 1)),
      noVertices_(gl, GlObject::Kind::vertexArray) {}

void BloomPass::prepare() {
    for (const std::uint32_t kind : {0u, 0u + feature::first, 0u + feature::second}) programs_.get("bloom.glsl", kind);
}

Result<int> BloomPass::draw(GLuint scene, Int2 size, float threshold, bool brightOnly) {
    // Down to about ten rows at any size, so that the glow covers the same part of the picture.
    std::size_t count = 0;
    for (Int2 level = glm::max(size / divisor_, 1);
         count < (brightOnly ? 1 : levels_.size()) && (count == 0 || level.y >= 8); level = glm::max(level / 2, 1)) {
        if (const Result<> resized = levels_[count++].resize(gl_, level, format_); !resized)
            return fail(resized.error());
    }
    const auto step = [&](std::uint32_t kind, GLuint from, const Target& to, float value) {
        to.bind(gl_);
        gl_.glBindTexture(GL_TEXTURE_2D, from);
        programs_.get("bloom.glsl", kind).use(gl_, {{Vec4{1.f / Vec2{to.size}, value, 0}}});
        drawScreen(gl_, noVertices_);
    };

    gl_.glDisable(GL_DEPTH_TEST);
    gl_.glDisable(GL_BLEND);
    step(feature::first, scene, levels_[0], threshold);
    for (std::size_t i = 1; i < count; ++i) step(0, levels_[i - 1].texture, levels_[i], 0);
    gl_.glEnable(GL_BLEND);
    for (std::size_t i = count - 1; i > 0; --i) { // each level ends up with an equal share
        const auto below = static_cast<float>(count - i);
        step(feature::second, levels_[i].texture, levels_[i - 1], below / (below + 1));
    }
    return static_cast<int>(2 * count - 1);
}

} // namespace orrery
