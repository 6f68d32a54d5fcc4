// Compresses the maps of other people's models, and prints the figures that docs/textures.md gives.
#include "driver.hpp"

#include <orrery/assets/gltf.hpp>

#include <ctime>
#include <filesystem>
#include <iostream>
#include <set>

namespace orrery::test {
namespace {

std::string samplesFolder() {
    const char* folder = std::getenv("ORRERY_SAMPLES"); // NOLINT(concurrency-mt-unsafe): there is one thread
    return folder != nullptr ? folder : "";
}

/// The maps of every model in a folder, each as its first material uses it.
struct SampleMaps {
    explicit SampleMaps(const std::string& folder) {
        std::set<std::string> paths;
        for (const auto& entry : std::filesystem::recursive_directory_iterator{folder}) {
            if (entry.path().extension() == ".glb" || entry.path().extension() == ".gltf")
                paths.insert(entry.path().string());
        }
        for (const std::string& path : paths) assets.models.add(Id::of(path), must(loadGltf(path)));
        assets.compressTextures();
        for (const std::string& path : paths)
            add(std::filesystem::path{path}.stem().string(), *assets.models.find(Id::of(path)));
    }

    void add(const std::string& name, const Model& model) {
        std::set<std::uint32_t> seen;
        for (const Model::Surface& surface : model.surfaces) {
            const Model::MapImages images = surface.images();
            for (std::size_t i = 0; i < materialMapCount; ++i) {
                const std::optional<std::uint32_t> image = images.all[i];
                if (!image || !seen.insert(*image).second) continue;
                const auto map = static_cast<MaterialMap>(i);
                const bool isColor = map == MaterialMap::color || map == MaterialMap::emissive;
                maps.push_back({concat(name, " ", *image), {&model.images[*image], !isColor}});
            }
        }
    }

    Assets assets;
    std::vector<std::pair<std::string, detail::TextureSource>> maps;
};

/// Where the texture has only two channels, its source is the unit normals.
double decodedPsnr(const Image& image, const Image& decoded) {
    const auto hasBlue = [](const Image& it) {
        return std::any_of(it.pixels().begin(), it.pixels().end(), [](Pixel pixel) { return pixel.b > 0; });
    };
    return hasBlue(image) && !hasBlue(decoded) ? psnr(blocks::normalized(image, nullptr), decoded, 2)
                                               : psnr(image, decoded);
}

/// Returns the fraction of the memory that the maps take, and checks each as the driver decodes it.
double compressAll(const SampleMaps& samples, TextureFamily family) {
    const Driver driver;
    double plainBytes = 0;
    double bytes = 0;
    std::clock_t taken = 0;
    std::vector<double> decibels;
    for (const auto& [name, source] : samples.maps) {
        const std::clock_t start = std::clock();
        const auto texture = samples.assets.textureCompressor()->encode(samples.assets, source, deviceOf(family));
        taken += std::clock() - start;
        const double plain = static_cast<double>(source.image->pixels().size_bytes()) * 4 / 3;
        plainBytes += plain;
        if (!texture) {
            bytes += plain;
            continue;
        }
        for (const Bytes& level : texture->levels) bytes += static_cast<double>(level.size());
        decibels.push_back(decodedPsnr(*source.image, driver.decode(*texture)));
        EXPECT_GT(decibels.back(), 30) << name << " in " << nameOf(family);
    }
    std::sort(decibels.begin(), decibels.end());
    std::cout << nameOf(family) << ": " << decibels.size() << " of " << samples.maps.size() << " maps, "
              << bytes / mebibyte << " of " << plainBytes / mebibyte << " MiB, least " << decibels.at(0)
              << " dB, median " << decibels.at(decibels.size() / 2) << " dB, " << taken * 1000 / CLOCKS_PER_SEC
              << " ms\n";
    return bytes / plainBytes;
}

TEST(TextureSamples, TheMapsOfTheKhronosModelsTakeAQuarterOfTheMemory) {
    const std::string folder = samplesFolder();
    if (folder.empty()) GTEST_SKIP() << "ORRERY_SAMPLES names no folder of sample files";
    if (!fullCheck()) GTEST_SKIP() << "it decodes 26 million texels for each family, so it is for the full check";
    const SampleMaps samples{concat(folder, "/khronos")};
    EXPECT_LE(compressAll(samples, TextureFamily::bptc), 0.25);
    EXPECT_LE(compressAll(samples, TextureFamily::astc), 0.25);
    EXPECT_LE(compressAll(samples, TextureFamily::s3tc), 0.25);
    compressAll(samples, TextureFamily::etc2);
}

TEST(TextureSamples, KitsOfModelsKeepTheirColoursAndPixelArtIsLeftAlone) {
    const std::string folder = samplesFolder();
    if (folder.empty()) GTEST_SKIP() << "ORRERY_SAMPLES names no folder of sample files";
    const Driver driver;
    const auto greatestErrorOf = [&](const char* file, TextureFamily family) {
        Assets assets;
        assets.images.add("image", must(decodeImage(must(readFile(concat(folder, "/", file))), file)));
        assets.compressTextures();
        const Image& image = *assets.images.find("image");
        const auto texture = assets.textureCompressor()->encode(assets, {&image}, deviceOf(family));
        return texture ? greatestError(image, driver.decode(*texture)) : 0;
    };
    for (const TextureFamily family : everyFamily) {
        EXPECT_LE(greatestErrorOf("models/kenney-truck/Textures/colormap.png", family), 2) << nameOf(family);
        EXPECT_LE(greatestErrorOf("models/kaykit-lander/spacebits_texture.png", family), 2) << nameOf(family);
        EXPECT_EQ(greatestErrorOf("maps/outside/buch-outdoor.png", family), 0) << nameOf(family);
    }
}

} // namespace
} // namespace orrery::test
