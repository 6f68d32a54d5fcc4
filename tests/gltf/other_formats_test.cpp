// The materials of MTL, FBX and Collada. The expected placements are those that Blender 3.4 exports to glTF for the
// material that it writes to MTL or FBX with these numbers.
#include "gltf_file.hpp"

#include "../../src/import/models/fbx_wraps.hpp"
#include "../import/models/models.hpp"

namespace orrery::test {
namespace {

constexpr Pixel flatNormal{128, 128, 255};

/// Where a map is sampled at the vertex with that position, by the formula of KHR_texture_transform.
Vec3 sampledAt(const Model& model, MaterialMap map, Vec3 position) {
    const Model::Surface& surface = model.surfaces.at(0);
    const TexturePlacement& it = surface.material.placements[map];
    for (std::size_t i = 0; i < surface.mesh.vertices.size(); ++i) {
        if (surface.mesh.vertices[i].position != position) continue;
        const Vec2 uv = (it.secondUvs ? surface.mesh.secondUvs.at(i) : surface.mesh.vertices[i].uv) * it.scale;
        const float c = std::cos(it.rotation);
        const float s = std::sin(it.rotation);
        return {Vec2{c * uv.x + s * uv.y, c * uv.y - s * uv.x} + it.offset, 0};
    }
    return Vec3{NAN};
}

std::pair<Wrap, Wrap> wrapsOf(const Model& model, MaterialMap map) {
    const Material& it = model.surfaces.at(0).material;
    return {it.placements[map].wrapU.value_or(it.wrap), it.placements[map].wrapV.value_or(it.wrap)};
}

class OtherFormats : public Models {
protected:
    OtherFormats() {
        write("c.png", png({1, 1}, {10, 20, 30}));
        write("n.png", png({1, 1}, flatNormal));
        write("grey.png", png({2, 2}, {64, 64, 64}));
    }

    /// Its vertices' coordinates are their x and y.
    const Model& withMtl(std::string_view statements, std::string_view heading = "") {
        write("a.mtl", concat(heading, "newmtl a\n", statements));
        return model(concat("m", ++models_, ".obj"), "mtllib a.mtl\n" + square + "usemtl a\nf 1/1 2/2 3/3\n");
    }

