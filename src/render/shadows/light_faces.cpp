#include "light_faces.hpp"

#include "../lights/light_tiles.hpp"

#include <algorithm>

namespace orrery {

int shadowFacesOf(const SpotLight& light) {
    constexpr float maxSingleDegrees = 60; // from the axis; one map's texels are 1.7 times as wide as a cube's by then
    constexpr float maxOpenDegrees = 110;  // the corners of the face behind begin at 125
    if (light.outerDegrees <= maxSingleDegrees) return 1;
    return light.outerDegrees <= maxOpenDegrees ? 5 : 6;
}

LightFaces::LightFaces(const SpotLight& light, int tileSize) : position_(light.position), tileSize_(tileSize) {
    constexpr float maxRange = 1e6f;      // in the world's units; it keeps the matrices of an endless light finite
    constexpr float maxDepthRatio = 4096; // of the far plane to the near, which leaves 12 bits of depth at the far one
    constexpr float minDegrees = 0.1f;    // a narrower map would have no size
    constexpr float guardTexels = 3;      // round a face; the widest filter has a radius of 2.5
    far_ = std::min(light.range, maxRange);
    near_ = std::min(std::max(far_ / maxDepthRatio, light.shadowNearDistance), far_ * 0.99f);

    const int faces = shadowFacesOf(light);
    if (faces < 6) axes_ = glm::mat3_cast(exact::lookAlong(-axisOf(light)));
    if (faces == 1) tangent_ = exact::tan(radians(std::max(light.outerDegrees, minDegrees)));
    tileTangent_ = tangent_ / (1 - 2 * guardTexels / static_cast<float>(tileSize));
}

Mat3 LightFaces::axesOf(int face) const {
    const int axis = std::min(face, 5 - face);
    return {axes_[axis], axes_[(axis + 1) % 3], axes_[(axis + 2) % 3] * (face < 3 ? 1.f : -1.f)};
}

Mat4 LightFaces::worldToFace(int face) const {
    const Mat3 turn = glm::transpose(axesOf(face));
    Mat4 matrix{turn};
    matrix[3] = {turn * -position_, 1};
    return matrix;
}

Mat4 LightFaces::worldToClip(int face) const {
    Mat4 projection{1 / tileTangent_};
    projection[2] = {0, 0, (far_ + near_) / (far_ - near_), 1};
    projection[3] = {0, 0, -2 * far_ * near_ / (far_ - near_), 0};
    return projection * worldToFace(face);
}

Mat4 LightFaces::worldToReach() const {
    return Mat4{Mat3{1 / far_}} * worldToFace(0);
}

bool LightFaces::mayShow(int face, const Frustum& frustum) const {
    // A point is moved off its surface before its face is chosen, so it may take a face that it lies just outside.
    constexpr float marginTexels = 4;
    const float tangent = tileTangent_ + marginTexels * texelPerDepth();
    const Mat3 axes = axesOf(face);
    return std::all_of(frustum.planes.begin(), frustum.planes.end(), [&](const Vec4& plane) {
        const Vec3 normal = Vec3{plane} * axes;
        const float furthestCorner = far_ * (normal.z + tangent * (std::abs(normal.x) + std::abs(normal.y)));
        return glm::dot(plane, Vec4{position_, 1}) + std::max(furthestCorner, 0.f) >= 0;
    });
}

void LightFaces::appendRecord(std::span<const Int2> corners, int atlasSize, float strength,
                              std::vector<Vec4>& texels) const {
    constexpr float depthBias = 0x1p-21f; // eight steps of the depth buffer, for the rounding of both projections
    const float scale = far_ / (far_ - near_);
    texels.insert(texels.end(), {{axes_[0], texelPerDepth()},
                                 {axes_[1], strength},
                                 {scale - depthBias, -scale * near_, tangent_, corners.size()}});
    const float texel = 1 / static_cast<float>(atlasSize);
    const float half = static_cast<float>(tileSize_) / 2;
    for (const Int2 corner : corners)
        texels.emplace_back((Vec2{corner} + half) * texel, half * texel / tileTangent_, texel);
}

} // namespace orrery
