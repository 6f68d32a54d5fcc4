// FBX, Collada, PLY and STL, through Assimp. The model is converted to metres with y up if the file states its units
// and axes.
#include "assimp.hpp"

#include "../side_files.hpp"

#include <orrery/assets/gltf.hpp>

#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>

#include <algorithm>

namespace orrery {
namespace {

/// All that Assimp opens goes through here, so that side files are found as any others are.
class Files final : public Assimp::IOSystem {
public:
    Files(Conversion& conversion, std::string contents)
        : name(textOf(conversion.path().filename())), conversion_(conversion) {
        contents_[name] = std::move(contents);
    }

    bool Exists(const char* file) const override {
        return file == name || findSideFile(conversion_, file, conversion_.path());
    }
    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* file, const char*) override {
        if (!contents_.contains(file)) {
            const std::optional<Path> path = findSideFile(conversion_, file, conversion_.path());
            const Result<Bytes> bytes = path ? conversion_.read(*path) : fail(file, " is missing");
            if (!bytes && fault.empty()) fault = bytes.error().message;
            if (!path || !bytes) return nullptr;
            contents_[file] = asText(*bytes);
        }
        return new Assimp::MemoryIOStream{asBytes(contents_[file]).data(), contents_[file].size()};
    }

    std::string name;
    std::string fault; ///< with the first side file that could not be read

private:
    Conversion& conversion_;
    std::map<std::string, std::string> contents_;
};

/// A binary file has no line numbers, so the warning lists the affected names. They matter because a game looks things
/// up by name.
void warnOfStrayBytes(Conversion& conversion, const aiScene& scene) {
    const auto check = [&](const aiString& name) {
        if (detail::findStray(name.C_Str()) != std::string_view::npos)
            conversion.warn("the name \"", printable(name.C_Str()),
                            "\" is not UTF-8; rename it, or export the file as UTF-8");
    };
    for (const aiAnimation* animation : listOf(scene.mAnimations, scene.mNumAnimations)) check(animation->mName);
    for (std::vector<const aiNode*> nodes{scene.mRootNode}; !nodes.empty();) {
        const aiNode& node = *nodes.back();
        nodes.pop_back();
        check(node.mName);
        for (const aiNode* child : listOf(node.mChildren, node.mNumChildren)) nodes.push_back(child);
    }
}

/// Validates the scene, because Assimp's readers pass on whatever a file says.
Result<> checkMeshes(const aiScene& scene) {
    std::size_t vertices = 0;
    for (const aiMesh* mesh : listOf(scene.mMeshes, scene.mNumMeshes)) {
        const auto fault = [&](const char* what) { return fail("mesh \"", stringOf(mesh->mName), "\" has ", what); };
        vertices += std::size_t{mesh->mNumVertices} * (1 + mesh->mNumAnimMeshes);
        if (vertices > maxModelVertices) return fail("it is over the limit of ", maxModelVertices, " vertices");
        for (const aiVector3D& point : listOf(mesh->mVertices, mesh->mNumVertices)) {
            if (!std::isfinite(point.x + point.y + point.z)) return fault("a vertex that is not a finite number");
        }
        for (const aiFace& face : listOf(mesh->mFaces, mesh->mNumFaces)) {
            const std::span<unsigned> corners = listOf(face.mIndices, face.mNumIndices);
            if (corners.empty()) return fault("a face with no corners; the file may be cut short");
            if (*std::max_element(corners.begin(), corners.end()) >= mesh->mNumVertices)
                return fault("a face with a vertex that is not there");
        }
    }
    return {};
}

Vec2 uvIn(const aiMesh& source, unsigned set, unsigned vertex) {
    return {source.mTextureCoords[set][vertex].x, source.mTextureCoords[set][vertex].y};
}

Vertex vertexOf(const aiMesh& source, unsigned number, const ClassicSurface& dress) {
    Vertex vertex{vectorOf(source.mVertices[number]),
                  source.HasNormals() ? vectorOf(source.mNormals[number]) : Vec3{0}};
    const unsigned uvSet = source.HasTextureCoords(dress.firstUvSet) ? dress.firstUvSet : 0;
    if (source.HasTextureCoords(uvSet)) vertex.uv = dress.uvOf(uvIn(source, uvSet, number));
    if (source.HasVertexColors(0)) {
        const aiColor4D& color = source.mColors[0][number];
        if (std::isfinite(color.r + color.g + color.b))
            vertex.color = {srgbToLinear(color.r), srgbToLinear(color.g), srgbToLinear(color.b)};
    }
    return vertex;
}

/// The set that a map asks for, or else the other of the first two, for a game's own use.
void readSecondUvs(Conversion& conversion, const aiMesh& source, const ClassicSurface& dress, Mesh& mesh) {
    const unsigned set = dress.secondUvSet.value_or(dress.firstUvSet == 0 ? 1 : 0);
    if (source.GetNumUVChannels() > 2) conversion.leaveOut("texture coordinates past two sets");
    if (source.GetNumUVChannels() < 2 || !source.HasTextureCoords(set)) return;
    const ClassicSurface asStored;
    for (unsigned i = 0; i < source.mNumVertices; ++i) mesh.secondUvs.push_back(asStored.uvOf(uvIn(source, set, i)));
}

/// The file's tangents, if every vertex has one. Its bitangents give only their side.
void readTangents(const aiMesh& source, Mesh& mesh) {
    if (!source.HasNormals() || !source.HasTangentsAndBitangents()) return;
    for (unsigned i = 0; i < source.mNumVertices; ++i) {
        const Vec3 tangent = vectorOf(source.mTangents[i]);
        if (!isDirection(tangent)) {
            mesh.tangents.clear();
            return;
        }
        const float side = glm::dot(glm::cross(mesh.vertices[i].normal, tangent), vectorOf(source.mBitangents[i]));
        mesh.tangents.emplace_back(glm::normalize(tangent), side < 0 ? -1 : 1);
    }
}

/// A mesh is of lines or points only if it has no polygon. One with no faces at all is a cloud of points.
void readFaces(Conversion& conversion, const aiMesh& source, Mesh& mesh) {
    const std::span<aiFace> faces = listOf(source.mFaces, source.mNumFaces);
    unsigned mostCorners = 1;
    for (const aiFace& face : faces) mostCorners = std::max(mostCorners, face.mNumIndices);
    if (mostCorners < 3) mesh.topology = mostCorners == 2 ? Mesh::Topology::lines : Mesh::Topology::points;
    for (const aiFace& face : faces) {
        const std::span<unsigned> corners = listOf(face.mIndices, face.mNumIndices);
        if (mostCorners < 3 && corners.size() == mostCorners) {
            mesh.indices.insert(mesh.indices.end(), corners.begin(), corners.end());
        } else {
            addFace(conversion, mesh, corners);
        }
    }
    for (unsigned i = 0; faces.empty() && i < source.mNumVertices; ++i) mesh.indices.push_back(i);
}

Mesh meshOf(Conversion& conversion, const aiMesh& source, const ClassicSurface& dress) {
    Mesh mesh;
    for (unsigned i = 0; i < source.mNumVertices; ++i) mesh.vertices.push_back(vertexOf(source, i, dress));
    readFaces(conversion, source, mesh);
    readSecondUvs(conversion, source, dress, mesh);
    if (source.GetNumColorChannels() > 1) conversion.leaveOut("vertex colours past the first set");
    const std::span<aiColor4D> colors = listOf(source.mColors[0], source.mNumVertices);
    if (std::any_of(colors.begin(), colors.end(), [](const aiColor4D& it) { return it.a > 0 && it.a < 1; }))
        conversion.leaveOut("the opacity of vertex colours");
    mendNormals(mesh);
    if (dress.surface.normalImage) readTangents(source, mesh);
    for (const aiAnimMesh* target : listOf(source.mAnimMeshes, source.mNumAnimMeshes)) {
        std::vector<Shift>& morph = mesh.morphs.emplace_back(mesh.vertices.size());
        for (unsigned i = 0; target->HasPositions() && i < std::min(target->mNumVertices, source.mNumVertices); ++i) {
            morph[i].position = vectorOf(target->mVertices[i]) - mesh.vertices[i].position;
            if (target->HasNormals() && isDirection(vectorOf(target->mNormals[i])))
                morph[i].normal = glm::normalize(vectorOf(target->mNormals[i])) - mesh.vertices[i].normal;
        }
    }
    return mesh;
}

/// Removes shear by the one-sided Jacobi method for the singular value decomposition. It rotates pairs of `axes` until
/// all are orthogonal, and returns the rotation that undoes this. A `Transform` cannot hold shear, but a sheared matrix
/// is then the product of two that have none.
Quat unshear(Mat3& axes) {
    Mat3 turns{1};
    constexpr int maxRotations = 24;          // eight sweeps over the three pairs; convergence is quadratic
    constexpr float orthogonalCosine = 1e-4f; // within 0.006 degrees of a right angle, shear is the exporter's rounding
    for (int step = 0; step < maxRotations; ++step) {
        const int a = step % 3;
        const int b = (step + 1) % 3;
        const float skew = glm::dot(axes[a], axes[b]);
        if (std::abs(skew) <= orthogonalCosine * glm::length(axes[a]) * glm::length(axes[b])) continue;
        const float angle = exact::atan2(2 * skew, glm::dot(axes[a], axes[a]) - glm::dot(axes[b], axes[b])) / 2;
        const Vec2 turn = exact::onCircle(angle);
        for (Mat3* matrix : {&axes, &turns}) {
            const Vec3 first = (*matrix)[a];
            (*matrix)[a] = first * turn.x + (*matrix)[b] * turn.y;
            (*matrix)[b] = (*matrix)[b] * turn.x - first * turn.y;
        }
    }
    return glm::quat_cast(glm::transpose(turns));
}

Transform transformOf(Vec3 position, Mat3 axes) {
    Vec3 scale{glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
    if (glm::determinant(axes) < 0) scale.x = -scale.x;
    for (int i = 0; i < 3; ++i) axes[i] /= scale[i];
    for (int i = 0; i < 3; ++i) {
        if (scale[i] == 0) axes[i] = glm::cross(axes[(i + 1) % 3], axes[(i + 2) % 3]); // the matrix is singular
    }
    return {position, isDirection(axes[0] + axes[1] + axes[2]) ? glm::normalize(glm::quat_cast(axes)) : noRotation,
            scale};
}

/// An FBX file states its unit, in centimetres, and which axes are right, up and front.
Mat4 fbxToEngine(const aiMetadata& settings) {
    double centimetres = 1;
    if (float single = 1; settings.Get("UnitScaleFactor", single)) centimetres = single;
    settings.Get("UnitScaleFactor", centimetres);
    Mat3 axes{0};
    int row = 0;
    for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        std::int32_t axis = row;
        std::int32_t sign = 1;
        settings.Get(name, axis);
        settings.Get(name + "Sign", sign);
        axes[std::clamp(axis, 0, 2)][row++] = sign < 0 ? -1 : 1;
    }
    if (glm::determinant(axes) == 0) axes = Mat3{1};
    return Mat4{axes * static_cast<float>(centimetres > 0 ? centimetres / 100 : 1)};
}

class SceneReader {
public:
    SceneReader(Conversion& conversion, const aiScene& scene, FbxWraps wraps)
        : conversion_(conversion), scene_(scene), materials_(conversion, scene, imported_, std::move(wraps)) {
        for (const aiAnimation* animation : listOf(scene.mAnimations, scene.mNumAnimations)) {
            for (const aiNodeAnim* keys : listOf(animation->mChannels, animation->mNumChannels))
                animated_.insert(stringOf(keys->mNodeName));
        }
    }

