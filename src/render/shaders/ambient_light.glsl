// Irradiance over pi: what a white, matte surface shows of the light that comes from all around.
vec3 orreryDiffuseLight(vec3 position, vec3 normal) {
    return ambientOn(normal);
}

// What a surface reflects from a direction, where walls may hide the sky.
vec3 orrerySpecularLight(vec3 position, vec3 normal, vec3 direction, float roughness) {
    return reflected(direction, roughness);
}
