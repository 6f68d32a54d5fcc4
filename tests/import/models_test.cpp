#include "folder.hpp"

#include <orrery/assets/gltf.hpp>
#include <orrery/assets/mesh_builder.hpp>

#include <algorithm>
#include <bit>
#include <set>

namespace orrery::test {
namespace {

const std::string square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvn 0 0 1\n";

class Models : public AssetFolder {
protected:
    const Model& model(const std::string& name, std::string_view contents) {
        return load(assets.models, name, contents);
    }

    /// The colour of the texture that a material finds by this reference.
    std::optional<Pixel> textureBy(const std::string& reference) {
        write("ship/ship.mtl", "newmtl hull\nmap_Kd " + reference + "\n");
        const Model& ship = model("ship/ship.obj", "mtllib ship.mtl\n" + square + "usemtl hull\nf 1/1 2/2 3/3\n");
        return ship.images.empty() ? std::nullopt : std::optional{ship.images[0].at(0, 0)};
    }
};

/// With an animation's keys in the place of its rest pose.
Box boundsAt(Model model, std::size_t animation, float seconds) {
    using Target = Animation::Channel::Target;
    for (const Animation::Channel& channel : model.animations.at(animation).channels) {
        Model::Part& part = model.parts[channel.part];
        std::array<float, 4> v{};
        channel.sample(seconds, channel.target == Target::weights ? std::span{part.weights} : std::span<float>{v});
        if (channel.target == Target::position) part.transform.position = {v[0], v[1], v[2]};
        if (channel.target == Target::rotation) part.transform.rotation = Quat{v[3], v[0], v[1], v[2]};
        if (channel.target == Target::scale) part.transform.scale = {v[0], v[1], v[2]};
    }
    return model.bounds();
}

testing::AssertionResult spans(const Box& box, Vec3 min, Vec3 max) {
    const testing::AssertionResult low = near(box.min, min, 1e-3f);
    return low ? near(box.max, max, 1e-3f) : low;
}

TEST_F(Models, AnObjFileMixesEveryFormOfFace) {
    const Model& mixed = model("a.obj", square + "f 1 2 3\nf 1/1 2/2 3/3\nf 1//1 2//1 3//1\n\t f 1/1/1 2/2/1 3/3/1\n"
                                                 "f -4 -3 -2 -1 # a quad\nl 1 2\np 1\nf 1 2\\\n 3");
    EXPECT_EQ(mixed.triangles(), 7);
    EXPECT_TRUE(spans(mixed.bounds(), {0, 0, 0}, {1, 1, 0}));
    for (const Vertex& vertex : mixed.merged().vertices) EXPECT_TRUE(near(vertex.normal, {0, 0, 1}));
}

TEST_F(Models, WithNoNormalsAGentleEdgeIsSmoothAndASharpOneStaysSharp) {
    // A roof of two quads, with its ridge along z. PLY shares the ridge's vertices, and OBJ does not.
    const auto ridgeNormals = [&](const std::string& name, const std::string& file) {
        std::vector<Vec3> normals;
        for (const Vertex& vertex : model(name, file).merged().vertices) {
            if (vertex.position.x == 0) normals.push_back(vertex.normal);
        }
        return normals;
    };
    for (const float height : {0.25f, 1.f}) {
        const auto points = [&](const char* v) {
            return concat(v, "-1 0 0\n", v, "-1 0 1\n", v, "0 ", height, " 1\n", v, "0 ", height, " 0\n", v, "1 0 1\n",
                          v, "1 0 0\n");
        };
        const std::string ply =
            "ply\nformat ascii 1.0\nelement vertex 6\nproperty float x\nproperty float y\n"
            "property float z\nelement face 2\nproperty list uchar int vertex_indices\nend_header\n";
        for (const std::vector<Vec3>& normals : {ridgeNormals("a.obj", points("v ") + "f 1 2 3 4\nf 4 3 5 6\n"),
                                                 ridgeNormals("a.ply", ply + points("") + "4 0 1 2 3\n4 3 2 4 5\n")}) {
            EXPECT_EQ(normals.size(), height < 1 ? 2 : 4);
            for (const Vec3 normal : normals)
                EXPECT_TRUE(near(glm::abs(normal), height < 1 ? up : glm::normalize(Vec3{1, 1, 0})));
        }
    }
}

TEST_F(Models, AnObjFileMayComeFromAnyEditor) {
    std::string wide = "\xff\xfe";
    for (const char letter : square + "f 1 2 3 4\r\n") wide += {letter, '\0'};
    EXPECT_EQ(model("wide.OBJ", wide).triangles(), 2);
    EXPECT_EQ(model("marked.obj", "\xef\xbb\xbf" + square + "f 1 2 3 4").triangles(), 2);
}

TEST_F(Models, MaterialsMayBeNoneManyOrUnused) {
    std::string library = "newmtl unused\nKd 0 1 0\nmap_Kd gone.png\n";
    std::string faces = "f 1 2 3 4\n";
    for (int i = 1; i <= 40; ++i) {
        library += concat("newmtl shade ", i, "\n\tKd ", i / 64.0, " 0 0\n");
        faces += concat("usemtl shade ", i, "\nf 1 2 3 4\n");
    }
    write("My Colours.MTL", library);
    const Model& many = model("a.obj", "mtllib my colours.mtl\n" + square + faces);
    EXPECT_EQ(many.triangles(), 82);
    std::set<float> reds;
    for (const Model::Surface& surface : many.surfaces) {
        if (surface.material.color.g == 0) reds.insert(surface.material.color.r * 64);
    }
    EXPECT_EQ(reds.size(), 40);
    EXPECT_EQ(*reds.rbegin(), 40);
    EXPECT_EQ(warnings, "");
    EXPECT_EQ(converted.sources, (std::vector<std::string>{"a.obj", "My Colours.MTL"}));

    EXPECT_EQ(model("b.obj", "mtllib lost.mtl\n" + square + "usemtl red\nf 1 2 3\n").triangles(), 1);
    EXPECT_TRUE(contains(warnings, "lost.mtl is missing"));
}

TEST_F(Models, TexturesAreFoundHoweverTheyAreNamed) {
    write("ship/Maps/Côte 金.png", png({1, 1}));
    write("ship/Корпус.png", png({1, 1}));
    write("Textures/deck.png", png({1, 1}));
    for (const char* reference :
         {"Maps/Côte 金.png", R"(maps\CÔTE 金.PNG)", "./Maps/Co\u0302te 金.png", "Maps/C%C3%B4te%20%E9%87%91.png",
          R"(C:\Users\Ann\ship\Maps\Côte 金.png)", "/home/ann/КОРПУС.png", "\"Корпус.png\"", "Корпус.psd", "deck.png",
          R"(..\textures\deck.png)", "-s 1 1 1 deck.png"}) {
        EXPECT_EQ(textureBy(reference), redPixel) << reference;
        EXPECT_EQ(warnings, "") << reference;
    }
    write("ship/café.png", png({1, 1}, bluePixel));
    EXPECT_EQ(textureBy("caf\xe9.png"), bluePixel); // Windows-1252
}

TEST_F(Models, TheFoldersOwnTextureWinsOverTheOneOnTheAuthorsDisk) {
    const std::string elsewhere = scratch.write("hull.png", png({1, 1}, bluePixel));
    EXPECT_EQ(textureBy(elsewhere), bluePixel);
    EXPECT_EQ(converted.files.size(), 1); // which holds the image
    write("ship/hull.png", png({1, 1}));
    EXPECT_EQ(textureBy(elsewhere), redPixel);
    EXPECT_EQ(converted.files.at(0).name, "ship/hull.png");
}

TEST_F(Models, AMissingOrDamagedTextureIsAWarningThatNamesIt) {
    EXPECT_EQ(textureBy("rust.png"), std::nullopt);
    EXPECT_TRUE(contains(warnings, "ship.obj: the texture rust.png is missing"));
    write("ship/rust.png", "rubbish");
    EXPECT_EQ(textureBy("rust.png"), std::nullopt);
    EXPECT_TRUE(contains(warnings, "rust.png: not a PNG"));
}

TEST_F(Models, AnOpacityMapCutsHolesAndTheImageIsTheRightWayUp) {
    Image opacity{{2, 1}, {255, 255, 255}};
    opacity.at(1, 0) = {};
    write("holes.png", asText(encodePng(opacity)));
    write("leaf.png", png({4, 2}));
    write("a.mtl", "newmtl leaf\nKd 0 0 0\nmap_Kd leaf.png\nmap_d holes.png\n");
    const Model& leaf = model("a.obj", "mtllib a.mtl\n" + square + "usemtl leaf\nf 1/1 2/2 3/3\n");
    EXPECT_EQ(leaf.surfaces.at(0).material.blend, Blend::mask);
    EXPECT_EQ(leaf.surfaces[0].material.color, white);
    EXPECT_EQ(leaf.images.at(0).at(1, 1), redPixel);
    EXPECT_EQ(leaf.images[0].at(2, 1).a, 0);
    for (const Vertex& vertex : leaf.merged().vertices) EXPECT_EQ(vertex.uv.y, 1 - vertex.position.y);
}

std::string collada(std::string_view libraries, std::string_view nodes, std::string_view asset = "") {
    return concat(
        R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1"><asset>)",
        asset, R"(</asset>
<library_geometries><geometry id="g"><mesh>
  <source id="p"><float_array id="pa" count="9">0 0 0  1 0 0  0 1 0</float_array><technique_common>
    <accessor source="#pa" count="3" stride="3">
      <param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>
    </accessor></technique_common></source>
  <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
  <triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>)",
        libraries, R"(<library_visual_scenes><visual_scene id="s">)", nodes,
        R"(</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)");
}

TEST_F(Models, ThreeLevelsOfNodesShowOneMeshTwice) {
    const Model& nested = model("a.dae", collada("", R"(
<node id="a"><translate>10 0 0</translate>
  <node id="b"><rotate>0 0 1 90</rotate><instance_geometry url="#g"/>
    <node id="c"><translate>2 0 0</translate><scale>3 3 3</scale><instance_geometry url="#g"/></node>
</node></node>)"));
    EXPECT_EQ(nested.triangles(), 2);
    EXPECT_EQ(nested.surfaces.size(), 1);
    EXPECT_TRUE(spans(nested.bounds(), {7, 0, 0}, {10, 5, 0}));
}

TEST_F(Models, ShearedAndMirroredNodesKeepTheirShape) {
    const auto boundsUnder = [&](std::string_view matrix) {
        const std::string node =
            concat("<node><matrix>", matrix, R"( 0 0 0 1</matrix><instance_geometry url="#g"/></node>)");
        return model("a.dae", collada("", node)).bounds();
    };
    EXPECT_TRUE(spans(boundsUnder("1 3 0 0  0 2 0 0  1 -1 1 0"), {0, 0, -1}, {3, 2, 1}));
    EXPECT_TRUE(spans(boundsUnder("1 0 0 0  0 -2 0 0  0 0 1 0"), {0, -2, 0}, {1, 0, 0}));
}

std::string source(std::string_view id, int count, int stride, std::string_view type, std::string_view values) {
    const std::string_view array = type == "name" ? "Name_array" : "float_array";
    return concat("<source id='", id, "'><", array, " id='", id, "a' count='", count * stride, "'>", values, "</",
                  array, "><technique_common><accessor source='#", id, "a' count='", count, "' stride='", stride,
                  "'><param name='X' type='", type, "'/></accessor></technique_common></source>");
}

TEST_F(Models, ASkinnedMeshUnderARotatedRootStandsAndMoves) {
    // The third corner follows the bone, and the others follow nothing.
    const std::string libraries =
        concat("<library_controllers><controller id='skin'><skin source='#g'>", source("j", 1, 1, "name", "bone"),
               source("m", 1, 16, "float4x4", "1 0 0 0 0 1 0 -1 0 0 1 0 0 0 0 1"), source("w", 1, 1, "float", "1"),
               "<joints><input semantic='JOINT' source='#j'/><input semantic='INV_BIND_MATRIX' source='#m'/></joints>"
               "<vertex_weights count='3'><input semantic='JOINT' source='#j' offset='0'/>"
               "<input semantic='WEIGHT' source='#w' offset='1'/><vcount>0 0 1</vcount><v>0 0</v></vertex_weights>"
               "</skin></controller></library_controllers><library_animations><animation id='grow' name='grow'>",
               source("t", 2, 1, "float", "0 2"), source("y", 2, 1, "float", "1 5"),
               "<sampler id='k'><input semantic='INPUT' source='#t'/><input semantic='OUTPUT' source='#y'/></sampler>"
               "<channel source='#k' target='bone/at.Y'/></animation></library_animations>");
    const Model& rigged = model("a.dae", collada(libraries, R"(
<node id="root"><rotate>1 0 0 90</rotate>
  <node id="bone" sid="bone" type="JOINT"><translate sid="at">0 1 0</translate></node>
  <node id="body"><instance_controller url="#skin"><skeleton>#bone</skeleton></instance_controller></node>
</node>)",
                                                 "<unit meter='0.5'/><up_axis>Z_UP</up_axis>"));
    EXPECT_TRUE(spans(rigged.bounds(), {0, 0, 0}, {0.5f, 0.5f, 0}));
    EXPECT_EQ(rigged.animations.at(0).seconds(), 2);
    EXPECT_TRUE(spans(boundsAt(rigged, 0, 1), {0, 0, 0}, {0.5f, 1.5f, 0}));
}

/// A triangle in tenths of a metre with z up, a node that is turned, and a curve that goes from 30 to 50 in a second.
std::string fbx(std::string_view objects, std::string_view connections) {
    return concat(R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
  FBXVersion: 7400
}
GlobalSettings: {
  Properties70: {
    P: "UpAxis", "int", "Integer", "",2
    P: "FrontAxis", "int", "Integer", "",1
    P: "FrontAxisSign", "int", "Integer", "",-1
    P: "UnitScaleFactor", "double", "Number", "",10
  }
}
Objects: {
  Geometry: 1, "Geometry::", "Mesh" {
    Vertices: *9 {
      a: 0,0,0,10,0,0,0,0,20
    }
    PolygonVertexIndex: *3 {
      a: 0,1,-3
    }
  }
  Model: 2, "Model::arm", "Mesh" {
    Properties70: {
      P: "PreRotation", "Vector3D", "Vector", "",0,0,90
      P: "Lcl Translation", "Lcl Translation", "", "A",30,0,0
    }
  }
  AnimationStack: 3, "AnimStack::Armature|Slide", "" {
  }
  AnimationLayer: 4, "AnimLayer::Base", "" {
  }
  AnimationCurveNode: 5, "AnimCurveNode::T", "" {
  }
  AnimationCurve: 6, "AnimCurve::", "" {
    KeyTime: *2 {
      a: 0,46186158000
    }
    KeyValueFloat: *2 {
      a: 30,50
    }
  }
)",
                  objects, R"(
}
Connections: {
  C: "OO",2,0
  C: "OO",1,2
  C: "OO",4,3
  C: "OO",5,4
)",
                  connections, "\n}\n");
}

