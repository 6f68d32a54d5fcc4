#include "fragment_meshes.hpp"

#include <orrery/core/hash.hpp>
#include <orrery/core/random.hpp>

#include <algorithm>
#include <map>

namespace orrery::detail {
namespace {

using physics::Fracture;

/// An inner face with no material of its own is this bright, beside an outer one.
constexpr float innerFaceShade = 0.6f;

/// A face is hidden where bonds that face its way, by this cosine, cover this share of it.
constexpr float bondAlignment = 0.9995f;
constexpr float hiddenShare = 0.98f;

std::uint64_t hashOfLooks(const Model::Surface& surface) {
    return hashOf(surface.material, surface.images());
}

class FragmentMesher {
public:
    FragmentMesher(const HeldPieces& held, const Assets& assets)
        : held_(held), model_(assets.models.find(held.fracture.model())) {}

    void addBond(const Fracture::Bond& bond) {
        const Vec3 normal = glm::normalize(bond.normal);
        bonds_[bond.first].emplace_back(normal, bond.area);
        bonds_[bond.second].emplace_back(-normal, bond.area);
    }

    /// A piece whose model or part is missing is drawn from its hulls.
    void addPiece(std::uint32_t number) {
        const Fracture::Piece& piece = held_.fracture.pieces()[number];
        for (const Hull& hull : piece.hulls) meshes_.bounds.include(bounds(hull));
        if (model_ != nullptr && piece.part < model_->parts.size()) {
            addPart(piece.part);
            return;
        }
        const float mottling = held_.look.mottling > 0 ? std::min(held_.look.mottling, 1.f) : 0;
        const Color shade = white * (1 - mottling * Random{hashOf(piece.hulls[0])}.unit());
        std::size_t face = 0;
        for (const Hull& hull : piece.hulls) {
            for (const Hull::Face& outline : hull.geometry().faces) {
                addFace(number, hull, outline, face < piece.innerFaces.size() && piece.innerFaces[face] != 0, shade);
                ++face;
            }
        }
    }

    FragmentMeshes finish() { return std::move(meshes_); }

private:
    Mesh& meshOf(const FragmentPaint& paint) {
        const auto found = std::find_if(meshes_.layers.begin(), meshes_.layers.end(),
                                        [&](const FragmentMeshes::Layer& layer) { return layer.paint == paint; });
        return found != meshes_.layers.end() ? found->mesh
                                             : meshes_.layers.emplace_back(FragmentMeshes::Layer{paint}).mesh;
    }

    bool isHidden(std::uint32_t piece, Vec3 normal) const {
        const auto found = bonds_.find(piece);
        if (found == bonds_.end()) return false;
        float area = 0;
        for (std::size_t i = 2; i < corners_.size(); ++i)
            area += glm::length(glm::cross(corners_[i - 1] - corners_[0], corners_[i] - corners_[0])) / 2;
        float covered = 0;
        for (const Vec4& bond : found->second) covered += glm::dot(Vec3{bond}, normal) > bondAlignment ? bond.w : 0;
        return covered > hiddenShare * area;
    }

    /// The texture is projected along the face's normal, upright where it can be. So it runs on across the pieces of
    /// one outer face, and is not stretched on an inner one.
    void addFace(std::uint32_t piece, const Hull& hull, const Hull::Face& face, bool inner, Color shade) {
        const Placement& placement = hull.placement();
        const Vec3 normal = glm::normalize(glm::transpose(glm::inverse(placement.axes)) * face.normal);
        corners_.clear();
        for (const std::uint8_t corner : face.corners)
            corners_.push_back(placement.apply(hull.geometry().vertices[corner]));
        if (glm::determinant(placement.axes) < 0) std::reverse(corners_.begin(), corners_.end());
        if (isHidden(piece, normal)) return;

        constexpr float levelCosine = 0.95f;
        const Vec3 across = glm::normalize(glm::cross(std::abs(normal.y) < levelCosine ? up : forward, normal));
        const Vec3 down = glm::cross(across, normal);
        const physics::Breakable::Look& look = held_.look;
        Mesh& mesh = meshOf({inner && look.inside ? look.inside : look.outside});
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        for (const Vec3 corner : corners_) {
            mesh.vertices.push_back({corner, normal,
                                     Vec2{glm::dot(corner, across), glm::dot(corner, down)} * look.uvsPerMetre,
                                     inner && !look.inside ? shade * innerFaceShade : shade});
        }
        for (std::uint32_t i = 2; i < corners_.size(); ++i)
            mesh.indices.insert(mesh.indices.end(), {first, first + i - 1, first + i});
    }

