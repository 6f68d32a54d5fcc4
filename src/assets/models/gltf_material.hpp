// Where glTF keeps each parameter of a `Material`. One description serves both reading and writing, so that neither
// can lose what the other has.
#pragma once

#include <orrery/assets/material.hpp>

#include <limits>

namespace orrery {

// Parameters that glTF lacks are stored in the material's "extras", under these keys. Other programs show such a
// material as PBR, with the nearest roughness.
inline constexpr const char* specularKey = "specular"; ///< present only for `Shading::blinnPhong`
inline constexpr const char* shininessKey = "shininess";
inline constexpr const char* gainKey = "gain"; ///< for a colour above 1
inline constexpr const char* additiveKey = "additive";
inline constexpr const char* liveKey = "liveReflection";

/// A sampler's `wrapS` or `wrapT` for each `Wrap`.
inline constexpr std::array gltfWraps{10497, 33071, 33648};
inline constexpr int gltfNearestFilter = 9728;

/// The values that a specification allows a number.
struct GltfRange {
    float least = std::numeric_limits<float>::lowest();
    float most = std::numeric_limits<float>::max();
};

/// Is told of each property in turn. `standard` is the value of one that a file leaves out.
class GltfProperties {
public:
    /// The properties that follow are in the material itself if both are null; or else in its member `first`, or in
    /// the member `second` of that.
    virtual void enter(const char* first, const char* second = nullptr) = 0;

    virtual void number(const char* key, float& value, float standard, GltfRange range = {}) = 0;
    virtual void color(const char* key, Color& value, Color standard, std::size_t channels, GltfRange range = {}) = 0;

    /// A map's object may have one number of its own, whose standard is 1.
    virtual void map(const char* key, MaterialMap map, const char* numberKey = nullptr, float* value = nullptr) = 0;

protected:
    ~GltfProperties() = default;
};

/// Goes through every number, colour and map of glTF's material and of its extensions. glTF keeps the emissive colour
/// within 1, and the rest in `emissiveStrength`.
void describeGltfMaterial(Material& material, float& emissiveStrength, GltfProperties& properties);

} // namespace orrery
