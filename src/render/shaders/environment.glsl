uniform sampler2D sphereTexture;
uniform sampler2D planarReflectionTexture;
uniform samplerCube skyCube;
uniform samplerCube probeCube;

vec3 ambientOn(vec3 normal) {
    return max((ambient * vec4(normal, 1.0)).rgb, 0.0);
}

// A rough surface takes a smaller mipmap, down to two texels a side.
vec3 sampleCubeByRoughness(samplerCube cube, float levels, vec3 direction, float roughness) {
    float pixel = length(dFdx(direction)) + length(dFdy(direction));
    return textureLod(cube, direction, levels + log2(clamp(max(roughness * roughness * 1.5, pixel * 0.4), 1e-5, 0.5))).rgb;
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
    return sampleCubeByRoughness(probeCube, probeLevels, direction, roughness) / lightScale;
#elif defined(SKY)
    return sampleCubeByRoughness(skyCube, skyLevels, direction, roughness) * skyBrightness;
#else
    return ambientOn(direction);
#endif
}
