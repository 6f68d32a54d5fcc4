uniform samplerCube probeCube;

vec3 orreryLiveReflection(vec3 direction, float roughness) {
    float level = orreryPrefilteredLevel(probeLevels, direction, roughness, orreryProbeWidening);
    return textureLod(probeCube, direction, level).rgb / lightScale;
}