    ImportedModel read(const Mat4& root) {
        // Breadth first, which puts parents before their children and needs no stack.
        std::vector<std::pair<const aiNode*, std::optional<std::uint32_t>>> queue{{scene_.mRootNode, std::nullopt}};
        for (std::size_t i = 0; i < queue.size(); ++i) {
            const auto [node, parent] = queue[i];
            const std::uint32_t part = addPart(*node, parent, parent ? matrixOf(node->mTransformation) : root);
            for (const aiNode* child : listOf(node->mChildren, node->mNumChildren)) queue.emplace_back(child, part);
        }
        readRig(conversion_, scene_, meshes_, imported_.model);
        for (std::size_t i = 0; i < meshes_.size(); ++i) { // last, since it numbers the vertices anew
            Model::Surface& surface = imported_.model.surfaces[i];
            if (meshes_[i]->HasNormals()) continue;
            if (surface.mesh.topology == Mesh::Topology::triangles) {
                addSmoothNormals(surface.mesh);
            } else {
                surface.material.shading = Shading::unlit;
            }
        }
        return std::move(imported_);
    }

private:
    std::uint32_t addPart(const aiNode& node, std::optional<std::uint32_t> parent, const Mat4& matrix) {
        Model::Part part{stringOf(node.mName), parent};
        if (part.name != node.mName.C_Str())
            conversion_.warn("some of its names are not UTF-8, and may be garbled; export it again, or rename them");
        Mat3 axes{matrix};
        const Quat inner = animated_.contains(part.name) ? noRotation : unshear(axes); // keys would replace only half
        part.transform = transformOf(matrix[3], axes);
        if (inner != noRotation) {
            part.parent = imported_.model.addPart({"", parent, part.transform}, {});
            part.transform = {.rotation = inner};
        }
        for (const unsigned mesh : listOf(node.mMeshes, node.mNumMeshes)) {
            if (const std::optional<std::uint32_t> surface = surfaceOf(mesh)) part.surfaces.push_back(*surface);
        }
        return imported_.model.addPart(std::move(part), {});
    }

