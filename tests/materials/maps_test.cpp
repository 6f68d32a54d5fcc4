#include "material_studio.hpp"

namespace orrery::test {
namespace {

class Maps : public MaterialStudio {
protected:
    Maps() {
        assets.images.add("quarters", painted(2, [](int x, int y) {
                              return std::array{red, green, blue,
                                                white}[2 * static_cast<std::size_t>(y) + static_cast<std::size_t>(x)];
                          }));
    }

    static Material placed(const TexturePlacement& placement) {
        Material material{.shading = Shading::unlit, .texture = "quarters", .pixelated = true};
        material.placements[MaterialMap::color] = placement;
        return material;
    }

    /// What a `wall` shows at these coordinates of its mesh.
    static Pixel atUv(const Image& image, float u, float v) { return at(image, 8 * u - 4, 4 - 8 * v); }

    Image shootWall(const Material& material, Id model = "quad") {
        begin();
        draw(model, wall, material);
        return shoot();
    }

    static Mesh square() { return MeshBuilder{}.quad({1, 1}).mesh(); }
};
INSTANTIATE_TEST_SUITE_P(Render, Maps, testing::ValuesIn(pipelineVariants()), variantName);

TEST_P(Maps, CoordinatesAreScaledThenRotatedThenOffset) {
    // (u, v) goes to (v + 0.5, -2 u).
    const Image image = shootWall(placed({.offset = {0.5f, 0}, .scale = {2, 1}, .rotation = pi / 2}));
    EXPECT_TRUE(shows(atUv(image, 0.1f, 0.25f), white));
    EXPECT_TRUE(shows(atUv(image, 0.4f, 0.25f), green));
    EXPECT_TRUE(shows(atUv(image, 0.1f, 0.75f), blue));
    EXPECT_TRUE(shows(atUv(image, 0.9f, 0.75f), red));
}

TEST_P(Maps, EachAxisHasItsOwnWrapAndEachMapItsOwnFilter) {
    Material material = placed({.scale = {2, 2}, .wrapU = Wrap::clamp, .wrapV = Wrap::mirror});
    const Image image = shootWall(material);
    EXPECT_TRUE(shows(atUv(image, 0.6f, 0.6f), white));
    EXPECT_TRUE(shows(atUv(image, 0.9f, 0.9f), green));
    material.placements[MaterialMap::color] = {.pixelated = false};
    // The pixel's middle is an eightieth of a texel to the right of that place, and as much below.
    EXPECT_TRUE(shows(atUv(shootWall(material), 0.5f, 0.25f), {0.488f, 0.5125f, 0.0125f}, 2));
}

TEST_P(Maps, AMapCanGoByTheSecondCoordinatesAndFallsBackOnTheFirst) {
    Mesh mesh = square();
    for (const Vertex& vertex : mesh.vertices) mesh.secondUvs.push_back(1.f - vertex.uv);
    assets.models.add("twice", Model::of(mesh));
    const Id second = named(placed({.secondUvs = true}));
    frame.draw("twice", {{-3, 0, 0}, noRotation, Vec3{4}}, {.material = second});
    frame.draw("quad", {{3, 0, 0}, noRotation, Vec3{4}}, {.material = second});
    const Image image = shoot();
    EXPECT_TRUE(shows(at(image, -4, 1), white));
    EXPECT_TRUE(shows(at(image, 2, 1), red));
}

TEST_P(Maps, ANormalMapTurnsWithItsPlacementWithTangentsOrWithout) {
    Mesh mesh = square();
    mesh.tangents.assign(mesh.vertices.size(), {1, 0, 0, 1});
    assets.models.add("agreeing", Model::of(mesh));
    mesh.tangents.assign(mesh.vertices.size(), {0, -1, 0, 1});
    assets.models.add("turned", Model::of(mesh));
    Material material{.color = white * 0.5f, .normalMap = texel({128, 204, 230}), .specular = 0}; // it leans upwards
    frame.light(Sun{.direction = {-0.6f, 0, -0.8f}, .color = white});
    draw("turned", {-right * 4.f}, material);
    draw("agreeing", {-right * 2.f}, material);
    material.placements[MaterialMap::normal].rotation = pi / 2;
    draw("agreeing", {}, material);
    draw("quad", {right * 2.f}, material);
    material.normalMap = texel({128, 204, 0}); // as a map of two channels reads
    draw("quad", {right * 4.f}, material);
    const Image image = shoot();
    for (const float x : {-4.f, 0.f, 2.f, 4.f}) EXPECT_TRUE(shows(at(image, x, 0), white * 0.5f)) << x;
    EXPECT_TRUE(shows(at(image, -2, 0), white * (0.5f * 0.64f)));
}

TEST_P(Maps, ABackFaceHasTheFrontsNormalReversed) {
    Mesh mesh = square();
    mesh.tangents.assign(mesh.vertices.size(), {1, 0, 0, 1});
    assets.models.add("tangents", Model::of(mesh));
    const Material sheet{.color = white * 0.5f, .normalMap = texel({185, 185, 225}), .specular = 0, .twoSided = true};
    frame.light(Sun{.direction = {-57, 57, -97}, .color = white});
    draw("quad", {{}, exact::angleAxis(pi, up)}, sheet);
    draw("tangents", {right * 2.f, exact::angleAxis(pi, up)}, sheet);
    const Image image = shoot();
    for (const float x : {0.f, 2.f}) EXPECT_TRUE(shows(at(image, x, 0), white * 0.5f)) << x;
}

TEST_P(Maps, OcclusionDimsTheLightFromAllAroundAndNotTheSun) {
    evenLight(green);
    frame.light(Sun{.direction = forward, .color = red});
    Material material{.specular = 0, .occlusionMap = texel({51, 0, 0})};
    swatch(0, material);
    material.occlusionStrength = 0.5f;
    swatch(2, material);
    swatch(4, {.shading = pbr, .metallic = 1, .occlusionMap = texel({0, 0, 0})});
    const Image image = shoot();
    EXPECT_TRUE(shows(at(image, 0, 0), {1, 0.2f, 0}));
    EXPECT_TRUE(shows(at(image, 2, 0), {1, 0.6f, 0}));
    EXPECT_EQ(at(image, 4, 0).g, 0);
}

TEST_P(Maps, AMaskIsPlacedInTheShadowMapToo) {
    assets.images.add("half", painted(2, [](int x, int) { return white.faded(x == 0 ? 0 : 1); }));
    Material leaf{.texture = "half", .blend = Blend::mask, .pixelated = true};
    leaf.placements[MaterialMap::color].offset = {0.5f, 0};
    frame.camera({.position = {0, 0, 10}, .orthographicHeight = 12});
    frame.light(Sun{.direction = {0, -1, -1}, .color = white, .shadowDistance = 20});
    frame.draw("quad", wall, {.material = "matte"});
    draw("quad", {{0, 3, 4}, noRotation, {4, 2, 1}}, leaf);
    const Image image = shoot();
    EXPECT_TRUE(shows(at(image, -1, -1), black));
    EXPECT_TRUE(shows(at(image, 1, -1), white * (0.5f * std::sqrt(0.5f))));
}

TEST_P(Maps, SeventeenImagesGiveWhatTheirValuesDoAsFactors) {
    // The left texel of each map is the one that counts. Each is reached by a wrap of its own.
    const auto halves = [&](Pixel left) {
        Image image{{2, 1}, {10, 20, 30, 40}};
        image.at(0, 0) = left;
        const Id name = Id::of(concat("halves ", assets.images.entries().size()));
        assets.images.add(name, image);
        return name;
    };
    const Pixel full{255, 255, 255};
    const Pixel flat{128, 128, 255};
    Material mapped{.shading = pbr,
                    .texture = halves({255, 188, 255}),
                    .emissive = white * 0.1f,
                    .emissiveMap = halves({255, 0, 0}),
                    .normalMap = halves(flat),
                    .metallic = 1,
                    .roughness = 1,
                    .metalRoughMap = halves({0, 153, 51}),
                    .occlusionMap = halves(full),
                    .dielectric = {1, white, halves({0, 0, 0, 204}), halves({0, 255, 255})},
                    .clearcoat = {1, 1, halves({153, 0, 0}), halves({0, 102, 0}), halves(flat)},
                    .sheen = {white, 1, halves({0, 0, 255}), halves({0, 0, 0, 153})},
                    .transmission = {1, 1, {1, 0.5f, 0.5f}, 1, halves({102, 0, 0}), halves({0, 51, 0})},
                    .iridescence = {1, 1.8f, 100, 600, halves({204, 0, 0}), halves({0, 102, 0})},
                    .anisotropy = {1, 0, halves({128, 255, 153})}};
    for (std::size_t map = 0; map < materialMapCount; ++map) {
        mapped.placements.all[map] = {.offset = {std::array{3.4f, -0.2f, 1.6f}[map % 3], 0},
                                      .scale = Vec2{0.01f},
                                      .wrapU = static_cast<Wrap>(map % 3),
                                      .pixelated = true};
    }
    const Material plain{.shading = pbr,
                         .color = {1, 0.503f, 1},
                         .emissive = red * 0.1f,
                         .metallic = 0.2f,
                         .roughness = 0.6f,
                         .dielectric = {0.8f, {0, 1, 1}},
                         .clearcoat = {0.6f, 0.4f},
                         .sheen = {blue, 0.6f},
                         .transmission = {0.4f, 0.2f, {1, 0.5f, 0.5f}, 1},
                         .iridescence = {0.8f, 1.8f, 0, 300},
                         .anisotropy = {0.6f, pi / 2}};
    const auto picture = [&](const Material& material) {
        begin();
        frame.background({green * 0.5f, green * 0.5f});
        evenLight(white * 0.3f);
        frame.light(Sun{.direction = {-0.2f, -0.5f, -1}, .color = white * 0.5f});
        for (const float cosine : {1.f, 0.7f, 0.3f}) swatch(5 * cosine, material, cosine);
        return shoot();
    };
    const Image expected = picture(plain);
    EXPECT_LE(largestDifference(picture(mapped), expected), 2);
    loseContext();
    EXPECT_LE(largestDifference(shoot(), expected), 2);
}

TEST_P(Maps, AVariantReplacesTheMaterialsThatItNames) {
    Model model = Model::of(square(), {.shading = Shading::unlit, .color = red});
    model.variants = {"night", "classic", "navy"};
    model.images = {Image{{1, 1}, {0, 0, 255}}};
    model.surfaces[0].variants = {{{0, 2}, {.shading = Shading::unlit}}};
    model.surfaces[0].variants[0].images[MaterialMap::color] = 0;
    assets.models.add("sofa", model);
    frame.draw("sofa", {-right * 4.f});
    frame.draw("sofa", {-right * 2.f}, {.variant = "navy"});
    frame.draw("sofa", {}, {.variant = "classic"});
    frame.draw("sofa", {right * 2.f}, {.material = "flat", .variant = "navy"});
    frame.draw("sofa", {right * 4.f}, {.variant = "nvay"});
    testing::internal::CaptureStderr();
    shoot();
    const Image image = shoot();
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "warning: there is no variant named \"nvay\"\n");
    for (const float x : {-4.f, 0.f, 4.f}) EXPECT_TRUE(shows(at(image, x, 0), red));
    EXPECT_TRUE(shows(at(image, -2, 0), blue));
    EXPECT_TRUE(shows(at(image, 2, 0), white));
}

} // namespace
} // namespace orrery::test
