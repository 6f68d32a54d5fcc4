// The projections of a point or spot light's shadow. It makes no GL call.
//
// A spot light has one perspective map. A point light has the six faces of a cube, each in a tile of the atlas, and so
// has a wide spot, whose texels one map would spend on its rim. Each face sees a little more than its share, so that
// the filter never reads past its tile, and no seam shows: King and Newhall, "Efficient Omnidirectional Shadow Maps",
// 2005.
#pragma once

#include <orrery/core/bounds.hpp>
#include <orrery/render/lights.hpp>

#include <span>
#include <vector>

namespace orrery {

/// How many tiles a light's shadow takes: 1, 5 or 6.
int shadowFacesOf(const SpotLight& light);

class LightFaces {
public:
    /// `tileSize` is in texels.
    LightFaces(const SpotLight& light, int tileSize);

    Mat4 worldToClip(int face) const;

    /// Its dot product with a point is that point's depth in a face.
    Vec4 depthPlane(int face) const { return glm::transpose(worldToFace(face))[2]; }

    /// An orthographic projection that holds all that the light reaches.
    Mat4 worldToReach() const;

    /// The width of a texel in the world, at a depth of 1.
    float texelPerDepth() const { return 2 * tileTangent_ / static_cast<float>(tileSize_); }

    /// False only where nothing in the frustum takes its shadow from that face.
    bool mayShow(int face, const Frustum& frustum) const;

    /// Appends what shaders/atlas/light_shadow.glsl reads. `corners` are those of its tiles, in texels.
    void appendRecord(std::span<const Int2> corners, int atlasSize, float strength, std::vector<Vec4>& texels) const;

private:
    /// Faces look along +z, +x, +y, -y, -x and -z of the light's axes, so that a wide spot can leave out the last.
    Mat3 axesOf(int face) const;
    Mat4 worldToFace(int face) const;

    Vec3 position_;
    Mat3 axes_{1}; ///< a spot shines along the third
    float near_;
    float far_;
    int tileSize_;
    float tangent_ = 1; ///< of half the angle that a face serves
    float tileTangent_; ///< of half the angle that it sees
};

} // namespace orrery
