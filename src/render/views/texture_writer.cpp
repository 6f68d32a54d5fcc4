#include "texture_writer.hpp"

namespace orrery {

void TextureWriter::write(RenderContext& context, const Target& picture, std::uint32_t image, Int2 corner) {
    const auto& entry = context.assets.images.entries()[image];
    const std::span textures = context.catalog.textures();
    for (std::uint32_t i = 0; i < textures.size(); ++i) {
        if (textures[i].data == &entry.asset)
            copy(context, picture, context.gpuAssets.textures.renderable(context.catalog, i), !textures[i].linear,
                 corner);
    }
    copy(context, picture, context.canvas().textureOf(entry), false, corner);
    for (const auto& extension : context.extensions) {
        if (const GLuint texture = extension ? extension->copyOf(image) : 0; texture != 0)
            copy(context, picture, texture, true, corner);
    }
}

/// A blit cannot do this: the picture is encoded already, and would be encoded again on its way into an sRGB texture.
void TextureWriter::copy(RenderContext& context, const Target& picture, GLuint texture, bool srgb, Int2 corner) {
    const Gl& gl = context.gl;
    if (framebuffer_ == 0) framebuffer_ = makeFramebuffer(gl, {0}, 0);
    gl.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    gl.glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    gl.glViewport(corner.x, corner.y, picture.size.x, picture.size.y);
    gl.glDisable(GL_DEPTH_TEST);
    gl.glDisable(GL_BLEND);
    gl.glBindTexture(GL_TEXTURE_2D, picture.texture);
    context.programs.get("copy.glsl", srgb ? feature::decodeSrgb : 0u).use(gl);
    context.drawFullScreen();

    gl.glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
    gl.glBindTexture(GL_TEXTURE_2D, texture);
    gl.glGenerateMipmap(GL_TEXTURE_2D);
    gl.glBindTexture(GL_TEXTURE_2D, 0);
}

} // namespace orrery
