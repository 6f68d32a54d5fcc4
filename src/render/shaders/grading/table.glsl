// Colour grading by a table. Both textures hold differences from their input, so that half floats are exact for a table
// that changes nothing, and finest where it changes little.
#ifdef ORRERY_COLOR_GRADING
uniform sampler3D orreryColorTable;
uniform sampler2D orreryScratch0; // the curves, which give places in the cube

// Inputs of 0 and 1 are at the middles of the first and the last texel.
vec3 orreryBetweenTexels(vec3 place, int texels) {
    return (place * float(texels - 1) + 0.5) / float(texels);
}

vec3 orreryGraded(vec3 encoded) {
    vec3 place = encoded;
    if (inputs.grading.y > 0.0) {
        vec3 at = orreryBetweenTexels(encoded, textureSize(orreryScratch0, 0).x);
        place += vec3(textureLod(orreryScratch0, vec2(at.r, 0.5), 0.0).r, textureLod(orreryScratch0, vec2(at.g, 0.5), 0.0).g,
                      textureLod(orreryScratch0, vec2(at.b, 0.5), 0.0).b);
    }
    vec3 change = textureLod(orreryColorTable, orreryBetweenTexels(place, textureSize(orreryColorTable, 0).x), 0.0).rgb;
    return mix(encoded, clamp(place + change, 0.0, 1.0), inputs.grading.x);
}
#endif
