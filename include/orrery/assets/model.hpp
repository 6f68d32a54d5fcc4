#pragma once

#include <orrery/assets/image.hpp>
#include <orrery/assets/material.hpp>
#include <orrery/assets/mesh.hpp>
#include <orrery/core/transform.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace orrery {

/// A tree of named parts, which a view can pose one by one.
struct Model {
    /// A mesh with its material. Several parts may show the same one.
    struct Surface {
        Mesh mesh{};
        Material material{};
        std::optional<std::uint32_t> image{}; ///< in `images`; it is used in place of `material.texture`
    };

    struct Part {
        std::string name{};
        std::optional<std::uint32_t> parent{}; ///< comes earlier in `parts`
        Transform transform{};                 ///< within the parent
        std::vector<std::uint32_t> surfaces{};
    };

    std::vector<Part> parts{};
    std::vector<Surface> surfaces{};
    std::vector<Image> images{};

    /// A model of one part.
    static Model of(Mesh mesh, const Material& material = {});

    /// Adds a part with new surfaces, and returns its number.
    std::uint32_t addPart(Part part, std::vector<Surface> newSurfaces);

    /// For each part, the matrix from its space to the model's, unposed.
    std::vector<Mat4> restMatrices() const;

    /// Unposed, in the model's space.
    Box bounds() const;

    /// All of its triangles as one mesh, unposed, in the model's space.
    Mesh merged() const;

    /// As drawn: a surface counts once for each part that shows it.
    std::size_t triangles() const;
};

} // namespace orrery
