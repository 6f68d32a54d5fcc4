#pragma once

#include <orrery/assets/mesh.hpp>

namespace orrery {

/// A mesh with no detail finer than `grain`, in its own units.
struct CoarseMesh {
    float grain;
    Mesh mesh;
};

/// Ever coarser copies, each with at most two thirds of the triangles of the one before. A small mesh has none.
///
/// The vertices in each cell of a grid move to their mean, and triangles that collapse are dropped: Rossignac and
/// Borrel, "Multi-resolution 3D approximations for rendering complex scenes", 1993. It asks nothing of how the
/// triangles are joined, and it keeps creases and seams, since vertices are shared only where they look alike.
std::vector<CoarseMesh> coarsen(const Mesh& mesh);

} // namespace orrery
