// What glTF has no place for is kept in a material's "extras", under these keys. Other programs show such a material
// with the nearest roughness.
#pragma once

namespace orrery {

inline constexpr const char* specularKey = "specular"; ///< it is there just for `Shading::blinnPhong`
inline constexpr const char* shininessKey = "shininess";
inline constexpr const char* gainKey = "gain"; ///< for a colour above 1
inline constexpr const char* additiveKey = "additive";
inline constexpr const char* liveKey = "liveReflection";

} // namespace orrery
