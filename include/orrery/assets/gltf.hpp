#pragma once

#include <orrery/assets/model.hpp>
#include <orrery/core/files.hpp>

#include <string>

namespace orrery {

inline constexpr std::size_t maxModelVertices = std::size_t{1} << 24;
inline constexpr std::size_t maxModelInstances = std::size_t{1} << 16;
inline constexpr std::size_t maxModelVariantMaterials = std::size_t{1} << 16; ///< over all of its surfaces

/// What `loadGltf` reads only on request, so that rules go on computing the same colliders from the same file. `Assets`
/// and the packer ask for everything.
struct GltfOptions {
    bool pointsAndLines = false;

    /// Whether a node with `EXT_mesh_gpu_instancing` gets a child part for each instance. Otherwise it shows its mesh
    /// once, with a warning, unless the file requires the extension.
    bool instances = false;
};
inline constexpr GltfOptions wholeGltf{.pointsAndLines = true, .instances = true};

/// Reads a .glb or .gltf file and the files that it refers to. It reads them through `read`, or from disk by default.
///
/// It imports the scene's nodes, meshes, materials, skins, morph targets and animations; docs/gltf.md lists the
/// extensions. An unknown extension is an error if the file requires it, and otherwise a warning, as is a texture that
/// cannot be read. It ignores cameras, lights, and joint influences after the fourth.
///
/// `imageFiles` receives each of the model's images, still encoded. One that the file did not hold as such, like a
/// roughness map made from glossiness, is empty.
Result<Model> loadGltf(const std::string& path, const FileReader& read = {}, std::vector<Bytes>* imageFiles = nullptr);
Result<Model> loadGltf(const std::string& path, const FileReader& read, std::vector<Bytes>* imageFiles,
                       const GltfOptions& options);

/// The extensions that a .glb or .gltf file uses, supported or not. A damaged file has none.
std::vector<std::string> gltfExtensionsUsed(ByteSpan file);

/// How a .glb file is to hold an image that is already encoded.
struct GltfImage {
    std::string path{}; ///< an external file, relative to the .glb file's folder
    Bytes bytes{};      ///< or else the bytes to embed
};

/// Writes a model as a .glb file. An image with no entry in `images`, or an empty one, is embedded as PNG.
Bytes encodeGlb(const Model& model, std::span<const GltfImage> images = {});

} // namespace orrery
