// Lays height fog over the sky or the background.
#include "screen.glsl"
#ifdef FRAGMENT

void main() {
    const float skyDistance = 1e6; // in the world's units
    vec3 direction = normalize(vec3((uv * 2.0 - 1.0) / viewport.zw * eye.w, -1.0)) * mat3(worldToView);
    vec3 crossing = positionAt(uv, 0.0);
    vec4 haze = orreryHeightFogAlong(crossing.y + direction.y * orreryClearReach(crossing), direction, skyDistance);
    fragment = vec4(haze.rgb * lightScale, 1.0) * haze.a;
}

#endif
