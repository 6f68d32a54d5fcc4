#ifdef SHADOWED
uniform sampler2DShadow shadowMap;

// Percentage-closer filtering (PCF) over a square of taps.
float sunlightAt(vec3 position, vec3 normal) {
    const float normalOffset = 1.4; // in texels; looking up a point just off the surface prevents shadow acne
    const float reach = SHADOW_TAPS >= 9 ? 1.0 : SHADOW_TAPS >= 4 ? 0.6 : 0.0;
    const int side = SHADOW_TAPS >= 9 ? 3 : SHADOW_TAPS >= 4 ? 2 : 1;
    vec3 at = (worldToShadow * vec4(position + normal * ((normalOffset + reach) * shadowTexel.y), 1.0)).xyz * 0.5 + 0.5;
    float lit = 0.0;
    for (int i = 0; i < side * side; ++i) {
        vec2 offset = (vec2(i % side, i / side) * 2.0 / max(float(side - 1), 1.0) - 1.0) * reach;
        lit += textureLod(shadowMap, at + vec3(offset * shadowTexel.x, 0.0), 0.0);
    }
    vec3 fromCenter = abs(at - 0.5);
    return mix(lit / float(side * side), 1.0, smoothstep(0.46, 0.5, max(max(fromCenter.x, fromCenter.y), fromCenter.z)));
}
#else
float sunlightAt(vec3 position, vec3 normal) {
    return 1.0;
}
#endif
