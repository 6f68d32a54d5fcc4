#include "gpu_textures.hpp"

#include "../gl/image_upload.hpp"

#include <orrery/assets/detail/texture_compressor.hpp>

#include <algorithm>

#ifdef __EMSCRIPTEN__
#include <emscripten/html5_webgl.h>
#endif

namespace orrery {
namespace {

/// Of an image as `uploadImage` stores it, with its mipmaps.
std::size_t plainTextureBytes(Int2 size, int maxSide) {
    std::size_t bytes = sizeof(Pixel);
    for (; size.x > 1 || size.y > 1; size = glm::max(size / 2, 1)) {
        if (std::max(size.x, size.y) <= maxSide) bytes += sizeof(Pixel) * static_cast<std::size_t>(size.x * size.y);
    }
    return bytes;
}

} // namespace

void GpuTextures::refresh(const Catalog& catalog) {
    std::vector<Texture> old = std::exchange(textures_, std::vector<Texture>(catalog.textures().size()));
    for (std::size_t i = 0; i < textures_.size(); ++i) {
        const Catalog::Resource<Image>& resource = catalog.textures()[i];
        const auto kept =
            std::find_if(old.begin(), old.end(), [&](const Texture& it) { return it.key == resource.key; });
        textures_[i] = kept != old.end() ? std::move(*kept) : upload(resource, options_.compressTextures);
    }
}

GLuint GpuTextures::renderable(const Catalog& catalog, std::uint32_t number) {
    Texture& texture = textures_[number];
    if (texture.encoded) texture = upload(catalog.textures()[number], false);
    return texture.object;
}

void GpuTextures::count(RenderStats& stats) const {
    for (const Texture& texture : textures_) {
        stats.textureBytes += texture.bytes;
        stats.uncompressedTextureBytes += texture.plainBytes;
    }
}

GpuTextures::Texture GpuTextures::upload(const Catalog::Resource<Image>& resource, bool mayCompress) const {
    using Api = detail::TextureDevice::Api;
#ifdef __EMSCRIPTEN__
    const Api api = Api::webGl;
    const auto extension = [](const char* name) -> bool {
        return emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(), name);
    };
#else
    const Api api = gl_.embedded ? Api::openGlEs : Api::openGl;
    const auto extension = [this](const char* name) { return gl_.has(name); };
#endif
    std::shared_ptr<const detail::EncodedTexture> encoded;
    if (mayCompress && assets_.textureCompressor() != nullptr) {
        encoded = assets_.textureCompressor()->encode(
            assets_, {resource.data, resource.linear, resource.coverage},
            {api, reinterpret_cast<const char*>(gl_.glGetString(GL_RENDERER)), extension, gl_.limits.textureSide,
             gl_.software, options_.textureFamily, options_.workers, options_.debugMessages});
    }
    const std::size_t plainBytes = plainTextureBytes(resource.data->size(), gl_.limits.textureSide);
    if (!encoded) {
        const Texels texels = resource.linear ? Texels::numbers : Texels::light;
        return {uploadImage(gl_, *resource.data, texels, resource.coverage), resource.key, plainBytes, plainBytes};
    }

    Texture texture{makeTexture(gl_, GL_LINEAR_MIPMAP_LINEAR, GL_CLAMP_TO_EDGE), resource.key, plainBytes, 0, true};
    Int2 size = encoded->size;
    GLint level = 0;
    for (const Bytes& bytes : encoded->levels) {
        if (encoded->compressed) {
            gl_.glCompressedTexImage2D(GL_TEXTURE_2D, level++, encoded->glFormat, size.x, size.y, 0,
                                       static_cast<GLsizei>(bytes.size()), bytes.data());
        } else {
            gl_.glTexImage2D(GL_TEXTURE_2D, level++, static_cast<GLint>(encoded->glFormat), size.x, size.y, 0, GL_RGBA,
                             GL_UNSIGNED_BYTE, bytes.data());
        }
        texture.bytes += bytes.size();
        size = glm::max(size / 2, 1);
    }
    return texture;
}

} // namespace orrery
