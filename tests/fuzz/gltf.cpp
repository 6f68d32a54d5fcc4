// A .glb or a .gltf file. Beside it are a.bin and a.png.
#include "target.hpp"

#include <orrery/assets/gltf.hpp>

#include <array>
#include <bit>

namespace orrery::fuzz {
namespace {

/// Four corners at 0, four rotations at 48, two times at 112, six indices at 120, and joints at 128.
Bytes gltfBuffer() {
    Bytes bytes;
    ByteWriter writer{bytes};
    for (const int number : {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1})
        writer.fixed(std::bit_cast<std::uint32_t>(static_cast<float>(number)));
    writer.raw(Bytes{0, 1, 2, 2, 1, 3, 0, 0});
    writer.raw(Bytes(16, 0));
    return bytes;
}

constexpr std::string_view gltfWithEverything = R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0,2]}],
"extensionsRequired":["KHR_mesh_quantization"],
"nodes":[{"name":"body","mesh":0,"skin":0,"children":[1],"weights":[0.5]},
{"translation":[0,1,0],"rotation":[0,0,0,1],"scale":[1,2,1]},{"mesh":1,"matrix":[-1,0,0,0,0,1,0,0,0,0,1,0,1,2,3,1]}],
"meshes":[{"weights":[0],"primitives":[{"attributes":{"POSITION":0,"NORMAL":0,"TEXCOORD_0":0,"COLOR_0":1,"JOINTS_0":4,
"WEIGHTS_0":1},"indices":3,"material":0,"targets":[{"POSITION":5}]}]},
{"primitives":[{"attributes":{"POSITION":0},"mode":5},{"attributes":{"POSITION":5},"mode":6}]}],
"skins":[{"joints":[1],"inverseBindMatrices":6}],
"animations":[{"name":"wave","samplers":[{"input":2,"output":7},{"input":2,"output":2,"interpolation":"STEP"},
{"input":2,"output":8,"interpolation":"CUBICSPLINE"}],"channels":[{"sampler":0,"target":{"node":1,"path":"rotation"}},
{"sampler":1,"target":{"node":0,"path":"weights"}},{"sampler":2,"target":{"node":2,"path":"scale"}}]}],
"materials":[{"pbrMetallicRoughness":{"baseColorFactor":[1,1,1,1],"baseColorTexture":{"index":0},"metallicFactor":0},
"normalTexture":{"index":0,"scale":1},"emissiveFactor":[1,0,0],"alphaMode":"BLEND","extras":{"additive":true},
"extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":2}}}],
"textures":[{"source":0,"sampler":0}],"samplers":[{"magFilter":9728,"wrapS":33071,"wrapT":33071}],
"images":[{"uri":"a.png"},{"bufferView":1,"mimeType":"image/png"}],
"accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},
{"bufferView":0,"byteOffset":48,"componentType":5126,"count":4,"type":"VEC4"},
{"bufferView":0,"byteOffset":112,"componentType":5126,"count":2,"type":"SCALAR"},
{"bufferView":1,"componentType":5121,"count":6,"type":"SCALAR"},
{"bufferView":2,"componentType":5121,"count":4,"type":"VEC4","normalized":false},
{"componentType":5126,"count":4,"type":"VEC3","sparse":{"count":2,"indices":{"bufferView":1,"byteOffset":1,
"componentType":5121},"values":{"bufferView":0,"byteOffset":12}}},
{"bufferView":0,"byteOffset":48,"componentType":5126,"count":1,"type":"MAT4"},
{"bufferView":0,"byteOffset":80,"componentType":5126,"count":2,"type":"VEC4"},
{"bufferView":0,"componentType":5122,"normalized":true,"count":6,"type":"VEC3"}],
"bufferViews":[{"buffer":0,"byteLength":120},{"buffer":0,"byteOffset":120,"byteLength":6},
{"buffer":0,"byteOffset":128,"byteLength":16,"byteStride":4}],"buffers":[{"uri":"a.bin","byteLength":144}]})";

constexpr std::string_view gltfOfOneTriangle = R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],
"nodes":[{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
"accessors":[{"bufferView":0,"componentType":5120,"count":3,"type":"VEC3"}],"bufferViews":[{"buffer":0,"byteLength":9}],
"buffers":[{"uri":"data:application/octet-stream;base64,AAAAAQAAAAEA","byteLength":9}]})";

Result<Model> loadFuzzedGltf(ByteSpan file) {
    static const Bytes buffer = gltfBuffer();
    static const Bytes picture = encodePng(Image{{2, 2}});
    return loadGltf("a.glb", [&](const std::string& path) -> Result<Bytes> {
        if (path == "a.glb") return Bytes{file.begin(), file.end()};
        if (path.ends_with("a.bin")) return buffer;
        if (path.ends_with("a.png")) return picture;
        return fail("cannot read ", path);
    });
}

bool readGltf(ByteSpan input) {
    const Result<Model> model = loadFuzzedGltf(input);
    if (refusedByName(model, "a.glb")) return false;

    // These follow every number by which one part of a model names another.
    ORRERY_PROMISE(model->merged().triangles() == model->triangles());
    for (const Animation& animation : model->animations) {
        for (const Animation::Channel& channel : animation.channels) {
            ORRERY_PROMISE(channel.part < model->parts.size());
            std::array<float, 4> value{};
            channel.sample(animation.seconds() / 2, value);
        }
    }

    const Model again = taken(loadFuzzedGltf(encodeGlb(*model)));
    ORRERY_PROMISE(again.parts.size() == std::max<std::size_t>(model->parts.size(), 1));
    ORRERY_PROMISE(again.triangles() == model->triangles());
    ORRERY_PROMISE(again.images.size() == model->images.size() && again.animations.size() == model->animations.size());
    return true;
}

Seeds gltfSeeds() {
    Seeds seeds = projectFiles("games", ".glb", 4096);
    for (const std::string_view text : {gltfWithEverything, gltfOfOneTriangle}) {
        seeds.push_back(bytesOf(text));
        seeds.push_back(encodeGlb(taken(loadFuzzedGltf(asBytes(text)))));
    }
    return seeds;
}

const Registered gltfTarget{{"gltf", readGltf, gltfSeeds}};

} // namespace
} // namespace orrery::fuzz
