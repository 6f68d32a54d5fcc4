#include <support/checks.hpp>

#include <orrery/assets/color_table.hpp>

namespace orrery::test {
namespace {

/// Gives red the input's blue, green its red, and blue its green.
constexpr std::string_view rotatingEntries = "0 0 0\n0 1 0\n0 0 1\n0 1 1\n1 0 0\n1 1 0\n1 0 1\n1 1 1\n";
constexpr Vec3 probeColor{0.2f, 0.5f, 0.9f};
constexpr Vec3 rotatedProbe{0.9f, 0.2f, 0.5f};

Result<ColorTable> readCube(std::string_view text) {
    return decodeColorTable(asBytes(text), "look.cube");
}

std::string withEach(std::string_view text, char character, std::string_view replacement) {
    std::string changed;
    for (const char c : text) changed += c == character ? replacement : std::string_view{&c, 1};
    return changed;
}

TEST(CubeFiles, RedChangesFastestHoweverTheFileWasSaved) {
    const std::string plain = concat("LUT_3D_SIZE 2\n", rotatingEntries);
    std::string utf16 = "\xff\xfe";
    for (const char c : plain) utf16 += {c, '\0'};
    for (const std::string& text : {
             plain,
             utf16,
             "\xef\xbb\xbf" + withEach(plain, '\n', "\r\n"),
             withEach(plain, '\n', "\r"),
             withEach(plain, ' ', " \t "),
             withEach(plain, '\n', " # a remark\n\n  "),
             plain.substr(0, plain.size() - 1),
             "#Created by: caf\xe9\nTITLE \"No. #1\"\nDOMAIN_MIN 0.0 0.0 0.0\ndomain_max 1.0 1.0 1.0\n" + plain,
             concat("LUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0.0 1.0\n", withEach(rotatingEntries, '1', "1.000000e+00")),
             concat("LUT_3D_SIZE 2\n", withEach(rotatingEntries, '1', "1,000")),
             concat("LUT_3D_SIZE 2\n", withEach(rotatingEntries, ' ', ", ")),
             concat("LUT_3D_SIZE 2\n", withEach(rotatingEntries, ' ', ",")),
         })
        EXPECT_TRUE(near(must(readCube(text)).apply(probeColor), rotatedProbe, 1e-6f)) << text;
}

TEST(CubeFiles, DomainsCurvesAndShapersPlaceTheInput) {
    const auto graded = [](const std::string& text) { return must(readCube(text)).apply(probeColor); };
    EXPECT_TRUE(near(graded(concat("LUT_3D_SIZE 2\nDOMAIN_MIN 0 0.25 0\nDOMAIN_MAX 2 1.25 0.5\n", rotatingEntries)),
                     {1, 0.1f, 0.25f}, 1e-6f));
    EXPECT_TRUE(near(graded("LUT_1D_SIZE 3\n0 0 1\n0.25 0.75 0.5\n1 1 0\n"), {0.1f, 0.75f, 0.1f}, 1e-6f));
    EXPECT_TRUE(
        near(graded("LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE -1 1\n0 0 0\n1 1 1\n"), (probeColor + 1.f) / 2.f, 1e-6f));
    EXPECT_TRUE(
        near(graded(concat("LUT_1D_SIZE 2\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 4\n0 0 0\n2 2 2\n", rotatingEntries)),
             rotatedProbe / 2.f, 1e-6f));
    EXPECT_TRUE(
        near(graded("LUT_1D_SIZE 2\nLUT_IN_VIDEO_RANGE\n0 0 0\n1 1 1\n"), (probeColor * 876.f + 64.f) / 1023.f, 1e-6f));
    EXPECT_TRUE(
        near(graded("LUT_1D_SIZE 2\nLUT_IN_VIDEO_RANGE\nLUT_OUT_VIDEO_RANGE\n0 0 0\n1 1 1\n"), probeColor, 1e-6f));
}

TEST(CubeFiles, AnErrorNamesTheLineAndTheCause) {
    const auto cases = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"", "look.cube: it has no LUT_3D_SIZE"},
        {"# a\r\n\r\n0 0 0", "look.cube:3: LUT_3D_SIZE or LUT_1D_SIZE must come before"},
        {"LUT_3D_SIZE 100000", "look.cube:1: LUT_3D_SIZE must be one whole number from 2 to 129"},
        {"LUT_1D_SIZE 1", "from 2 to 65536"},
        {"LUT_3D_SZIE 2", "Did you mean LUT_3D_SIZE?"},
        {"LUT_3D_SIZE 2\nLUT_3D_SIZE 3", "look.cube:2: LUT_3D_SIZE is given twice"},
        {"LUT_3D_SIZE 2\n0 0 0\n", "it ends after 1 of the 8 entries"},
        {"LUT_3D_SIZE 2\n0 0\n", "look.cube:2: expected 3 numbers, but found 2"},
        {"LUT_3D_SIZE 2\n0 nan 0\n", "look.cube:2: \"nan\" is not a number"},
        {"LUT_3D_SIZE 2\n0 1e60 0\n", "beyond the limit"},
        {"LUT_1D_SIZE 2\n0 0 0\n1 1 1\n1 1 1", "look.cube:4: there are more than the 2 entries"},
        {"LUT_1D_SIZE 2\n0 0 0\nDOMAIN_MAX 2 2 2", "look.cube:3: DOMAIN_MAX must come before"},
        {"LUT_1D_SIZE 2\nDOMAIN_MIN 0 1 0\n0 0 0\n1 1 1", "DOMAIN_MIN must be less"},
        {"LUT_1D_INPUT_RANGE 1 1", "look.cube:1: an input range"},
    });
    for (const auto& [text, message] : cases) {
        const Result<ColorTable> table = readCube(text);
        ASSERT_FALSE(table) << text;
        EXPECT_NE(table.error().message.find(message), std::string::npos) << table.error().message;
    }
}

