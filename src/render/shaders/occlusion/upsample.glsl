// Joint bilateral upsampling (Kopf et al., 2007), by each surface as it is shaded. With MSAA, each of the surfaces in a
// pixel so finds its own occlusion, and edges have no halo. One that is not in the depth, such as glass, finds none.
#include "occlusion/texel.glsl"

uniform sampler2D orreryOcclusion;

float orreryFoundVisibility = -1.0;

float orreryAmbientVisibility(vec3 position) {
    const float unoccludedWeight = 1e-3; // it wins where no texel is of this surface
    if (orreryFoundVisibility >= 0.0) return orreryFoundVisibility;
    float depth = -(worldToView * vec4(position, 1.0)).z;
    vec2 slope = 2.0 * vec2(dFdx(depth), dFdy(depth));
    vec2 size = orreryOcclusionSize();
    vec2 at = gl_FragCoord.xy * viewport.xy * size - 0.5;
    vec2 last = min(size, vec2(textureSize(orreryOcclusion, 0))) - 1.0;
    vec2 sum = vec2(unoccludedWeight);
    for (int i = 0; i < 4; ++i) {
        vec2 corner = floor(at) + vec2(i & 1, i >> 1);
        vec2 bilinear = 1.0 - abs(corner - at);
        corner = clamp(corner, vec2(0.0), last);
        vec4 texel = texelFetch(orreryOcclusion, ivec2(corner), 0);
        sum += vec2(texel.r, 1.0) * (bilinear.x * bilinear.y * orrerySameSurface(texel, depth, dot(slope, corner - at)));
    }
    orreryFoundVisibility = sum.x / sum.y;
    return orreryFoundVisibility;
}

// Specular occlusion: Lagarde and de Rousiers, "Moving Frostbite to Physically Based Rendering", 2014.
float orrerySpecularVisibility(vec3 position, float NoV, float roughness) {
    float visibility = orreryAmbientVisibility(position);
    float lobe = exp2(-16.0 * roughness * roughness - 1.0);
    return clamp(pow(max(NoV, 1e-3) + visibility, lobe) - 1.0 + visibility, 0.0, 1.0);
}
