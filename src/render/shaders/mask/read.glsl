uniform sampler2D orreryScratch1;

// The number of the model that shows at a pixel, or 0. See ModelMask.
uint maskAt(ivec2 pixel) {
    uvec4 bytes = uvec4(texelFetch(orreryScratch1, pixel, 0) * 255.0 + 0.5);
    return bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24;
}
