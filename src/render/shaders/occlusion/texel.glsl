// A texel of ambient occlusion has the visibility, and the depth in front of the camera as the top 24 bits of a float.
// So it needs no float target, and one read serves a filter that must know of edges.
vec4 orreryPackOcclusion(float visibility, float depth) {
    return vec4(visibility, vec3((uvec3(floatBitsToUint(depth)) >> uvec3(24, 16, 8)) & 255u) / 255.0);
}

float orreryOcclusionDepth(vec4 texel) {
    uvec3 bytes = uvec3(texel.gba * 255.0 + 0.5);
    return uintBitsToFloat((bytes.x << 24) | (bytes.y << 16) | (bytes.z << 8));
}

// The occlusion has half as many texels as the scene has pixels, each way. They fill a corner of its texture.
vec2 orreryOcclusionSize() {
    return floor(0.5 / viewport.xy + 0.75);
}

// The width of one of those texels in the world.
float orreryOcclusionTexelWidth(float depth) {
    return 4.0 * viewport.y / abs(viewport.w) * mix(1.0, depth, eye.w);
}

// From 1 to 0, as a texel's depth strays from that of a surface which goes on at the same slope.
float orrerySameSurface(vec4 texel, float depth, float rise) {
    const float depthPrecision = 1e-4; // of itself, in a texel
    float tolerance = 3.0 * orreryOcclusionTexelWidth(depth) + 0.5 * abs(rise) + depthPrecision * abs(depth);
    return max(1.0 - abs(orreryOcclusionDepth(texel) - depth - rise) / tolerance, 0.0);
}
