// What the importers of several formats have in common.
#include "models.hpp"

namespace orrery::test {
namespace {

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

TEST_F(Models, WhatIsLeftOutIsNamedWithItsFile) {
    const auto expectNamed = [&](const std::string& name, std::initializer_list<const char*> things) {
        for (const char* thing : things) EXPECT_TRUE(contains(warnings, concat(name, ": left out: ", thing)));
    };
    write("grey.png", png({1, 1}, {90, 90, 90}));
    write("a.mtl", "newmtl a\nbump grey.png\nmap_Ks grey.png\ndisp grey.png\n");
    model("a.obj", "mtllib a.mtl\n" + square + "usemtl a\nf 1 2 3\nf 1 2\ncurv 0 1 1 2\n");
    expectNamed("a.obj", {"height maps", "the map_Ks textures", "the disp textures", "faces of fewer", "free-form"});

    model("a.dae", collada("<library_lights><light id='l'><technique_common><point><color>1 1 1</color></point>"
                           "</technique_common></light></library_lights>",
                           "<node><instance_geometry url='#g'/><instance_light url='#l'/></node>"));
    expectNamed("a.dae", {"lights"});

    model("a.gltf", R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[0]},{"nodes":[0]}],"nodes":[{"mesh":0}],
        "meshes":[{"primitives":[{"attributes":{"JOINTS_1":0}}]}],
        "cameras":[{"type":"perspective","perspective":{"yfov":1,"znear":1}}],"extensionsUsed":["ACME_fur"]})");
    expectNamed("a.gltf", {"cameras", "scenes other", "joints past four", "the extension ACME_fur"});
}

TEST_F(Models, ADamagedFileIsAnErrorThatNamesIt) {
    const std::string knight = md2("", {"a", "b"});
    EXPECT_TRUE(failsWith(convert("a.md2", knight.substr(0, knight.size() - 1)), "a.md2: the file is cut short"));
    EXPECT_TRUE(failsWith(convert("a.obj", square + "f 1 2 9\n"), "a.obj:9: a face has vertex 9, and there are 4"));
    EXPECT_TRUE(failsWith(convert("a.obj", "This is a letter, and no model.\n"), "a.obj: there is no model in it"));
    EXPECT_TRUE(failsWith(convert("a.ply", plyHeader("ascii") + "0 0 0\n1 0 0\n0 1 0\n"), "it has 3 of its 4 rows"));
    EXPECT_TRUE(failsWith(convert("a.ply", plyHeader("ascii") + "0 0 0\n1 0 0\n0 1 0\n3 0 1 7\n"), "not there"));
    EXPECT_TRUE(failsWith(convert("a.stl", "solid a\nfacet normal 0 0 1\n"), "cut short"));
    EXPECT_TRUE(failsWith(convert("a.fbx", ""), "a.fbx: the file is empty"));
    EXPECT_TRUE(failsWith(convert("a.glb", "version https://git-lfs.github.com/spec/v1\n"), "git lfs pull"));
}

} // namespace
} // namespace orrery::test
