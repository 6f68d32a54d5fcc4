// The formats that are chosen for the extensions which real drivers list.
#include "driver.hpp"

#include <orrery/core/parse.hpp>

namespace orrery::test {
namespace {

using Api = detail::TextureDevice::Api;

/// The names of the formats for a small, an opaque, a transparent and a normal map.
std::string formatsWith(Api api, const char* renderer, std::string_view extensions, bool software = false) {
    const std::vector<std::string_view> listed = split(extensions, " ");
    const auto has = [&](const char* name) { return std::find(listed.begin(), listed.end(), name) != listed.end(); };
    const auto [small, opaque, transparent, normals] = blocks::formatsOf({api, renderer, has, 2048, software});
    const auto name = [](const blocks::BlockFormat* format) { return format != nullptr ? format->name : "none"; };
    return concat(name(small), ", ", name(opaque), ", ", name(transparent), ", ", name(normals));
}

constexpr const char* withBc7 = "BC1, BC7, BC7, BC5";
constexpr const char* withBc3 = "BC1, BC1, BC3, BC5";
constexpr const char* withAstc = "ETC2 RGB, ASTC 4x4, ASTC 4x4, EAC RG11";
constexpr const char* withEtc2 = "ETC2 RGB, ETC2 RGB, ETC2 RGBA, EAC RG11";
constexpr const char* withNone = "none, none, none, none";

constexpr const char* allOfEs = "GL_EXT_texture_compression_s3tc GL_EXT_texture_compression_s3tc_srgb "
                                "GL_EXT_texture_compression_rgtc GL_EXT_texture_compression_bptc "
                                "GL_KHR_texture_compression_astc_ldr";

TEST(TextureDevices, DesktopOpenGlNeverTakesTheFormatsThatItEmulates) {
    const std::string emulated = "GL_ARB_ES3_compatibility GL_KHR_texture_compression_astc_ldr";
    const std::string s3tc = emulated + " GL_EXT_texture_compression_s3tc";
    EXPECT_EQ(formatsWith(Api::openGl, "AMD Radeon", s3tc + " GL_ARB_texture_compression_bptc"), withBc7);
    EXPECT_EQ(formatsWith(Api::openGl, "Apple M1", s3tc), withBc3);
    EXPECT_EQ(formatsWith(Api::openGl, "AMD Radeon", emulated), "none, none, none, BC5");
}

TEST(TextureDevices, OpenGlEsTakesBcOnADesktopAndAstcOnAPhone) {
    EXPECT_EQ(formatsWith(Api::openGlEs, "NVIDIA GeForce", allOfEs), withBc7);
    EXPECT_EQ(formatsWith(Api::openGlEs, "Mali-G52 (Panfrost)", allOfEs), withAstc);
    EXPECT_EQ(formatsWith(Api::openGlEs, "A new GPU", "GL_KHR_texture_compression_astc_ldr"), withAstc);
    EXPECT_EQ(formatsWith(Api::openGlEs, "Adreno (TM) 330", ""), withEtc2);
}

TEST(TextureDevices, S3tcIsOfNoUseWithoutSrgb) {
    const std::string s3tc = "GL_EXT_texture_compression_s3tc GL_EXT_texture_compression_rgtc";
    EXPECT_EQ(formatsWith(Api::openGlEs, "Tegra", s3tc), withEtc2);
    EXPECT_EQ(formatsWith(Api::openGlEs, "Tegra", s3tc + " GL_NV_sRGB_formats"), withBc3);
}

TEST(TextureDevices, WebGlHasOnlyWhatItLists) {
    const std::string s3tc =
        "WEBGL_compressed_texture_s3tc WEBGL_compressed_texture_s3tc_srgb EXT_texture_compression_rgtc ";
    const std::string astc = "WEBGL_compressed_texture_etc WEBGL_compressed_texture_astc";
    EXPECT_EQ(formatsWith(Api::webGl, "WebKit WebGL", s3tc + "EXT_texture_compression_bptc"), withBc7);
    EXPECT_EQ(formatsWith(Api::webGl, "WebKit WebGL", s3tc), withBc3);
    EXPECT_EQ(formatsWith(Api::webGl, "WebKit WebGL", s3tc + astc), withAstc);
    EXPECT_EQ(formatsWith(Api::webGl, "WebKit WebGL", "WEBGL_compressed_texture_etc"), withEtc2);
    EXPECT_EQ(formatsWith(Api::webGl, nullptr, ""), withNone); // as after a lost context
}

TEST(TextureDevices, ASoftwareRasteriserTakesNone) {
    EXPECT_EQ(formatsWith(Api::openGlEs, "llvmpipe", allOfEs, true), withNone);
}

} // namespace
} // namespace orrery::test
