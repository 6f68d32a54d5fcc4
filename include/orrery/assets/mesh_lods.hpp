/// Levels of detail (LOD) for meshes that are made in code. Packed models come with theirs. See docs/meshes.md.
#pragma once

#include <orrery/assets/mesh.hpp>

namespace orrery {

struct Model;

struct LodSettings {
    /// A mesh with fewer has no levels, since each level in sight takes a draw call of its own.
    std::size_t minTriangles = 256;

    /// The least error that is worth a level, as a fraction of the mesh's longest side. A larger one takes less time.
    float finestError = 1.f / 8192;
};

/// A chain of levels for `Mesh::lods`, each with about half of the triangles of the one before. Their errors allow for
/// shape, normals, colours, texture coordinates, skinning and morph targets. Points and lines have none.
///
/// Only a program that calls it links meshoptimizer's simplifier. Any thread may call it.
std::vector<Mesh::Lod> generateLods(const Mesh& mesh, const LodSettings& settings = {});

/// The model, with new levels of detail for each of its meshes.
Model withLods(Model model, const LodSettings& settings = {});

namespace detail {

using LodGenerator = std::vector<Mesh::Lod> (*)(const Mesh& mesh, const LodSettings& settings);

/// A flag which names `generateLods` where it is set, so that a program which leaves it unset does not link that.
class LodFlag {
public:
    constexpr LodFlag() = default;
    constexpr LodFlag(bool on) : generator_(on ? generateLods : nullptr) {}

    constexpr operator bool() const { return generator_ != nullptr; }
    constexpr LodGenerator generator() const { return generator_; }

private:
    LodGenerator generator_ = nullptr;
};

/// The mesh's levels; or none, if it has changed since they were made or any of their indices is out of range.
std::span<const Mesh::Lod> usableLods(const Mesh& mesh);

} // namespace detail
} // namespace orrery
