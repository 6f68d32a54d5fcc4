// Screen-space refraction, for KHR_materials_transmission and KHR_materials_volume. transparent_pass.cpp says when the
// scene is copied, and when glass is blended instead.

uniform sampler2D orreryRefracted;

// The scene where the refracted ray leaves the glass, as it is stored. Four taps hide the blocks of the mipmaps.
vec3 orreryBehindGlass(Surface surface) {
    const float blurPerAlpha = 0.15; // in heights of the view, since the distance to what is behind is unknown
    vec3 exit = surface.position;
#ifdef ORRERY_VOLUME
    exit += refract(-toEyeFrom(exit), surface.normal, 1.0 / orreryMaterial.ior) * orreryLayers.thickness;
#endif
    vec4 clip = worldToClip * vec4(exit, 1.0);
    vec2 at = clip.xy / max(clip.w, 1e-6) * 0.5 + 0.5;
    vec2 size = vec2(textureSize(orreryRefracted, 0));
    float texels = blurPerAlpha * orreryTransmittedAlpha(surface) * size.y;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; ++i)
        sum += textureLod(orreryRefracted, at + (vec2(i & 1, i >> 1) - 0.5) * texels / size, log2(max(texels, 1.0))).rgb;
    return sum / 4.0;
}

// `light` is what the surface reflects and emits.
vec4 orreryGlassFragment(Surface surface, vec3 light, float opacity) {
    vec3 passed = orreryLayers.transmitted;
    if (inputs.glassStep == 1.0) return vec4(mix(vec3(1.0), passed, opacity), 1.0);

    // What is behind has its own fog already, which includes that in front of the glass.
    light = orreryFogged(light, worldPosition, 0.0) + orreryFogged(vec3(0.0), worldPosition, 1.0) * (1.0 - passed);
    light = clamp(light, 0.0, 1000.0) * lightScale;
    return opacity * (inputs.glassStep == 2.0 ? vec4(light, 0.0) : vec4(light + passed * orreryBehindGlass(surface), 1.0));
}
