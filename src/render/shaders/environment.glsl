// The light that comes from all around. What a game does not call for is included as nothing.
uniform sampler2D sphereTexture;
uniform sampler2D planarReflectionTexture;

#include "ggx/level.glsl"
#ifdef SKY
#include "sky/block.glsl"
#include "sky/irradiance.glsl"
#endif
#ifdef PROBE
#include "probe/live.glsl"
#elif defined(ORRERY_REFLECTION_PROBES) && !defined(PLANAR_MIRROR) && !defined(SPHERE_MAP)
#include "room/rooms.glsl"
#endif

// Irradiance over pi.
vec3 ambientOn(vec3 normal) {
    vec3 light = (ambient * vec4(normal, 1.0)).rgb;
#ifdef SKY
    light += orrerySkyHigherOrders(normal);
#endif
    return max(light, 0.0);
}

vec3 reflected(vec3 direction, float roughness) {
#if defined(PLANAR_MIRROR)
    // The reflection lines up with this view, but for left and right. A bent normal moves the sample, in fractions of the view.
    const float ripplePerRadian = 0.1;
    const float maxRippleOffset = 0.04;
    vec3 bentBy = mat3(worldToView) * (direction - reflect(-toEyeFrom(worldPosition), normalize(worldNormal)));
    vec2 sampledAt = gl_FragCoord.xy * viewport.xy + clamp(bentBy.xy * ripplePerRadian, -maxRippleOffset, maxRippleOffset);
    return textureLod(planarReflectionTexture, vec2(1.0 - sampledAt.x, sampledAt.y), 0.0).rgb / lightScale;
#elif defined(SPHERE_MAP)
    vec3 inView = mat3(worldToView) * direction + vec3(0.0, 0.0, 1.0);
    return texture(sphereTexture, vec2(inView.x, -inView.y) * (0.5 / max(length(inView), 1e-4)) + 0.5).rgb;
#elif defined(PROBE)
    return orreryLiveReflection(direction, roughness);
#else
#ifdef SKY
    vec3 light = orrerySkyTexel(direction, orreryPrefilteredLevel(skyLevels, direction, roughness, orrerySkyTurn.z));
#else
    vec3 light = ambientOn(direction);
#endif
#ifdef ORRERY_IN_ROOMS
    vec4 rooms = orreryRoomReflection(direction, roughness);
    light = rooms.rgb + light * rooms.w;
#endif
    return light;
#endif
}
