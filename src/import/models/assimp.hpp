// Shared by the files that convert an Assimp scene to a model.
#pragma once

#include "classic_material.hpp"
#include "fbx_wraps.hpp"

#include <orrery/core/encodings.hpp>

#include <assimp/scene.h>

#include <map>

namespace orrery {

inline Vec3 vectorOf(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

inline Mat4 matrixOf(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

/// Converts a name to UTF-8, keeping distinct names distinct.
inline std::string stringOf(const aiString& text) {
    return decodeText(asBytes(text.C_Str()));
}

template <class T> std::span<T> listOf(T* first, unsigned count) {
    return {first, first != nullptr ? count : 0};
}

/// Rewrites a file into an equivalent form that Assimp reads correctly.
Result<std::string> tidiedForAssimp(Conversion& conversion, ByteSpan bytes);

/// Gives surfaces their materials, and reads each texture once.
class MaterialReader {
public:
    MaterialReader(Conversion& conversion, const aiScene& scene, ImportedModel& imported, FbxWraps wraps);

    const ClassicSurface& surfaceOf(unsigned material);

private:
    ClassicSurface read(const aiMaterial& material);
    void readPhysical(const aiMaterial& material, ClassicMaterial& classic);

    /// The first of those types of map that has an image.
    ClassicMap mapOf(const aiMaterial& material, std::initializer_list<aiTextureType> types);
    ClassicUvTransform transformOf(const aiMaterial& material, aiTextureType type) const;
    const Texture* textureOf(const aiMaterial& material, aiTextureType type);
    std::optional<Texture> load(const aiString& reference);

    Conversion& conversion_;
    const aiScene& scene_;
    ImportedModel& imported_;
    FbxWraps wraps_;
    bool isBlenderFbx_ = false;
    std::map<unsigned, ClassicSurface> surfaces_;
    std::map<std::string, std::optional<Texture>> textures_;
};

/// Adds skins, morph weights and animations to a model whose surface `i` is `meshes[i]`.
void readRig(Conversion& conversion, const aiScene& scene, std::span<const aiMesh* const> meshes, Model& model);

} // namespace orrery
