// Each tone mapper is held to its published formula, which is written out here in that publication's own terms.
#include <render/studio.hpp>

#include <cmath>

namespace orrery::test {
namespace {

Vec3 publishedPbrNeutral(Vec3 c) {
    const float x = std::min({c.r, c.g, c.b});
    const float f = x <= 0.08f ? x - x * x / 0.16f : 0.04f;
    const float p = largest(c - f);
    if (p <= 0.76f) return c - f;
    const float pn = 1 - 0.24f * 0.24f / (p + 1 - 2 * 0.76f);
    const float g = 1 / (0.15f * (p - pn) + 1);
    return (c - f) * pn / p * g + pn * (1 - g);
}

/// From the parameters of the curve: its pivot, its slope there, and the powers of its toe and shoulder.
Vec3 publishedAgx(Vec3 c) {
    const Mat3 inset{0.8424791f, 0.0423282f, 0.0423757f, 0.0784336f, 0.8784686f,
                     0.0784336f, 0.0792237f, 0.0791661f, 0.8791430f};
    constexpr float pivot = 10 / 16.5f;
    c = inset * c;
    for (int i = 0; i < 3; ++i) {
        const float x = std::clamp((std::log2(std::max(c[i], 1e-9f) / 0.18f) + 10) / 16.5f, 0.f, 1.f);
        const float power = x < pivot ? 3 : 3.25f;
        const float run = 2 * (x < pivot ? pivot : 1 - pivot);
        const float scale = std::pow(std::pow(run, -power) * (std::pow(run / 0.5f, power) - 1), -1 / power);
        const float term = 2 * (x - pivot) / scale;
        c[i] = 0.5f + scale * term / std::pow(1 + std::pow(std::abs(term), power), 1 / power);
    }
    return glm::pow(glm::max(glm::inverse(inset) * c, 0.f), Vec3{2.2f});
}

Vec3 publishedAces(Vec3 c) {
    const Vec3 v = Mat3{0.59719f, 0.076f, 0.0284f, 0.35458f, 0.90834f, 0.13383f, 0.04823f, 0.01566f, 0.83777f} * c;
    const Vec3 fitted = (v * v + 0.0245786f * v - 0.000090537f) / (0.983729f * v * v + 0.432951f * v + 0.238081f);
    return Mat3{1.60475f, -0.10208f, -0.00327f, -0.53108f, 1.10813f, -0.07276f, -0.07367f, -0.00605f, 1.07602f} *
           fitted;
}

Vec3 publishedReinhard(Vec3 c) {
    const float luminance = 0.2126f * c.r + 0.7152f * c.g + 0.0722f * c.b;
    return c * (luminance / (1 + luminance)) / luminance;
}

struct FinishedColors : Studio {
    static constexpr std::array<Vec3, 8> swatches{{{0.02f, 0.03f, 0.05f},
                                                   {0.18f, 0.18f, 0.18f},
                                                   {0.5f, 0.3f, 0.06f},
                                                   {0.9f, 0.9f, 0.9f},
                                                   {3, 0.8f, 0.5f},
                                                   {0.4f, 2, 0.4f},
                                                   {0.3f, 0.5f, 3.5f},
                                                   {3.9f, 3.9f, 3.9f}}};

    static Color colorOf(Vec3 light) { return {light.r, light.g, light.b}; }
    static float placeOf(std::size_t swatch) { return 2 * static_cast<float>(swatch) - 7; }

    void drawSwatches() {
        begin();
        for (std::size_t i = 0; i < swatches.size(); ++i)
            frame.draw("quad", {{placeOf(i), 0, 0}, noRotation, Vec3{2}},
                       {.material = "flat", .tint = colorOf(swatches[i])});
    }

