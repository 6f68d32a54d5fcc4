// `orrery view`, with the flags that set its light and its camera.
#include <support/process.hpp>

#include <orrery/assets/gltf.hpp>
#include <orrery/assets/mesh_builder.hpp>

#include <algorithm>

namespace orrery::test {
namespace {

struct Viewing : testing::Test {
    Scratch scratch;

    Viewing() {
        setenv("ORRERY_HOME", scratch.folder().c_str(), 1); // NOLINT(concurrency-mt-unsafe): there is one thread
    }

    Finished view(const Model& model, std::initializer_list<std::string> flags) const {
        std::vector<std::string> words{concat(ORRERY_BIN, "/orrery"),
                                       "view",
                                       scratch.write("model.glb", asText(encodeGlb(model))),
                                       "--headless",
                                       "--size",
                                       "120x90",
                                       "--screenshot",
                                       scratch.path("view.png")};
        words.insert(words.end(), flags);
        return run(words);
    }

    Image picture(const Model& model, std::initializer_list<std::string> flags) const {
        const Finished finished = view(model, flags);
        EXPECT_EQ(finished.err, "");
        return must(decodeImage(must(readFile(scratch.path("view.png"))), "view.png"));
    }

    static Model ball(const Material& material, Vec3 at = Vec3{0}) {
        return Model::of(MeshBuilder{}.segments(48).at(at).sphere(1).mesh(), material);
    }

    /// The largest difference of a channel of a pixel from `light`, in steps of 255.
    static int worstOff(const Image& image, float light) {
        const int wanted = Pixel::of({light, light, light}).r;
        int worst = 0;
        for (const Pixel pixel : image.pixels())
            worst =
                std::max({worst, std::abs(pixel.r - wanted), std::abs(pixel.g - wanted), std::abs(pixel.b - wanted)});
        return worst;
    }
};

TEST_F(Viewing, AWhiteMetalBallVanishesUnderAnEvenSkyAtEveryRoughness) {
    for (const float roughness : {0.f, 0.2f, 0.4f, 0.6f, 0.8f, 1.f}) {
        const Model metal = ball({.shading = Shading::physical, .metallic = 1, .roughness = roughness});
        EXPECT_LE(worstOff(picture(metal, {"--studio", "0.5"}), 0.5f), 5) << roughness;
    }
    const Model grey = ball({.shading = Shading::physical, .color = {0.8f, 0.8f, 0.8f}, .metallic = 1});
    EXPECT_GT(worstOff(picture(grey, {"--studio", "0.5"}), 0.5f), 12);
}

TEST_F(Viewing, TheCameraIsWhereTheFlagsPutIt) {
    // From 10 away, a ball of radius 1 fills tan(asin(0.1)) / tan(15 degrees) of the picture's height.
    const Model far = ball({.shading = Shading::unlit}, {100, 20, 0});
    const auto litRows = [](const Image& image, int column) {
        int rows = 0;
        for (int y = 0; y < image.size().y; ++y) rows += image.at(column, y).g > 180 ? 1 : 0;
        return rows;
    };
    EXPECT_NEAR(litRows(picture(far, {"--studio=0", "--eye", "90,20,0", "--fov", "30"}), 60), 34, 1);

    const Image aside = picture(far, {"--studio=0", "--eye", "102,20,10", "--target=102,20,-1", "--fov=30"});
    EXPECT_EQ(litRows(aside, 60), 0);
    EXPECT_NEAR(litRows(aside, 26), 34, 1);
}

TEST_F(Viewing, AStudioTakesAnImageAsItsSky) {
    const std::string sky =
        scratch.write("sky.png", asText(encodePng(Image{{64, 32}, Pixel::of({0.25f, 0.25f, 0.25f})})));
    EXPECT_LE(worstOff(picture(ball({.shading = Shading::physical, .metallic = 1}), {"--studio", sky}), 0.25f), 5);
}

TEST_F(Viewing, ABadFlagIsRefusedByName) {
    const Model model = ball({});
    EXPECT_TRUE(refused(view(model, {"--eye", "1,2"}), 2, "--eye takes three numbers"));
    EXPECT_TRUE(refused(view(model, {"--target", "1,2,x"}), 2, "--target takes three numbers"));
    EXPECT_TRUE(refused(view(model, {"--eye", "1,2,3", "--target", "1,2,3"}), 2, "the same point"));
    EXPECT_TRUE(refused(view(model, {"--fov", "180"}), 2, "--fov takes degrees"));
    EXPECT_TRUE(refused(view(model, {"--fov"}), 2, "--fov needs a value"));
    EXPECT_TRUE(refused(view(model, {"--studio", "-1"}), 2, "--studio takes a radiance"));
    EXPECT_TRUE(refused(view(model, {"--studio", "nowhere.hdr"}), 1, "nowhere.hdr"));
    EXPECT_TRUE(refused(view(model, {"--variant", "red"}), 1, "no variant \"red\""));
}

} // namespace
} // namespace orrery::test