TEST_F(Models, AnFbxFileComesInMetresWithYUpAndItsPreRotationAppliesOnce) {
    const Model& arm = model("a.fbx", fbx("", R"(
  C: "OP",5,2, "Lcl Translation"
  C: "OP",6,5, "d|X")"));
    EXPECT_TRUE(spans(arm.bounds(), {3, 0, -1}, {3, 2, 0}));
    EXPECT_EQ(arm.animations.at(0).name, "Slide");
    EXPECT_TRUE(spans(boundsAt(arm, 0, 0.5f), {4, 0, -1}, {4, 2, 0}));
}

TEST_F(Models, AnFbxFilesBlendShapesAreMorphTargets) {
    const Model& face = model("a.fbx", fbx(R"(
  Geometry: 7, "Geometry::taller", "Shape" {
    Indexes: *1 {
      a: 2
    }
    Vertices: *3 {
      a: 0,0,100
    }
    Normals: *3 {
      a: 0,0,0
    }
  }
  Deformer: 8, "Deformer::", "BlendShape" {
  }
  Deformer: 9, "SubDeformer::taller", "BlendShapeChannel" {
  })",
                                           R"(
  C: "OO",8,1
  C: "OO",9,8
  C: "OO",7,9
  C: "OP",5,9, "DeformPercent"
  C: "OP",6,5, "d|DeformPercent")"));
    EXPECT_NEAR(face.bounds().max.y, 2, 1e-3f);
    EXPECT_NEAR(boundsAt(face, 0, 0.5f).max.y, 6, 1e-3f);
}

std::string littleEndian(std::initializer_list<float> numbers) {
    Bytes bytes;
    for (const float number : numbers) ByteWriter{bytes}.fixed(std::bit_cast<std::uint32_t>(number));
    return std::string{asText(bytes)};
}

std::string plyHeader(std::string_view format) {
    return concat("ply\nformat ", format,
                  " 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n",
                  "element face 1\nproperty list uchar uchar vertex_indices\nend_header\n");
}

TEST_F(Models, ABinaryPlyFileMayStartWithTheByteOfALineFeed) {
    const auto first = std::bit_cast<float>(0x3f80000au);
    const std::string rows = littleEndian({first, 0, 0, 2, 0, 0, 1, 3, 0}) + std::string{3, 0, 1, 2};
    EXPECT_TRUE(spans(model("a.ply", plyHeader("binary_little_endian") + rows).bounds(), {1, 0, 0}, {2, 3, 0}));
}

TEST_F(Models, ABinaryStlFileMaySaySolidAndHaveBytesToSpare) {
    std::string file = "solid part";
    file.resize(80);
    file += std::string{1, 0, 0, 0} + littleEndian({0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 3, 0}) + std::string(7, '\0');
    const Model& part = model("a.stl", file);
    EXPECT_TRUE(spans(part.bounds(), {0, 0, 0}, {2, 3, 0}));
    EXPECT_TRUE(near(part.merged().vertices.at(0).normal, {0, 0, 1}));
}

/// One triangle, which faces the front and is as high as its frame's number, counted from 1.
std::string md2(std::string skin, const std::vector<std::string>& frames) {
    const auto count = static_cast<std::uint32_t>(frames.size());
    Bytes bytes;
    ByteWriter out{bytes};
    out.raw(asBytes("IDP2"));
    for (const std::uint32_t word :
         {8u, 4u, 4u, 52u, skin.empty() ? 0u : 1u, 3u, 1u, 1u, 0u, count, 68u, 132u, 136u, 148u, 0u, 0u})
        out.fixed(word);
    skin.resize(64);
    out.raw(asBytes(skin));
    for (const int half : {0, 0, 0, 2, 1, 0, 0, 0}) out.fixed(static_cast<std::uint16_t>(half));
    std::uint8_t height = 0;
    for (std::string name : frames) {
        name.resize(16);
        out.raw(asBytes(littleEndian({1, 1, 1, 0, 0, 0}) + name));
        out.raw(Bytes{0, 0, 0, 0, 0, 1, 0, 0, 0, 0, ++height, 0});
    }
    return std::string{asText(bytes)};
}

TEST_F(Models, AnMd2FilesFramesAreAnimationsByTheirNames) {
    const Model& knight =
        model("a.md2", md2("", {"stand01", "stand02", "pain101", "pain102", "pain201", "death1", "death2"}));
    EXPECT_EQ(warnings, "");
    std::vector<std::string> names;
    names.reserve(knight.animations.size());
    for (const Animation& animation : knight.animations) names.push_back(animation.name);
    EXPECT_EQ(names, (std::vector<std::string>{"stand", "pain1", "pain2", "death"}));
    EXPECT_TRUE(spans(knight.bounds(), {0, 0, 0}, {1, 1, 0}));
    EXPECT_TRUE(near(knight.merged().vertices.at(0).normal, {0, 0, 1}));
    EXPECT_NEAR(boundsAt(knight, 1, 0.05f).max.y, 3.5f, 1e-4f);
    EXPECT_NEAR(boundsAt(knight, 1, 0.2f).max.y, 3, 1e-4f); // round to its start
    EXPECT_NEAR(boundsAt(knight, 3, 9).max.y, 7, 1e-4f);
}

TEST_F(Models, AnMd2FilesSkinIsFoundWithEitherSlashOrByItsOwnName) {
    write("skins/red.png", png({4, 4}));
    write("a.png", png({4, 4}, bluePixel));
    EXPECT_EQ(model("a.md2", md2(R"(models\knight\skins\RED.pcx)", {"a"})).images.at(0).at(0, 0), redPixel);
    EXPECT_EQ(model("a.md2", md2("models/knight/skins/red.pcx", {"a"})).images.at(0).at(0, 0), redPixel);
    EXPECT_EQ(model("a.md2", md2("", {"a"})).images.at(0).at(0, 0), bluePixel);
}

TEST_F(Models, OptimisingJoinsVerticesAndLosesNoTriangle) {
    Mesh mesh = MeshBuilder{}.box({1, 2, 3}).mesh();
    mesh.flatten();
    mesh.morphs.assign(20, std::vector<Shift>(mesh.vertices.size()));
    mesh.morphs[19][0].position = {0, 0, 9}; // so this corner, which two triangles have, stays two
    Model box = Model::of(mesh, {.wrap = Wrap::mirror, .pixelated = true});
    box.images.emplace_back(Int2{2, 2}, redPixel);
    box.surfaces[0].image = 0;
    box.parts[0].weights.assign(20, 1);

    const Model& packed = model("a.glb", asText(encodeGlb(box)));
    EXPECT_EQ(packed.surfaces.at(0).mesh.vertices.size(), 25);
    EXPECT_EQ(packed.bounds(), box.bounds());
    EXPECT_EQ(packed.surfaces[0].material.wrap, Wrap::mirror);
    EXPECT_TRUE(packed.surfaces[0].material.pixelated);
    const auto middlesOf = [](const Mesh& all) {
        std::multiset<std::array<float, 3>> middles;
        for (std::size_t i = 0; i < all.indices.size(); i += 3) {
            Vec3 sum{0};
            for (std::size_t corner = i; corner < i + 3; ++corner) sum += all.vertices[all.indices[corner]].position;
            middles.insert({sum.x, sum.y, sum.z});
        }
        return middles;
    };
    EXPECT_EQ(middlesOf(packed.merged()), middlesOf(box.merged()));
}

TEST_F(Models, ADamagedFileIsAnErrorThatNamesIt) {
    const std::string knight = md2("", {"a", "b"});
    EXPECT_TRUE(failsWith(convert("a.md2", knight.substr(0, knight.size() - 1)), "a.md2: the file is cut short"));
    EXPECT_TRUE(failsWith(convert("a.obj", square + "f 1 2 9\n"), "a.obj: OBJ: vertex index out of range"));
    EXPECT_TRUE(failsWith(convert("a.obj", "This is a letter, and no model.\n"), "a.obj: there is no model in it"));
    EXPECT_TRUE(failsWith(convert("a.ply", plyHeader("ascii") + "0 0 0\n1 0 0\n0 1 0\n"), "it has 3 of its 4 rows"));
    EXPECT_TRUE(failsWith(convert("a.ply", plyHeader("ascii") + "0 0 0\n1 0 0\n0 1 0\n3 0 1 7\n"), "not there"));
    EXPECT_TRUE(failsWith(convert("a.stl", "solid a\nfacet normal 0 0 1\n"), "cut short"));
    EXPECT_TRUE(failsWith(convert("a.fbx", ""), "a.fbx: the file is empty"));
    EXPECT_TRUE(failsWith(convert("a.glb", "version https://git-lfs.github.com/spec/v1\n"), "git lfs pull"));
}

} // namespace
} // namespace orrery::test