TEST(ColorTables, AStripIsReadInARowAColumnOrASquareAndEitherWayUp) {
    const ColorTable warm = ColorTable::of({.temperature = 0.5f, .contrast = 1.3f});
    const Image row = warm.toStrip(16);
    const Vec3 expected = warm.apply({0.2f, 0.4f, 0.8f}); // an entry of the strip
    for (const int columns : {16, 1, 4}) {
        for (const bool upwards : {false, true}) {
            Image image{{16 * columns, 256 / columns}};
            for (int i = 0; i < 4096; ++i) {
                const glm::ivec3 step{i % 16, i / 16 % 16, i / 256};
                image.at(step.b % columns * 16 + step.r, step.b / columns * 16 + (upwards ? 15 - step.g : step.g)) =
                    row.at(step.b * 16 + step.r, step.g);
            }
            EXPECT_TRUE(near(must(ColorTable::fromStrip(image, "a")).apply({0.2f, 0.4f, 0.8f}), expected, 1.f / 255));
        }
    }
    const Result<ColorTable> wrong = ColorTable::fromStrip(Image{{100, 30}}, "photo.png");
    ASSERT_FALSE(wrong);
    EXPECT_TRUE(wrong.error().message.starts_with("photo.png: it is 100x30"));
}

TEST(ColorTables, EachControlDoesWhatItSays) {
    const auto graded = [](const ColorControls& controls, Vec3 color) { return ColorTable::of(controls).apply(color); };
    EXPECT_TRUE(near(graded({}, probeColor), probeColor, 1e-4f));
    EXPECT_TRUE(near(graded({.saturation = 0}, {1, 0, 0}), Vec3{0.2126f}, 1e-4f));
    EXPECT_TRUE(near(graded({.lift = Vec3{0.1f}, .gain = Vec3{0.7f}}, {0, 0.5f, 1}), {0.1f, 0.4f, 0.7f}, 1e-4f));
    EXPECT_TRUE(near(graded({.gamma = {2, 1, 0.5f}}, Vec3{0.25f}), {0.5f, 0.25f, 0.0625f}, 1e-4f));
    const Vec3 steep = graded({.contrast = 1.5f}, {0.4375f, 0.5f, 1});
    EXPECT_NEAR((steep.g - steep.r) / 0.0625f, 1.5f, 0.05f);
    EXPECT_NEAR(steep.b, 1, 1e-4f);
    const Vec3 warmGrey = graded({.temperature = 1}, Vec3{0.5f});
    EXPECT_TRUE(warmGrey.r > 0.55f && warmGrey.b < 0.45f);
    EXPECT_LT(graded({.tint = 1}, Vec3{0.5f}).g, 0.49f);
}

} // namespace
} // namespace orrery::test
