// Numbers from -1 to 1, in 8 bits that hold 0 exactly.
vec2 packSigned(vec2 value) {
    return (value * 127.0 + 128.0) / 255.0;
}

vec2 unpackSigned(vec2 bits) {
    return (bits * 255.0 - 128.0) / 127.0;
}

vec4 fetchClamped(sampler2D source, ivec2 texel) {
    return texelFetch(source, clamp(texel, ivec2(0), textureSize(source, 0) - 1), 0);
}

// The part of a texel at a distance that a blur of this radius covers.
float coverage(float radius, float away) {
    return clamp(radius - away + 0.5, 0.0, 1.0);
}
