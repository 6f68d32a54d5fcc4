#include "block_formats.hpp"

#include <string_view>

namespace orrery::blocks {
namespace {

using Api = detail::TextureDevice::Api;

constexpr BlockFormat bc1{"BC1", 0x83f0, 0x8c4c, 8, encodeBc1, true};
constexpr BlockFormat bc3{"BC3", 0x83f3, 0x8c4f, 16, encodeBc3, true};
constexpr BlockFormat bc5{"BC5", 0x8dbd, 0, 16, encodeBc5, true};
constexpr BlockFormat bc7{"BC7", 0x8e8c, 0x8e8d, 16, encodeBc7, true};
constexpr BlockFormat etc2Rgb{"ETC2 RGB", 0x9274, 0x9275, 8, encodeEtc2Rgb};
constexpr BlockFormat etc2Rgba{"ETC2 RGBA", 0x9278, 0x9279, 16, encodeEtc2Rgba};
constexpr BlockFormat eacRg{"EAC RG11", 0x9272, 0, 16, encodeEacRg};
constexpr BlockFormat astc4x4{"ASTC 4x4", 0x93b0, 0x93d0, 16, encodeAstc};

/// An extension's name in each API, in the order of `Api`. Null is for one that is part of the API itself.
using ExtensionNames = std::array<const char*, 3>;

bool supports(const detail::TextureDevice& device, const ExtensionNames& names) {
    const char* name = names[static_cast<std::size_t>(device.api)];
    return name == nullptr || device.extension(name);
}

DeviceFormats desktopFormats(const detail::TextureDevice& device) {
    DeviceFormats formats;
    // OpenGL has had sRGB since 2.1, and a core profile need not list the extension that joins it to S3TC.
    if (supports(device, {"GL_EXT_texture_compression_s3tc", "GL_EXT_texture_compression_s3tc",
                          "WEBGL_compressed_texture_s3tc"}) &&
        (supports(device, {nullptr, "GL_EXT_texture_compression_s3tc_srgb", "WEBGL_compressed_texture_s3tc_srgb"}) ||
         (device.api == Api::openGlEs && device.extension("GL_NV_sRGB_formats"))))
        formats = {&bc1, &bc1, &bc3};
    if (device.family != TextureFamily::s3tc &&
        supports(device, {"GL_ARB_texture_compression_bptc", "GL_EXT_texture_compression_bptc",
                          "EXT_texture_compression_bptc"}))
        formats.opaque = formats.transparent = &bc7;
    if (supports(device, {nullptr, "GL_EXT_texture_compression_rgtc", "EXT_texture_compression_rgtc"}))
        formats.normals = &bc5;
    return formats;
}

DeviceFormats mobileFormats(const detail::TextureDevice& device) {
    DeviceFormats formats;
    if (supports(device, {"GL_ARB_ES3_compatibility", nullptr, "WEBGL_compressed_texture_etc"}))
        formats = {&etc2Rgb, &etc2Rgb, &etc2Rgba, &eacRg};
    if (device.family != TextureFamily::etc2 &&
        supports(device, {"GL_KHR_texture_compression_astc_ldr", "GL_KHR_texture_compression_astc_ldr",
                          "WEBGL_compressed_texture_astc"}))
        formats.opaque = formats.transparent = &astc4x4;
    return formats;
}

/// These have ETC2 in hardware, and a driver that lists BC for one of them may be emulating it.
bool isMobileGpu(const char* renderer) {
    const std::string_view name = renderer != nullptr ? renderer : "";
    const auto is = [&](const char* kind) { return name.find(kind) != std::string_view::npos; };
    return is("Mali") || is("Adreno") || is("PowerVR") || is("V3D") || is("Vivante");
}

} // namespace

/// A driver may list a format that its GPU lacks, and decompress it as it is uploaded, which saves nothing. Desktop
/// drivers do so for ETC2 and ASTC. So BC comes first wherever it is listed, but on the GPUs of phones.
DeviceFormats formatsOf(const detail::TextureDevice& device) {
    switch (device.family) {
    case TextureFamily::s3tc:
    case TextureFamily::bptc: return desktopFormats(device);
    case TextureFamily::etc2:
    case TextureFamily::astc: return mobileFormats(device);
    case TextureFamily::automatic: break;
    }
    if (device.software) return {}; // it would decode a block for each texel that it samples
    if (isMobileGpu(device.renderer)) return mobileFormats(device);
    const DeviceFormats desktop = desktopFormats(device);
    if (desktop.transparent == &bc7 || device.api == Api::openGl) return desktop;

    // A browser lists only what the GPU has, and ASTC is better than BC1.
    const DeviceFormats mobile = mobileFormats(device);
    const bool hasBetter = device.api == Api::webGl && mobile.transparent == &astc4x4;
    return desktop.transparent == nullptr || hasBetter ? mobile : desktop;
}

} // namespace orrery::blocks