    Image gradedBy(const ColorGrading& grading) {
        drawSwatches();
        frame.background({red * 0.3f, {0, 0.7f, 1}});
        frame.colorGrading(grading);
        return shoot();
    }
};
ORRERY_ON_EVERY_VARIANT(FinishedColors);

TEST_P(FinishedColors, EachToneMapperFollowsItsPublishedFormula) {
    const auto mappers =
        std::to_array<std::pair<ToneMapper, Vec3 (*)(Vec3)>>({{ToneMapper::pbrNeutral, publishedPbrNeutral},
                                                              {ToneMapper::agx, publishedAgx},
                                                              {ToneMapper::aces, publishedAces},
                                                              {ToneMapper::reinhard, publishedReinhard},
                                                              {ToneMapper::none, [](Vec3 c) { return c; }}});
    for (const auto& [mapper, formula] : mappers) {
        for (const float gain : {1.f, 4.f}) {
            drawSwatches();
            frame.exposure({.gain = gain, .toneMapper = mapper});
            const Image image = shoot();
            // The first is too dark for 8 bits to hold it within a step.
            for (std::size_t i = GetParam() == Variant::noFloats ? 1 : 0; i < swatches.size(); ++i)
                EXPECT_TRUE(shows(at(image, placeOf(i), 0), colorOf(formula(swatches[i] * gain))))
                    << static_cast<int>(mapper) << " " << i;
        }
    }
}

TEST_P(FinishedColors, AViewHasAToneMapperOfItsOwnAndToneMappingCanBeTurnedOff) {
    drawSwatches();
    frame.exposure({.toneMapping = false, .toneMapper = ToneMapper::aces});
    frame.view({.camera = Camera::showing({{-8, -6}, {8, 6}}),
                .viewport = {{0, 0}, {0.25f, 0.25f}},
                .exposure = Exposure{.toneMapper = ToneMapper::reinhard}});
    const Image image = shoot();
    EXPECT_TRUE(shows(at(image, placeOf(3), 0), white * 0.9f));
    EXPECT_TRUE(shows(image.at(17, 15), white * (0.9f / 1.9f)));
}

TEST_P(FinishedColors, AnIdentityTableChangesNoPixel) {
    assets.colorTables.add("empty", {});
    assets.colorTables.add("sampled", ColorTable::of([](Color color) { return color; }, 5));
    assets.colorTables.add("curves", {.curves = {{Vec3{0}, Vec3{1}}}});
    assets.colorTables.add("grey", ColorTable::of({.saturation = 0}));
    assets.images.add("strip", ColorTable{}.toStrip(16));
    const Image plain = gradedBy({});
    for (const Id table : {Id{"empty"}, Id{"sampled"}, Id{"curves"}, Id{"strip"}, Id{"missing"}})
        EXPECT_TRUE(gradedBy({table}) == plain) << table.label();
    EXPECT_TRUE(gradedBy({"grey", 0}) == plain);
}

TEST_P(FinishedColors, ATableGradesThePictureByItsStrengthAfterALostContextToo) {
    ColorTable table = ColorTable::of([](Color c) { return Color{c.b, c.r * c.g, 1 - c.r}; }, 9);
    table.curves = {{{0.1f, 0, 0}, {0.3f, 1.2f, 0.5f}, {1, 2, 1.5f}}, Vec3{0}, Vec3{0.9f}};
    table.cube.domainMax = {1, 2, 1.5f};
    assets.colorTables.add("look", table);
    const Image plain = gradedBy({});
    for (const float strength : {1.f, 0.4f}) {
        const Image graded = gradedBy({"look", strength});
        for (std::size_t i = 0; i < swatches.size(); ++i) {
            const Pixel before = at(plain, placeOf(i), 0);
            const Pixel after = at(graded, placeOf(i), 0);
            const Vec3 input = Vec3{before.r, before.g, before.b} / 255.f;
            EXPECT_TRUE(near(Vec3{after.r, after.g, after.b}, glm::mix(input, table.apply(input), strength) * 255.f, 2))
                << i;
        }
        loseContext();
    }
}

} // namespace
} // namespace orrery::test