    /// `links` has a texture's file, the property that it is for, and its own properties.
    const Model& withFbx(std::string_view creator, std::string_view properties,
                         std::initializer_list<std::array<const char*, 3>> links) {
        const auto layer = [](const char* element, int number, const char* name, const char* key, const char* numbers) {
            return concat(element, ": ", number, " {\nName: \"", name,
                          "\"\nMappingInformationType: \"ByPolygonVertex\"\n", "ReferenceInformationType: \"Direct\"\n",
                          key, ": *", std::ranges::count(std::string_view{numbers}, ',') + 1, " {\na: ", numbers,
                          "\n}\n}\nLayer: ", number, " {\nLayerElement: {\nType: \"", element,
                          "\"\nTypedIndex: ", number, "\n}\n}\n");
        };
        std::string objects = concat(
            "Geometry: 1, \"Geometry::\", \"Mesh\" {\nVertices: *9 {\na: 0,0,0,1,0,0,1,1,0\n}\n",
            "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n", layer("LayerElementUV", 0, "main", "UV", "0,0,1,0,1,1"),
            layer("LayerElementUV", 1, "baked", "UV", "0.5,0.25,0.5,0.25,0.5,0.25"),
            layer("LayerElementNormal", 0, "", "Normals", "0,0,1,0,0,1,0,0,1"),
            layer("LayerElementTangent", 0, "", "Tangents", "0,2,0,0,2,0,0,2,0"),
            layer("LayerElementBinormal", 0, "", "Binormals", "1,0,0,1,0,0,1,0,0"),
            "LayerElementMaterial: 0 {\nMappingInformationType: \"AllSame\"\nReferenceInformationType: "
            "\"IndexToDirect\"\n",
            "Materials: *1 {\na: 0\n}\n}\nLayer: 0 {\nLayerElement: {\nType: \"LayerElementMaterial\"\nTypedIndex: "
            "0\n}\n}\n}\n",
            "Model: 2, \"Model::it\", \"Mesh\" {\n}\nMaterial: 3, \"Material::paint, red\", \"\" {\nProperties70: {\n",
            properties, "\n}\n}\n");
        std::string connections = "C: \"OO\",2,0\nC: \"OO\",1,2\nC: \"OO\",3,2\n";
        int number = 10;
        for (const auto& [file, use, own] : links) {
            objects += concat("Texture: ", ++number, ", \"Texture::t\", \"\" {\nRelativeFilename: \"", file,
                              "\"\nProperties70: {\n", own, "\n}\n}\n");
            connections += concat("C: \"OP\",", number, ",3, \"", use, "\"\n");
        }
        return model(concat("m", ++models_, ".fbx"),
                     concat("; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\nCreator: \"", creator,
                            "\"\n}\nObjects: {\n", objects, "}\nConnections: {\n", connections, "}\n"));
    }

private:
    int models_ = 0;
};

TEST_F(OtherFormats, EachMtlMapHasItsOwnPlacementWithVTurnedOver) {
    const Model& it = withMtl("map_Kd -o 0.25 0.125 -s 2 3 -clamp on c.png\nbump -bm 0.5 -o 0.5 0.75 -s 4 5 n.png\n");
    const Material& material = it.surfaces.at(0).material;
    EXPECT_EQ(material.placements[MaterialMap::color].offset, Vec2(0.25f, -2.125f));
    EXPECT_EQ(material.placements[MaterialMap::normal].offset, Vec2(0.5f, -4.75f));
    EXPECT_TRUE(near(sampledAt(it, MaterialMap::normal, {1, 1, 0}), {4.5f, 1 - 5.75f, 0}));
    EXPECT_EQ(wrapsOf(it, MaterialMap::color), std::pair(Wrap::clamp, Wrap::clamp));
    EXPECT_EQ(wrapsOf(it, MaterialMap::normal), std::pair(Wrap::repeat, Wrap::repeat));
    EXPECT_EQ(material.normalScale, 0.5f);
    EXPECT_EQ(material.shading, Shading::blinnPhong);
    EXPECT_EQ(warnings, "");
}

TEST_F(OtherFormats, APlacementThatAllMapsShareGoesIntoTheVertices) {
    const Model& it = withMtl("map_Kd -s 2 3 c.png\nnorm -s 2 3 n.png\n");
    EXPECT_EQ(it.surfaces.at(0).material.placements, PerMaterialMap<TexturePlacement>{});
    EXPECT_TRUE(near(sampledAt(it, MaterialMap::normal, {1, 1, 0}), {2, -2, 0}));
}

TEST_F(OtherFormats, MtlsPhysicalNumbersGiveLayers) {
    constexpr const char* numbers = "Ks 0.25 0.25 0.25\nNi 1.33\nPr 0.3\nPm 0.25\nPs 0.4\nPc 0.8\nPcr 0.1\naniso 0.6\n"
                                    "anisor 0.25\nTf 0.5 0.5 0.5\n";
    const Material glass = withMtl(numbers, "# Blender 3.4.1 MTL File\n").surfaces.at(0).material;
    EXPECT_EQ(glass.shading, Shading::physical);
    EXPECT_TRUE(near({glass.metallic, glass.roughness, glass.ior}, {0.25f, 0.3f, 1.33f}));
    EXPECT_TRUE(near({glass.clearcoat.strength, glass.clearcoat.roughness, glass.sheen.color.g}, {0.8f, 0.1f, 0.4f}));
    EXPECT_TRUE(near({glass.anisotropy.strength, glass.anisotropy.rotation, glass.transmission.strength},
                     {0.6f, pi / 2, 0.5f}));

    const Material solid = withMtl(numbers).surfaces.at(0).material; // other programs write Tf for every material
    EXPECT_EQ(solid.transmission.strength, 0);
    EXPECT_EQ(solid.dielectric.color, white * 0.5f);
    EXPECT_EQ(withMtl("Pr 1\nNi 2\n").surfaces.at(0).material.ior, 2);
}

TEST_F(OtherFormats, MtlsMapsOfOneNumberTakeTheirChannelAndRange) {
    const Model& it = withMtl("Pr 0.1\nmap_Pr -imfchan b -mm 0.2 2 c.png\nmap_Pm grey.png\nmap_Ka grey.png\n");
    const Model::Surface& surface = it.surfaces.at(0);
    EXPECT_EQ(pixelOf(it, surface.images(), MaterialMap::metalRough), (Pixel{255, 51 + 60, 64}));
    EXPECT_EQ(Vec2(surface.material.metallic, surface.material.roughness), Vec2(1));
    EXPECT_EQ(pixelOf(it, surface.images(), MaterialMap::occlusion).r, 64);

    const Model& ofBlender = withMtl("map_Ns grey.png\nmap_refl c.png\n", "# Blender MTL File\n");
    EXPECT_EQ(pixelOf(ofBlender, ofBlender.surfaces.at(0).images(), MaterialMap::metalRough), (Pixel{255, 64, 20}));
    EXPECT_FALSE(withMtl("map_Ka c.png\n").surfaces.at(0).images()[MaterialMap::occlusion]);
    EXPECT_TRUE(contains(warnings, "left out: ambient maps"));
}

TEST_F(OtherFormats, MtlNumbersOutOfRangeLeaveAModelThatLoads) {
    const Material it =
        withMtl("Pr 1e999\nPm -4\naniso 1\nanisor 1e999\nNi 1e999\nmap_Kd -s 1e999 1 -mm 0 1e999 c.png\n"
                "norm -bm 1e999 -o 1e38 1e38 n.png\n")
            .surfaces.at(0)
            .material;
    EXPECT_EQ(Vec2(it.metallic, it.roughness), Vec2(0, 1));
    EXPECT_TRUE(contains(warnings, "left out: a texture's placement that is out of range"));
    EXPECT_EQ(std::ranges::count(warnings, '\n'), 1);
}

TEST_F(OtherFormats, BlendersFbxStatesTheInverseOfItsScaleAndRotation) {
    const Model& it = withFbx("Blender (stable FBX IO) - 3.4.1", R"(P: "ReflectionFactor", "Number", "", "A",0.25)",
                              {{"c.png", "DiffuseColor", R"(P: "Translation", "Vector", "", "A",0.25,0.125,0
                                    P: "Rotation", "Vector", "", "A",0,0,-0.5
                                    P: "Scaling", "Vector", "", "A",0.5,0.33333333,1)"},
                               {"grey.png", "ShininessExponent", ""}});
    const Material& material = it.surfaces.at(0).material;
    const TexturePlacement& placement = material.placements[MaterialMap::color];
    EXPECT_TRUE(near({placement.offset, placement.rotation}, {-1.1882766f, -1.7577477f, 0.5f}));
    EXPECT_TRUE(near({placement.scale, material.metallic}, {2, 3, 0.25f}));
    EXPECT_EQ(pixelOf(it, it.surfaces[0].images(), MaterialMap::metalRough).g, 64);
    EXPECT_EQ(warnings, "");
}

TEST_F(OtherFormats, AnFbxMapHasItsTilingWrapsUvSetAndTangents) {
    const Model& it = withFbx("FBX SDK", "",
                              {{"c.png", "DiffuseColor", R"(P: "Scaling", "Vector", "", "A",2,3,1
                                    P: "WrapModeV", "enum", "", "",1)"},
                               {"n.png", "NormalMap", R"(P: "Rotation", "Vector", "", "A",0,0,180)"},
                               {"grey.png", "Maya|TEX_ao_map", R"(P: "UVSet", "KString", "", "", "baked")"}});
    EXPECT_TRUE(near(sampledAt(it, MaterialMap::color, {1, 1, 0}), {2, -2, 0}));
    EXPECT_TRUE(near(sampledAt(it, MaterialMap::normal, {1, 1, 0}), {0, 1, 0}));
    EXPECT_TRUE(near(sampledAt(it, MaterialMap::occlusion, {1, 1, 0}), {0.5f, 0.75f, 0}));
    EXPECT_EQ(wrapsOf(it, MaterialMap::color), std::pair(Wrap::repeat, Wrap::clamp));
    EXPECT_EQ(wrapsOf(it, MaterialMap::normal), std::pair(Wrap::repeat, Wrap::repeat));
    EXPECT_EQ(it.surfaces[0].mesh.tangents.at(0), Vec4(0, 1, 0, -1));
    EXPECT_EQ(warnings, "");
}

/// The values are a number of 64 bits for one that starts with "#", of 32 for "1", and otherwise strings.
void addFbxRecord(Bytes& file, bool isWide, std::string_view name, std::initializer_list<std::string_view> values,
                  const std::function<void()>& addChildren = {}) {
    Bytes list;
    ByteWriter writer{list};
    for (const std::string_view value : values) {
        if (value.starts_with('#')) {
            writer.raw(asBytes("L"));
            writer.fixed(std::uint64_t{value.size()});
        } else {
            writer.raw(asBytes(value == "1" ? "I" : "S"));
            writer.fixed(static_cast<std::uint32_t>(value.size()));
            if (value != "1") writer.raw(asBytes(value));
        }
    }
    const std::size_t start = file.size();
    const std::size_t width = isWide ? 8 : 4;
    file.resize(start + 3 * width);
    file.push_back(static_cast<std::uint8_t>(name.size()));
    ByteWriter{file}.raw(asBytes(name));
    ByteWriter{file}.raw(list);
    if (addChildren) {
        addChildren();
        file.resize(file.size() + 3 * width + 1);
    }
    const std::array sizes{file.size(), values.size(), list.size()};
    for (std::size_t i = 0; i < 3 * width; ++i)
        file[start + i] = static_cast<std::uint8_t>(std::uint64_t{sizes[i / width]} >> (8 * (i % width)));
}

TEST(FbxWraps, AreFoundInBothWidthsOfBinaryFileAndDamageDoesNoHarm) {
    using namespace std::string_view_literals;
    for (const bool isWide : {false, true}) {
        Bytes file;
        ByteWriter{file}.raw(asBytes("Kaydara FBX Binary  \0\x1a\0"sv));
        ByteWriter{file}.fixed(std::uint32_t{isWide ? 7500u : 7400u});
        addFbxRecord(file, isWide, "Objects", {}, [&] {
            addFbxRecord(file, isWide, "Material", {"#", "paint\0\1Material"sv, ""});
            addFbxRecord(file, isWide, "Texture", {"##", "t", ""}, [&] {
                addFbxRecord(file, isWide, "RelativeFilename", {"c.png"});
                addFbxRecord(file, isWide, "Properties70", {},
                             [&] { addFbxRecord(file, isWide, "P", {"WrapModeU", "enum", "", "", "1"}); });
            });
            addFbxRecord(file, isWide, "Video", {"###", "v", ""},
                         [&] { addFbxRecord(file, isWide, "RelativeFilename", {"other.png"}); });
        });
        addFbxRecord(file, isWide, "Connections", {},
                     [&] { addFbxRecord(file, isWide, "C", {"OP", "##", "#", "DiffuseColor"}); });
        EXPECT_EQ(readFbxWraps(file), (FbxWraps{{{"paint", "c.png"}, {Wrap::clamp, Wrap::repeat}}}));
        for (std::size_t at = 0; at < file.size(); ++at) {
            Bytes damaged = file;
            damaged[at] ^= 0xff;
            EXPECT_LE(readFbxWraps(damaged).size() + readFbxWraps(ByteSpan{file}.first(at)).size(), 2);
        }
    }
}

TEST_F(OtherFormats, AColladaMapHasItsSamplersWrapsItsTilingAndItsSetOfCoordinates) {
    const auto image = [](const char* name, const char* wraps) {
        return concat("<newparam sid='", name, "-surface'><surface type='2D'><init_from>", name,
                      "</init_from></surface></newparam><newparam sid='", name, "-sampler'><sampler2D><source>", name,
                      "-surface</source>", wraps, "</sampler2D></newparam>");
    };
    const auto uvs = [](const char* name, const char* numbers) {
        return concat(
            "<source id='", name, "'><float_array id='", name, "a' count='6'>", numbers,
            "</float_array><technique_common><accessor source='#", name, "a' count='3' stride='2'>",
            "<param name='S' type='float'/><param name='T' type='float'/></accessor></technique_common></source>");
    };
    std::string file = collada(
        concat(
            "<library_images><image id='c'><init_from>c.png</init_from></image><image id='grey'><init_from>grey.png"
            "</init_from></image></library_images><library_effects><effect id='e'><profile_COMMON>",
            image("c", "<wrap_s>MIRROR</wrap_s><wrap_t>CLAMP</wrap_t>"), image("grey", ""),
            "<technique sid='t'><phong><ambient><texture texture='grey-sampler' texcoord='B'/></ambient>"
            "<diffuse><texture texture='c-sampler' texcoord='A'><extra><technique profile='MAYA'><repeatU>2</repeatU>"
            "<offsetV>0.25</offsetV></technique></extra></texture></diffuse></phong></technique></profile_COMMON>"
            "</effect></library_effects><library_materials><material id='m'><instance_effect url='#e'/></material>"
            "</library_materials>"),
        "<node><instance_geometry url='#g'><bind_material><technique_common><instance_material symbol='m' target='#m'>"
        "<bind_vertex_input semantic='A' input_semantic='TEXCOORD' input_set='1'/>"
        "<bind_vertex_input semantic='B' input_semantic='TEXCOORD' input_set='2'/>"
        "</instance_material></technique_common></bind_material></instance_geometry></node>");
    file = replaced(file, "<vertices", uvs("a", "0 0 1 0 0 1") + uvs("b", "0.5 0.25 0.5 0.25 0.5 0.25") + "<vertices");
    file = replaced(file, "<triangles", "<triangles material='m'");
    file = replaced(file, "<p>",
                    "<input semantic='TEXCOORD' source='#a' offset='0' set='1'/>"
                    "<input semantic='TEXCOORD' source='#b' offset='0' set='2'/><p>");
    const Model& it = model("a.dae", file);
    EXPECT_TRUE(near(sampledAt(it, MaterialMap::color, {1, 0, 0}), {2, 0.75f, 0}));
    EXPECT_TRUE(near(sampledAt(it, MaterialMap::occlusion, {1, 0, 0}), {0.5f, 0.75f, 0}));
    EXPECT_EQ(wrapsOf(it, MaterialMap::color), std::pair(Wrap::mirror, Wrap::clamp));
    EXPECT_EQ(wrapsOf(it, MaterialMap::occlusion), std::pair(Wrap::repeat, Wrap::repeat));
    EXPECT_EQ(warnings, "");
}

TEST_F(OtherFormats, PointsAndLinesAreUnlitSurfaces) {
    const auto expectStrokes = [](const Model::Surface& it, Mesh::Topology topology, const std::vector<Vec3>& points) {
        EXPECT_EQ(it.mesh.topology, topology);
        EXPECT_EQ(it.material.shading, Shading::unlit);
        ASSERT_EQ(it.mesh.indices.size(), points.size());
        for (std::size_t i = 0; i < points.size(); ++i)
            EXPECT_EQ(it.mesh.vertices[it.mesh.indices[i]].position, points[i]);
    };
    const Vec3 a{0, 0, 0};
    const Vec3 b{1, 0, 0};
    const Vec3 c{0, 1, 0};
    const Model& obj = model("a.obj", square + "l 1/1 2/2 -1\np 2 4\nf 1 2 3\n");
    expectStrokes(obj.surfaces.at(0), Mesh::Topology::lines, {a, b, b, c});
    expectStrokes(obj.surfaces.at(1), Mesh::Topology::points, {b, c});
    EXPECT_EQ(obj.triangles(), 1);
    EXPECT_EQ(model("b.obj", square + "l 1 9\nf 1 2 3\n").surfaces.size(), 1);
    EXPECT_TRUE(contains(warnings, "left out: points or lines with a vertex that is not there"));

    const std::string triangle = collada("", "<node><instance_geometry url='#g'/></node>");
    const std::string lines = replaced(replaced(replaced(triangle, "<triangles", "<lines"), "</triangles", "</lines"),
                                       "0 1 2</p>", "2 1</p>");
    expectStrokes(model("c.dae", lines).surfaces.at(0), Mesh::Topology::lines, {c, b});
    const std::string cloud =
        replaced(plyHeader("ascii"), "element face 1\nproperty list uchar uchar vertex_indices\n", "");
    expectStrokes(model("d.ply", cloud + "0 0 0\n1 0 0\n0 1 0\n").surfaces.at(0), Mesh::Topology::points, {a, b, c});
}

} // namespace
} // namespace orrery::test
