#include "bloom_pass.hpp"

namespace orrery {

BloomPass::BloomPass(const Gl& gl, Programs& programs, LightFormat format, int divisor)
    : gl_(gl),
      programs_(programs),
      format_(format),
      divisor_(std::max(divisor, 1)),
      noVertices_(gl, GlObject::Kind::vertexArray) {}

void BloomPass::prepare() {
    for (const Features kind : {Features{0}, feature::brightPass, feature::upsample}) programs_.get("bloom.glsl", kind);
}

Result<int> BloomPass::draw(const Target& scene, Chain& levels, float threshold, bool brightOnly) {
    // Down to about ten rows at any size, so that the glow covers the same part of the picture.
    std::size_t count = 0;
    for (Int2 level = glm::max(scene.size / divisor_, 1);
         count < (brightOnly ? 1 : levels.size()) && (count == 0 || level.y >= 8); level = glm::max(level / 2, 1)) {
        if (const Result<> resized = levels[count++].resize(gl_, level, format_); !resized)
            return fail(resized.error());
    }
    const auto step = [&](std::uint32_t kind, GLuint from, const Target& to, float weight) {
        to.bind(gl_);
        gl_.glBindTexture(GL_TEXTURE_2D, from);
        programs_.get("bloom.glsl", kind)
            .use(gl_, {{"pixelSize", 1.f / Vec2{to.size}}, {"threshold", threshold}, {"weight", weight}});
        drawScreen(gl_, noVertices_);
    };

    gl_.glDisable(GL_DEPTH_TEST);
    gl_.glDisable(GL_BLEND);
    step(feature::brightPass, scene.texture, levels[0], 1);
    for (std::size_t i = 1; i < count; ++i) step(0, levels[i - 1].texture, levels[i], 1);
    gl_.glEnable(GL_BLEND);
    for (std::size_t i = count - 1; i > 0; --i) { // each level ends up with an equal share
        const auto below = static_cast<float>(count - i);
        step(feature::upsample, levels[i].texture, levels[i - 1], below / (below + 1));
    }
    return static_cast<int>(2 * count - 1);
}

} // namespace orrery