    /// Each part has surfaces of its own, so those that look alike are found by their hashes.
    FragmentPaint paintOf(std::uint32_t surface) const {
        const std::uint64_t looks = hashOfLooks(model_->surfaces[surface]);
        const auto first = std::find_if(model_->surfaces.begin(), model_->surfaces.end(),
                                        [&](const Model::Surface& other) { return hashOfLooks(other) == looks; });
        return {{}, held_.fracture.model(), static_cast<std::uint32_t>(first - model_->surfaces.begin())};
    }

    void addPart(std::uint32_t number) {
        Mat4 matrix{1};
        for (std::optional part = number; part; part = model_->parts[*part].parent)
            matrix = model_->parts[*part].transform.matrix() * matrix;
        if (held_.fragment != nullptr) matrix = Transform{.scale = held_.fragment->modelScale()}.matrix() * matrix;
        const Mat3 normalMatrix = glm::transpose(glm::inverse(Mat3{matrix}));
        const bool mirrored = glm::determinant(Mat3{matrix}) < 0;

        for (const std::uint32_t surface : model_->parts[number].surfaces) {
            const Mesh& source = model_->surfaces[surface].mesh;
            if (source.topology != Mesh::Topology::triangles) continue;
            Mesh& mesh = meshOf(paintOf(surface));
            appendTangentsAndSecondUvs(mesh, source, Mat3{matrix});
            const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
            for (const Vertex& vertex : source.vertices) {
                mesh.vertices.push_back({matrix * Vec4{vertex.position, 1},
                                         glm::normalize(normalMatrix * vertex.normal), vertex.uv, vertex.color});
            }
            const std::size_t count = 3 * source.triangles();
            for (std::size_t i = 0; i < count; ++i)
                mesh.indices.push_back(first + source.indices[mirrored ? count - 1 - i : i]);
        }
    }

    const HeldPieces& held_;
    const Model* model_;
    std::map<std::uint32_t, std::vector<Vec4>> bonds_; ///< by piece: the outward normal and the area of each
    std::vector<Vec3> corners_;
    FragmentMeshes meshes_;
};

} // namespace

void appendTangentsAndSecondUvs(Mesh& mesh, const Mesh& source, const Mat3& axes) {
    const float hand = glm::determinant(axes) < 0 ? -1 : 1;
    for (std::size_t i = 0; source.hasTangents() && i < source.tangents.size(); ++i)
        mesh.tangents.emplace_back(axes * Vec3{source.tangents[i]}, source.tangents[i].w * hand);
    if (source.hasSecondUvs())
        mesh.secondUvs.insert(mesh.secondUvs.end(), source.secondUvs.begin(), source.secondUvs.end());
}

FragmentMeshes meshesOfPieces(const HeldPieces& held, const Assets& assets) {
    FragmentMesher mesher{held, assets};
    if (held.fragment != nullptr) {
        for (const std::uint32_t bond : held.fragment->bonds()) mesher.addBond(held.fracture.bonds()[bond]);
        for (const std::uint32_t piece : held.fragment->pieces()) mesher.addPiece(piece);
    } else {
        for (const Fracture::Bond& bond : held.fracture.bonds()) mesher.addBond(bond);
        for (std::uint32_t piece = 0; piece < held.fracture.pieces().size(); ++piece) mesher.addPiece(piece);
    }
    return mesher.finish();
}

} // namespace orrery::detail
