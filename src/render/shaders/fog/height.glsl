// Exponential height fog. Its optical depth along a ray has a closed form: Wenzel, "Real-time Atmospheric Effects in
// Games", 2006.

// Laid out as HeightFogBlock in height_fog.cpp.
layout(std140) uniform OrreryHeightFog {
    vec4 orreryFogColor; // a: the most that it hides
    vec4 orreryFogGlow;  // a: how fast it falls off, by the cosine of the angle from the sun
    float orreryFogDensity;
    float orreryFogHeight;
    float orreryFogFalloff; // 1 over the falloff height
    float orreryFogStart;
};

// The fog's colour and opacity along the `reach` of a ray that starts at a height.
vec4 orreryHeightFogAlong(float startHeight, vec3 direction, float reach) {
    const float maxExponent = 40.0; // fog this dense is opaque at once, and denser would overflow
    const float minRise = 1e-3;     // in falloff heights; below it, 1 - exp(-rise) would lose its digits

    // From the lower end the density only falls, so no term grows without bound.
    float lowest = startHeight + min(direction.y * reach, 0.0);
    float density = orreryFogDensity * exp(min((orreryFogHeight - lowest) * orreryFogFalloff, maxExponent));
    float rise = max(abs(direction.y) * reach * orreryFogFalloff, minRise);
    float opticalDepth = density * reach * (1.0 - exp(-rise)) / rise;

    float glow = exp2((dot(direction, toSun.xyz) - 1.0) * orreryFogGlow.a); // a spherical Gaussian
    return vec4(orreryFogColor.rgb + orreryFogGlow.rgb * glow, min(1.0 - exp(-opticalDepth), orreryFogColor.a));
}

// How far along a ray the fog begins, from where the ray crosses the near plane.
float orreryClearReach(vec3 crossing) {
    return max(orreryFogStart - distance(crossing, eye.xyz) * eye.w, 0.0);
}

// Between the near plane and a point. In a mirror the near plane is the mirror itself, whose own fog is the rest. From
// the reflected eye, which is under a pond, the ray would pass through dense fog that is not there.
vec4 orreryHeightFogAt(vec3 position) {
    vec4 nearPlane = vec4(0.0, 0.0, 1.0, 1.0) * worldToClip;
    vec3 direction = normalize(position * eye.w - eye.xyz);
    float reach = max(dot(nearPlane, vec4(position, 1.0)) / max(dot(nearPlane.xyz, direction), 1e-12), 0.0);
    reach = max(reach - orreryClearReach(position - direction * reach), 0.0);
    return orreryHeightFogAlong(position.y - direction.y * reach, direction, reach);
}