    std::optional<std::uint32_t> surfaceOf(unsigned number) {
        const auto [entry, isNew] = surfaces_.try_emplace(number);
        if (!isNew || number >= scene_.mNumMeshes) return entry->second;
        const aiMesh& source = *scene_.mMeshes[number];
        const ClassicSurface& dress = materials_.surfaceOf(source.mMaterialIndex);
        Mesh mesh = meshOf(conversion_, source, dress);
        if (mesh.indices.empty()) return std::nullopt;
        Model::Surface surface = dress.surface;
        surface.mesh = std::move(mesh);

        entry->second = static_cast<std::uint32_t>(meshes_.size());
        meshes_.push_back(&source);
        imported_.model.surfaces.push_back(std::move(surface));
        return entry->second;
    }

    Conversion& conversion_;
    const aiScene& scene_;
    ImportedModel imported_;
    MaterialReader materials_;
    std::set<std::string> animated_;
    std::vector<const aiMesh*> meshes_; ///< of each surface
    std::map<unsigned, std::optional<std::uint32_t>> surfaces_;
};

} // namespace

Result<ImportedModel> readWithAssimp(Conversion& conversion, ByteSpan bytes) {
    Result<std::string> contents = tidiedForAssimp(conversion, bytes);
    if (!contents) return fail(contents.error());
    Assimp::Importer importer;
    auto* files = new Files{conversion, std::move(*contents)};
    importer.SetIOHandler(files); // which owns it
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const auto fault = [&] {
        const std::string_view message = importer.GetErrorString();
        return fail(trimmed(message.substr(0, message.find('\n'))));
    };

    const aiScene* scene = importer.ReadFile(files->name, 0);
    if (scene == nullptr || scene->mRootNode == nullptr) return fault();
    if (const Result<> checked = checkMeshes(*scene); !checked) return fail(checked.error());
    if (scene->mNumMeshes == 0 && scene->mNumAnimations == 0 && scene->mRootNode->mNumChildren == 0)
        return fail("there is no model in it");
    if (!files->fault.empty()) conversion.warn(files->fault);
    warnOfStrayBytes(conversion, *scene);
    if (scene->HasCameras()) conversion.leaveOut("cameras");
    if (scene->HasLights()) conversion.leaveOut("lights");

    const bool isFbx = extensionOf(files->name) == ".fbx" && scene->mMetaData != nullptr;
    return SceneReader{conversion, *scene, isFbx ? readFbxWraps(bytes) : FbxWraps{}}.read(
        isFbx ? fbxToEngine(*scene->mMetaData) : matrixOf(scene->mRootNode->mTransformation));
}

} // namespace orrery
