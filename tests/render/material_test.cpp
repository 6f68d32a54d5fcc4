#include "studio.hpp"

#include <render/gl/shader_log.hpp>

#include <numbers>

namespace orrery::test {
namespace {

using Materials = Studio;
ORRERY_ON_EVERY_VARIANT(Materials);

TEST_P(Materials, AHighlightFallsInTheMiddleOfATriangleAndFadesAsBlinnPhongSays) {
    assets.materials.add("shiny", {.color = black, .specular = 0.6f, .shininess = 50});
    frame.camera({.position = {0, 0, 6}, .fovDegrees = 90}); // still ten pixels a unit at z = 0
    frame.light(Sun{.direction = forward, .color = white});
    frame.draw("quad", wall, {.material = "shiny"});
    const Image image = shoot();
    for (const float x : {0.05f, 1.05f, 2.05f, 3.05f}) {
        const float halfAngle = std::atan(std::hypot(x, 0.05f) / 6) / 2;
        EXPECT_TRUE(shows(at(image, x, 0.05f), white * 0.6f * std::pow(std::cos(halfAngle), 50.f))) << x;
    }
}

TEST_P(Materials, NormalsStayTrueUnderUnevenAndMirroredScales) {
    assets.models.add("slope",
                      Model::of(MeshBuilder{}.at({0, 0, 0}, exact::angleAxis(pi / 4, up)).quad({2, 2}).mesh()));
    frame.light(Sun{.direction = forward, .color = white});
    frame.draw("slope", {.position = {0, 2, 0}, .scale = {3, 1, 1}}, {.material = "matte"});
    frame.draw("slope", {.position = {0, -2, 0}, .scale = {-3, 1, 1}}, {.material = "matte"});
    const Image image = shoot();
    for (const float y : {2.f, -2.f}) EXPECT_TRUE(shows(at(image, 0, y), white * (0.5f * 3 / std::sqrt(10.f))));
}

TEST_P(Materials, OnlyATwoSidedFaceIsSeenFromBehindAndItIsLitThere) {
    assets.materials.add("both", {.color = {0.5f, 0.5f, 0.5f}, .specular = 0, .twoSided = true});
    frame.light(Sun{.direction = forward, .color = white});
    frame.draw("quad", {right, exact::angleAxis(pi, up)}, {.material = "both"});
    frame.draw("quad", {-right, exact::angleAxis(pi, up)}, {.material = "flat"});
    const Image image = shoot();
    EXPECT_TRUE(shows(at(image, 1, 0), white * 0.5f));
    EXPECT_TRUE(shows(at(image, -1, 0), black));
}

TEST_P(Materials, ATextureIsUprightAndSrgbAndFollowsItsAsset) {
    Image texture{{16, 16}, {0, 0, 200}};
    for (int i = 0; i < 64; ++i) texture.at(i % 8, i / 8) = {128, 0, 0};
    assets.images.add("corner", texture);
    assets.materials.add("poster", {.shading = Shading::unlit, .color = {0.5f, 1, 1}, .texture = "corner"});
    frame.draw("quad", wall, {.material = "poster"});
    const Image image = shoot();
    EXPECT_TRUE(shows(at(image, -2, 2), rgb(0x800000) * 0.5f));
    for (const Vec2 other : {Vec2{2, 2}, Vec2{-2, -2}}) EXPECT_TRUE(shows(at(image, other.x, other.y), rgb(200)));

    assets.images.add("corner", Image{{1, 1}, {0, 255, 0}});
    EXPECT_TRUE(shows(at(shoot(), -2, 2), green));
}

TEST_P(Materials, TransparentThingsBlendFromBackToFrontWhateverTheOrderOfCalls) {
    assets.materials.add("glow", {.shading = Shading::unlit, .blend = Blend::additive});
    frame.draw("quad", {{0, 0, 2}}, {.material = "flat", .tint = red.faded(0.5f)});
    frame.draw("quad", {{0, 0, 3}}, {.material = "glow", .tint = blue.faded(0.25f)});
    frame.draw("quad", {{0, 0, -1}}, {.material = "flat", .tint = white.faded(0.5f)});
    frame.draw("quad", {{0, 0, 1}}, {.material = "flat", .tint = green.faded(0.5f)});
    frame.draw("quad", {}, {.material = "flat", .tint = blue});
    EXPECT_TRUE(shows(at(shoot(), 0, 0), {0.5f, 0.25f, 0.5f}, 2));
}

TEST_P(Materials, AMissingAssetIsMagentaAndIsLoggedOnceByName) {
    frame.draw("cueb", {right});
    frame.draw("quad", {-right}, {.material = "glod"});
    testing::internal::CaptureStderr();
    shoot();
    const Image image = shoot();
    EXPECT_EQ(testing::internal::GetCapturedStderr(),
              "warning: there is no model named \"cueb\"\nwarning: there is no material named \"glod\"\n");
    for (const float x : {1.f, -1.f}) EXPECT_TRUE(shows(at(image, x, 0), magenta));
}

TEST_P(Materials, MetalAndPlasticFollowTheFormulasOfGltf) {
    // With the light behind the eye, N, L, V and H are one: the highlight is F0 / (4 roughness^4).
    assets.images.add("rough metal", Image{{1, 1}, {0, 204, 255}});
    assets.materials.add("gold",
                         {.shading = Shading::physical, .color = {1, 0.5f, 0}, .metallic = 1, .roughness = 0.8f});
    assets.materials.add("mapped", {.shading = Shading::physical,
                                    .color = {1, 0.5f, 0},
                                    .metallic = 1,
                                    .roughness = 1,
                                    .metalRoughMap = "rough metal"});
    assets.materials.add("plastic", {.shading = Shading::physical, .color = {0.5f, 0, 0}, .roughness = 0.5f});
    frame.light(Sun{.direction = forward, .color = white});
    frame.draw("quad", {-right}, {.material = "gold"});
    frame.draw("quad", {up}, {.material = "mapped"});
    frame.draw("quad", {right}, {.material = "plastic"});
    const Image image = shoot();
    // One bounce reflects 55.5% of the light at this roughness, and the later bounces add the rest.
    const auto metal = [](float f0) { return f0 * (0.25f / 0.4096f) / (1 - 0.445f * (f0 + (1 - f0) / 21)); };
    EXPECT_TRUE(shows(at(image, -1, 0), {metal(1), metal(0.5f), 0}));
    EXPECT_TRUE(shows(at(image, 0, 1), {metal(1), metal(0.5f), 0}));
    EXPECT_TRUE(shows(at(image, 1, 0), {0.48f + 0.16f, 0.16f, 0.16f}));
}

TEST_P(Materials, ANormalMapTiltsTheSurfaceWithGreenUpwardsHoweverItIsTurned) {
    assets.images.add("leaning", Image{{1, 1}, {128, 204, 230}}); // (0, 0.6, 0.8)
    assets.materials.add("bumpy", {.color = white * 0.5f, .normalMap = "leaning", .specular = 0});
    frame.light(Sun{.direction = {0, -0.6f, -0.8f}, .color = white});
    frame.draw("quad", {-right * 2.f}, {.material = "bumpy"});
    frame.draw("quad", {{}, exact::angleAxis(pi, forward)}, {.material = "bumpy"});
    frame.draw("quad", {right * 2.f, noRotation, {-1, 1, 1}}, {.material = "bumpy"});
    const Image image = shoot();
    EXPECT_TRUE(shows(at(image, -2, 0), white * 0.5f));
    EXPECT_TRUE(shows(at(image, 0, 0), white * (0.5f * (0.64f - 0.36f)), 2));
    EXPECT_TRUE(shows(at(image, 2, 0), white * 0.5f));
}

TEST_P(Materials, EmissiveMapsAndVertexColoursMultiply) {
    assets.images.add("half", painted(16, [](int x, int) { return x < 8 ? white : black; }));
    assets.models.add("sign", Model::of(MeshBuilder{}.color({0.5f, 0, 0}).quad({8, 8}).mesh(),
                                        {.color = white * 0.5f, .emissive = green * 0.3f, .emissiveMap = "half"}));
    frame.light(Ambient{white, white});
    frame.draw("sign", {});
    const Image image = shoot();
    EXPECT_TRUE(shows(at(image, -2, 0), {0.25f, 0.3f, 0}));
    EXPECT_TRUE(shows(at(image, 2, 0), {0.25f, 0, 0}));
}

TEST_P(Materials, AFlattenedMeshHasOneShadeATriangle) {
    Mesh drum = MeshBuilder{}.segments(4).at({}, exact::angleAxis(pi / 4, up)).cylinder(4, 2).mesh();
    assets.models.add("smooth", Model::of(drum));
    drum.flatten();
    assets.models.add("faceted", Model::of(drum));
    frame.light(Sun{.direction = forward, .color = white});
    frame.draw("smooth", {up * 2.f}, {.material = "matte"});
    frame.draw("faceted", {up * -2.f}, {.material = "matte"});
    const Image image = shoot();
    EXPECT_TRUE(shows(at(image, 2.05f, 2), white * (0.5f * std::cos(std::atan(2.05f / std::sqrt(8.f))))));
    EXPECT_TRUE(shows(at(image, 2.05f, -2), white * 0.5f));
}

TEST_P(Materials, AMaskCutsHolesInTheSurfaceAndInItsShadow) {
    assets.images.add("fence", painted(16, [](int x, int) { return red.faded(x < 8 ? 0.6f : 0.4f); }));
    assets.materials.add("fence", {.shading = Shading::unlit, .texture = "fence", .blend = Blend::mask});
    frame.camera({.position = {0, 0, 10}, .orthographicHeight = 12});
    frame.light(Sun{.direction = {0, -1, -1}, .color = white * std::numbers::sqrt2_v<float>, .shadowDistance = 15});
    frame.draw("quad", {.scale = Vec3{20}}, {.material = "matte"});
    frame.draw("quad", {.position = {0, 2, 4}, .scale = {4, 2, 1}}, {.material = "fence"});
    const Image image = shoot();
    EXPECT_TRUE(shows(at(image, -1, 2), red));
    EXPECT_TRUE(shows(at(image, -1, -2), black));
    for (const float y : {2.f, -2.f}) EXPECT_TRUE(shows(at(image, 1, y), white * 0.5f));
}

TEST_P(Materials, FiltersAndMipmapsSwitchLive) {
    assets.images.add("checks", painted(2, [](int x, int y) { return x == y ? white : black; }));
    assets.images.add("fine", painted(64, [](int x, int y) { return x % 4 == 0 && y % 4 == 0 ? white : black; }));
    assets.materials.add("checks", {.shading = Shading::unlit, .texture = "checks", .wrap = Wrap::clamp});
    assets.materials.add("fine", {.shading = Shading::unlit, .texture = "fine"});
    frame.draw("quad", wall, {.material = "checks"});
    frame.draw("quad", {.position = {6, 0, 0}, .scale = Vec3{0.8f}}, {.material = "fine"});
    Image image = shoot();
    EXPECT_TRUE(shows(at(image, 1.05f, 3), white * (0.95f / 4), 2));
    EXPECT_TRUE(shows(at(image, 6, 0), white * (1.f / 16), 3));
    tools.linearFilter = false;
    image = shoot();
    EXPECT_TRUE(shows(at(image, 1.05f, 3), black));
    EXPECT_TRUE(shows(at(image, 6, 0), white * (1.f / 16), 3));
    tools.mipmaps = RenderTools::Mipmaps::off;
    EXPECT_EQ(at(shoot(), 6, 0).r % 255, 0);
}

TEST_P(Materials, AShaderOfTheGamesOwnMovesAndColoursItsSurfaceWhichIsStillLit) {
    assets.shaders.add(
        "own", {"vec3 displace(vec3 position, vec3 normal, vec2 uv) { return position + vec3(seconds, 0.0, 0.0); }\n"
                "void shade(inout Surface surface) { surface.color.rgb = values.rgb; }"});
    assets.materials.add("own", {.specular = 0, .shader = "own", .values = {0, 0.8f, 0, 0}});
    frame.light(Sun{.direction = forward, .color = white * 0.5f});
    frame.time(2);
    frame.draw("quad", {}, {.material = "own"});
    const Image image = shoot();
    EXPECT_TRUE(covers(image, {{95, 55}, {105, 65}}));
    EXPECT_TRUE(shows(at(image, 2, 0), green * 0.4f));
}

TEST_P(Materials, AShaderWithAMistakeIsMagentaAndItsLineIsReportedOnce) {
    assets.shaders.add("own", {"void shade(inout Surface surface) {\n    surface.color = nonsense;\n}"});
    assets.materials.add("own", {.shader = "own"});
    frame.draw("quad", {}, {.material = "own"});
    shoot();
    EXPECT_TRUE(shows(at(shoot(), 0, 0), magenta));
    std::vector<std::string> problems = renderer->takeProblems();
    ASSERT_EQ(problems.size(), 1);
    EXPECT_TRUE(contains(problems[0], "the shader \"own\":2: "));
    EXPECT_TRUE(contains(problems[0], "nonsense"));

    assets.shaders.add("own", {"void shade(inout Surface surface) {\n\n\n", "open.glsl"});
    shoot();
    problems = renderer->takeProblems();
    ASSERT_EQ(problems.size(), 1);
    EXPECT_TRUE(contains(problems[0], "open.glsl:3: by the end of the file: "));
}

TEST(ShaderLog, EachDriversWordingGivesTheFileAndTheLine) {
    for (const char* log :
         {"0:3(1): warning: unused\n0:12(5): error: no x\n0:13(1): error: more", "ERROR: 0:12: no x\n"})
        EXPECT_EQ(placeError(firstError(log), "a.glsl", ""), "a.glsl:12: no x");
    EXPECT_EQ(placeError("0(12) : error C1008: no x", "a.glsl", ""), "a.glsl:12: error C1008: no x");
    EXPECT_EQ(placeError("cannot link", "a.glsl", ""), "a.glsl: cannot link");
}

} // namespace
} // namespace orrery::test
