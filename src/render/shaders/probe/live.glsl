uniform samplerCube probeCube;

vec3 orreryLiveReflection(vec3 direction, float roughness) {
    return textureLod(probeCube, direction, orreryPrefilteredLevel(probeLevels, direction, roughness)).rgb / lightScale;
}
