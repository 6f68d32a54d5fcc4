#pragma once

#include <orrery/assets/animation.hpp>
#include <orrery/assets/image.hpp>
#include <orrery/assets/material.hpp>
#include <orrery/assets/mesh.hpp>
#include <orrery/core/bytes.hpp>
#include <orrery/core/transform.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace orrery {

/// A hierarchy of named parts (glTF's nodes), which a view can pose individually.
struct Model {
    /// For each kind of map, an index into `images` or nothing.
    using MapImages = PerMaterialMap<std::optional<std::uint32_t>>;

    /// The material that a surface has in some of the model's `variants`.
    struct VariantMaterial {
        std::vector<std::uint32_t> variants{};
        Material material{};
        MapImages images{};
    };

    /// A mesh with its material. Several parts may show the same one.
    struct Surface {
        Mesh mesh{};
        Material material{};

        /// Indices into `images`. Each overrides the material's map of the same kind.
        std::optional<std::uint32_t> image{};
        std::optional<std::uint32_t> normalImage{};
        std::optional<std::uint32_t> emissiveImage{};
        std::optional<std::uint32_t> metalRoughImage{};
        MapImages layerImages{}; ///< for the other kinds of map

        std::vector<VariantMaterial> variants{};

        /// The images of every kind of map together.
        MapImages images() const;
        void setImages(const MapImages& all);
    };

    struct Part {
        std::string name{};
        std::optional<std::uint32_t> parent{}; ///< comes earlier in `parts`
        Transform transform{};                 ///< within the parent
        std::vector<std::uint32_t> surfaces{};
        std::vector<float> weights{}; ///< of its meshes' morph targets, at rest

        /// An index into `skins`. The part's meshes then follow the joints, and not the part itself.
        std::optional<std::uint32_t> skin{};
    };

    struct Joint {
        std::uint32_t part = 0;
        Mat4 meshToJoint{1}; ///< the inverse bind matrix
    };
    using Skin = std::vector<Joint>;

    std::vector<Part> parts{};
    std::vector<Surface> surfaces{};
    std::vector<Image> images{};
    std::vector<Skin> skins{};
    std::vector<Animation> animations{};
    std::vector<std::string> variants{}; ///< the names of its sets of materials, which `Look::variant` chooses from

    /// The convex hulls and bonds that `orrery fracture` or `orrery decompose` gave it, still encoded; or nothing. See
    /// model_pieces.hpp.
    Bytes pieces{};

    /// A model of one part.
    static Model of(Mesh mesh, const Material& material = {});

    /// Adds a part with new surfaces, and returns its number.
    std::uint32_t addPart(Part part, std::vector<Surface> newSurfaces);

    /// For each part, the matrix from its local space to model space, in the rest pose.
    std::vector<Mat4> restMatrices() const;

    /// The bounds in model space, in the rest pose.
    Box bounds() const;

    /// All of its triangles as one mesh, at rest, in the model's space. It has no points or lines, and it has
    /// tangents if every surface does.
    Mesh merged() const;

    /// The number of triangles drawn. A surface counts once for each part that shows it.
    std::size_t triangles() const;
};

} // namespace orrery
