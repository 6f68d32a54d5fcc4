// Every value of a file that uses everything is replaced in turn, by values of other types and at the ends of ranges.
#include "gltf_file.hpp"

#include "../../src/assets/models/gltf_write.hpp"

namespace orrery::test {
namespace {

/// Of every value, and of every list and object.
void gatherPlaces(const Json& value, const Json::json_pointer& place, std::vector<Json::json_pointer>& places) {
    if (!place.empty()) places.push_back(place);
    if (!value.is_structured()) return;
    for (const auto& [key, member] : value.items()) gatherPlaces(member, place / key, places);
}

void expectIndicesInRange(const Model& model) {
    const auto check = [&](const Model::MapImages& images) {
        for (const auto& image : images.all) EXPECT_LE(image.value_or(0) + (image ? 1 : 0), model.images.size());
    };
    for (const Model::Surface& surface : model.surfaces) {
        check(surface.images());
        for (const Model::VariantMaterial& it : surface.variants) {
            check(it.images);
            EXPECT_LT(std::ranges::max(it.variants), model.variants.size());
        }
    }
}

TEST(GltfMutations, EachGivesAnErrorThatNamesTheFileOrAModelThatCanBePacked) {
    const Json strays = Json::parse(R"([null, true, "x", -1, 0, 1, 0.5, 99, 4294967296, 18446744073709551615, 3e38,
                                        -1e300, [], {}, [[]], ["a", null], [1e300, 0, 0], {"index": {}}])");
    const GltfFile whole = fileWithEverything();
    std::vector<Json::json_pointer> places;
    gatherPlaces(whole.json, Json::json_pointer{}, places);

    const std::size_t stride = fullCheck() ? 1 : 37; // a prime, so that the choices go through all the strays
    int loaded = 0;
    for (std::size_t choice = 0; choice < places.size() * strays.size(); choice += stride) {
        const Json::json_pointer& place = places[choice / strays.size()];
        GltfFile file = whole;
        file.json[place] = strays[choice % strays.size()];
        SCOPED_TRACE(concat(place.to_string(), " = ", file.json[place].dump()));
        const Result<Model> model = file.load();
        if (!model) {
            EXPECT_TRUE(model.error().message.starts_with("a.glb: "));
            continue;
        }
        ++loaded;
        expectIndicesInRange(*model);
        const Bytes packed = encodeGlbWithAllUvs(*model, {});
        EXPECT_EQ(jsonOfGlb(packed).dump().find("null"),
                  std::string::npos); // as a number that is not finite is written
        EXPECT_EQ(must(GltfFile::loadGlb(packed)).triangles(), model->triangles());
    }
    EXPECT_GT(loaded, 100);
}

} // namespace
} // namespace orrery::test
