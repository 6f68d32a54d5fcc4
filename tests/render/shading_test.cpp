#include "studio.hpp"

namespace orrery::test {
namespace {

using Shading = Studio;
INSTANTIATE_TEST_SUITE_P(Render, Shading, testing::Values(GlFlavor::any, GlFlavor::desktop), flavorName);

constexpr Transform wall{.scale = Vec3{8}};
constexpr Color red{1, 0, 0};
constexpr Color green{0, 1, 0};
constexpr Color blue{0, 0, 1};
constexpr Color magenta{1, 0, 1};

TEST_P(Shading, EveryStepOfSrgbComesOutAsItWentIn) {
    for (std::uint32_t step = 0; step < 256; ++step) {
        const Vec3 place{static_cast<float>(step % 16) - 7.5f, static_cast<float>(step >> 4) * 0.7f - 5.5f, 0};
        frame.draw("quad", {place, noRotation, {1, 0.7f, 1}}, {.material = "flat", .tint = rgb(step)});
    }
    const Image image = shoot();
    for (int step = 0; step < 256; ++step) {
        EXPECT_EQ(at(image, static_cast<float>(step % 16) - 7.5f, static_cast<float>(step >> 4) * 0.7f - 5.5f).b, step);
    }
}

TEST_P(Shading, DiffuseLightFollowsLambertsLaw) {
    for (const float degrees : {0.f, 30.f, 60.f, 80.f, 100.f}) {
        begin();
        const Vec2 toSun = exact::onCircle(radians(degrees));
        frame.light(Sun{.direction = {-toSun.y, 0, -toSun.x}, .color = {1, 0.5f, 0.25f}});
        frame.draw("quad", wall, {.material = "matte"});
        EXPECT_TRUE(shows(at(shoot(), 0, 0), Color{0.5f, 0.25f, 0.125f} * std::max(toSun.x, 0.f))) << degrees;
    }
}

TEST_P(Shading, AHighlightFallsInTheMiddleOfATriangleAndFadesAsBlinnPhongSays) {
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

TEST_P(Shading, AmbientLightGoesFromBelowToAboveAndEmissionAdds) {
    assets.materials.add("glowing", {.color = {0.5f, 0.5f, 0.5f}, .emissive = {0, 0.25f, 0}});
    frame.light(Ambient{red, blue});
    frame.draw("sphere", wall, {.material = "glowing"});
    const Image image = shoot();
    for (const float y : {-3.05f, 0.05f, 3.05f}) {
        const float above = y / 8 + 0.5f;
        EXPECT_TRUE(shows(at(image, 0, y), {above / 2, 0.25f, (1 - above) / 2}, 2)) << y;
    }
}

TEST_P(Shading, NormalsStayTrueUnderUnevenAndMirroredScales) {
    assets.models.add("slope",
                      Model::of(MeshBuilder{}.at({0, 0, 0}, exact::angleAxis(pi / 4, up)).quad({2, 2}).mesh()));
    frame.light(Sun{.direction = forward, .color = white});
    frame.draw("slope", {.position = {0, 2, 0}, .scale = {3, 1, 1}}, {.material = "matte"});
    frame.draw("slope", {.position = {0, -2, 0}, .scale = {-3, 1, 1}}, {.material = "matte"});
    const Image image = shoot();
    for (const float y : {2.f, -2.f}) EXPECT_TRUE(shows(at(image, 0, y), white * (0.5f * 3 / std::sqrt(10.f))));
}

TEST_P(Shading, OnlyATwoSidedFaceIsSeenFromBehindAndItIsLitThere) {
    assets.materials.add("both", {.color = {0.5f, 0.5f, 0.5f}, .specular = 0, .twoSided = true});
    frame.light(Sun{.direction = forward, .color = white});
    frame.draw("quad", {right, exact::angleAxis(pi, up)}, {.material = "both"});
    frame.draw("quad", {-right, exact::angleAxis(pi, up)}, {.material = "flat"});
    const Image image = shoot();
    EXPECT_TRUE(shows(at(image, 1, 0), white * 0.5f));
    EXPECT_TRUE(shows(at(image, -1, 0), black));
}

TEST_P(Shading, ATextureIsUprightAndSrgbAndFollowsItsAsset) {
    Image texture{{16, 16}, {0, 0, 200}};
    for (int i = 0; i < 64; ++i) texture.at(i % 8, i / 8) = {128, 0, 0};
    assets.images.add("corner", texture);
    assets.materials.add("poster", {.color = {0.5f, 1, 1}, .texture = "corner", .unlit = true});
    frame.draw("quad", wall, {.material = "poster"});
    const Image image = shoot();
    EXPECT_TRUE(shows(at(image, -2, 2), rgb(0x800000) * 0.5f));
    for (const Vec2 other : {Vec2{2, 2}, Vec2{-2, -2}}) EXPECT_TRUE(shows(at(image, other.x, other.y), rgb(200)));

    assets.images.add("corner", Image{{1, 1}, {0, 255, 0}});
    EXPECT_TRUE(shows(at(shoot(), -2, 2), green));
}

TEST_P(Shading, SeeThroughThingsBlendFromBackToFrontWhateverTheOrderOfCalls) {
    assets.materials.add("glow", {.unlit = true, .blend = Blend::additive});
    frame.draw("quad", {{0, 0, 2}}, {.material = "flat", .tint = red.faded(0.5f)});
    frame.draw("quad", {{0, 0, 3}}, {.material = "glow", .tint = blue.faded(0.25f)});
    frame.draw("quad", {{0, 0, -1}}, {.material = "flat", .tint = white.faded(0.5f)});
    frame.draw("quad", {{0, 0, 1}}, {.material = "flat", .tint = green.faded(0.5f)});
    frame.draw("quad", {}, {.material = "flat", .tint = blue});
    EXPECT_TRUE(shows(at(shoot(), 0, 0), rgb(0x804080), 2));
}

TEST_P(Shading, FogAndTheBackgroundAreEvenGradients) {
    frame.fog({.color = blue, .startDistance = 90, .endDistance = 130});
    frame.background({green, black});
    frame.draw("quad", {}, {.material = "flat", .tint = red});
    const Image image = shoot();
    EXPECT_TRUE(shows(at(image, 0, 0), {0.75f, 0, 0.25f}));
    EXPECT_TRUE(shows(at(image, 5, 3), green * 0.746f));
}

TEST_P(Shading, AShadowFallsWhereTheSunSaysEvenFromOutOfSight) {
    const auto draw = [&](bool shadows) {
        begin();
        frame.camera({.position = {0, 0, 10}, .orthographicHeight = 12});
        frame.light(Sun{.direction = {1, 0, -1}, .color = white, .shadowDistance = 15});
        frame.draw("quad", {.scale = Vec3{20}}, {.material = "matte"});
        frame.draw("quad", {.position = {-57, 0, 60}, .scale = Vec3{2}}, {.shadows = shadows});
        return shoot();
    };
    const Color lit = white * (0.5f * std::sqrt(0.5f));
    const Image image = draw(true);
    for (const float x : {2.3f, 3.7f}) EXPECT_TRUE(shows(at(image, x, 0), black)) << x;
    for (const float x : {-7.f, 1.7f, 4.3f, 7.f}) EXPECT_TRUE(shows(at(image, x, 0), lit)) << x;
    EXPECT_TRUE(shows(at(draw(false), 3, 0), lit));
}

TEST_P(Shading, AMissingAssetIsMagentaAndIsLoggedOnceByName) {
    frame.draw("cueb", {right});
    frame.draw("quad", {-right}, {.material = "glod"});
    testing::internal::CaptureStderr();
    shoot();
    const Image image = shoot();
    EXPECT_EQ(testing::internal::GetCapturedStderr(),
              "warning: there is no model named \"cueb\"\nwarning: there is no material named \"glod\"\n");
    for (const float x : {1.f, -1.f}) EXPECT_TRUE(shows(at(image, x, 0), magenta));
}

TEST_P(Shading, SeveralSamplesSmoothAnEdge) {
    makeRenderer({.samples = 4});
    frame.draw("quad", {{0.05f, 0, 0}}, {.material = "flat"});
    EXPECT_NEAR(at(shoot(), 0.55f, 0).r, 128, 2);
}

TEST_P(Shading, TextSitsOnItsAnchorAndIsSharp) {
    frame.text("H", {.position = {480, 360}, .size = 600, .anchor = {0.5f, 0.5f}});
    const Image image = shoot();
    const Rect area = litArea(image);
    EXPECT_TRUE(near({area.center(), 0}, {80, 60, 0}, 1.5f));
    EXPECT_NEAR(area.size().y, Font::standard().capHeight() * 100, 2);

    int soft = 0;
    for (int x = 0; x < size.x; ++x) soft += image.at(x, 35).r > 0 && image.at(x, 35).r < 255 ? 1 : 0;
    EXPECT_LE(soft, 4); // one pixel for each side of each stem
}

TEST_P(Shading, TheCanvasIsDrawnInOrderInOneCall) {
    frame.panel({{0, 0}, {480, 360}}, red, 120);
    frame.text("é Ω\nЖ 金 \xff", {.position = {500, 400}, .size = 90});
    frame.panel({{240, 0}, {960, 120}}, blue.faded(0.5f));
    const Image image = shoot();
    EXPECT_TRUE(shows(image.at(20, 30), red));
    EXPECT_TRUE(shows(image.at(2, 2), black));
    EXPECT_TRUE(shows(image.at(50, 10), rgb(0x800080)));
    EXPECT_GT(litArea(image).max.y, 90);
    EXPECT_EQ(renderer->stats().drawCalls, 2);
}

TEST_P(Shading, SpritesAreUprightTintedTurnedAndBatchedByImage) {
    Image flag{{16, 16}, {0, 255, 0, 0}}; // a colour with no opacity must not bleed
    for (int i = 0; i < 64; ++i) flag.at(i % 8, i / 8) = {255, 255, 255};
    assets.images.add("flag", flag);
    assets.images.add("dot", Image{{1, 1}, {0, 0, 255}});
    frame.sprite("flag", {{0, 0}, {240, 240}}, {red});
    frame.text(".", {.position = {900, 0}});
    frame.sprite("flag", {{240, 0}, {480, 240}}, {.tint = red, .radians = pi / 2});
    frame.sprite("flag", {{480, 0}, {720, 240}}, {.tint = red, .part = {{0, 1}, {1, 0}}});
    frame.sprite("dot", {{0, 600}, {60, 660}});
    const Image image = shoot();
    for (const Int2 lit : {Int2{10, 10}, {70, 10}, {90, 30}}) EXPECT_TRUE(shows(image.at(lit.x, lit.y), red));
    for (const Int2 clear : {Int2{30, 10}, {50, 10}, {90, 10}}) EXPECT_TRUE(shows(image.at(clear.x, clear.y), black));
    EXPECT_EQ(image.at(20, 10).g, 0);
    EXPECT_TRUE(shows(image.at(5, 105), blue));
    EXPECT_EQ(renderer->stats().drawCalls, 3);
}

TEST_P(Shading, BarsFillBordersAreHollowAndClippingCuts) {
    frame.bar({{0, 0}, {660, 60}}, 0.5f, red, blue);
    frame.border({{0, 120}, {240, 360}}, red, 0, 24);
    frame.clip({{480, 240}, {600, 720}});
    frame.panel({{300, 120}, {900, 360}}, blue, 60);
    const Image image = shoot();
    for (const Int2 lit : {Int2{58, 5}, {3, 40}}) EXPECT_TRUE(shows(image.at(lit.x, lit.y), red));
    for (const Int2 lit : {Int2{61, 5}, {80, 40}, {99, 59}}) EXPECT_TRUE(shows(image.at(lit.x, lit.y), blue));
    for (const Int2 clear : {Int2{4, 40}, {79, 40}, {80, 39}, {100, 50}})
        EXPECT_TRUE(shows(image.at(clear.x, clear.y), black));
}

TEST_P(Shading, EachScriptDrawsItsOwnGlyphsOrABoxAndTextWrapsAndFits) {
    const auto drawn = [&](std::string_view text, TextStyle style = {.size = 300}) {
        begin();
        style.position = {60, 180};
        frame.text(text, style);
        return shoot();
    };
    const Image box = drawn("金");
    EXPECT_FALSE(litArea(box).empty());
    EXPECT_TRUE(drawn("あ") == box);
    for (const char* letter : {"é", "Ω", "Ж"})
        EXPECT_TRUE(drawn(letter) != box && drawn(letter) != drawn("?") && drawn(letter) != drawn("e"));
    EXPECT_FALSE(litArea(drawn("\xff\xe2\x82")).empty());

    EXPECT_NEAR(litArea(drawn("HHHHHH", {.size = 300, .fitWidth = 480})).max.x, 90, 2);
    const Font font = Font::standard();
    EXPECT_NEAR(litArea(drawn("HH HH", {.size = 120, .wrapWidth = 240})).size().y,
                (font.capHeight() + font.lineHeight()) * 20, 2);
}

TEST_P(Shading, ABitmapFontDrawsItsOwnColours) {
    Image page{{8, 8}, {0, 0, 255}};
    page.at(7, 7).a = 0;
    assets.fonts.add("pixels", must(Font::loadBitmap("a.fnt", [&](const std::string& path) -> Result<Bytes> {
                         const std::string_view file =
                             "common lineHeight=6 base=4\npage id=0 file=a.png\nchar id=72 width=4 height=4 xadvance=5";
                         return path == "a.png" ? encodePng(page) : Bytes{file.begin(), file.end()};
                     })));
    frame.text("HH", {.position = {60, 60}, .size = 150, .font = "pixels"});
    const Image image = shoot();
    EXPECT_TRUE(near({litArea(image).min.x, litArea(image).max}, {10, 55, 30}));
    EXPECT_TRUE(shows(image.at(20, 20), blue));
    EXPECT_TRUE(shows(image.at(32, 20), black));
}

} // namespace
} // namespace orrery::test
