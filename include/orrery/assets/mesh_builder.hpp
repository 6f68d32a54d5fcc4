#pragma once

#include <orrery/assets/mesh.hpp>
#include <orrery/core/function_ref.hpp>
#include <orrery/core/transform.hpp>

#include <span>
#include <utility>

namespace orrery {

/// Makes a mesh out of shapes. Each is centred on the origin, with y as its axis, and then put where `at` last said.
///
///     Mesh lamp = MeshBuilder{}.cylinder(0.05f, 1).at({0, 0.6f, 0}).color(rgb(0xffcc66)).sphere(0.2f).mesh();
///
/// The same calls give the same bits on every machine.
class MeshBuilder {
public:
    /// A point of an outline to be spun: x is the distance from the axis, and y the height.
    struct ProfilePoint {
        Vec2 position;
        Vec2 normal;
    };

    // These three apply to the shapes that follow.
    MeshBuilder& at(Vec3 position, Quat rotation = noRotation, Vec3 scale = Vec3{1});
    MeshBuilder& color(Color color);
    MeshBuilder& segments(int aroundACircle);

    /// Faces +z, with the whole texture upright on it.
    MeshBuilder& quad(Vec2 size);

    /// `bevel` rounds the edges, with smooth normals. Each face has the whole texture.
    MeshBuilder& box(Vec3 size, float bevel = 0);

    MeshBuilder& cylinder(float radius, float height, float bevel = 0);
    MeshBuilder& cone(float bottomRadius, float topRadius, float height);
    MeshBuilder& sphere(float radius);

    /// The top half of a sphere, closed underneath.
    MeshBuilder& dome(float radius);

    /// `height` includes the round ends.
    MeshBuilder& capsule(float radius, float height);

    MeshBuilder& torus(float radius, float tubeRadius);

    /// Spins an outline, given from bottom to top, about the y axis.
    MeshBuilder& lathe(std::span<const ProfilePoint> profile);

    /// A convex outline in x and y, given anticlockwise, made `depth` thick along z.
    MeshBuilder& prism(std::span<const Vec2> outline, float depth);

    /// A smooth sheet through `point(u, v)`, for both from 0 to 1. It faces the side from which u goes right and v up.
    MeshBuilder& sheet(Int2 cells, FunctionRef<Vec3(float u, float v)> point);

    /// Along `path(t)`, for t from 0 to 1, which gives a point and a radius. Its ends are open. It must never run along
    /// `side`, which is what keeps it from twisting.
    MeshBuilder& tube(int steps, Vec3 side, FunctionRef<Sphere(float t)> path);

    MeshBuilder& add(const Mesh& mesh);

    const Mesh& mesh() const { return mesh_; }

private:
    std::uint32_t vertex(Vec3 position, Vec3 normal, Vec2 uv, Color color = white);
    void triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c);
    void grid(std::uint32_t first, std::size_t columns, std::size_t rows);

    Mesh mesh_;
    Transform place_;
    Color color_;
    int segments_ = 24;
};

} // namespace orrery
