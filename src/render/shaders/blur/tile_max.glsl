// Finds the longest vector in a block of texels. See TileMaxima.
#include "screen.glsl"
#ifdef FRAGMENT
#include "blur/packing.glsl"

struct OrreryInputs {
    vec2 stride; // from one block to the next
    vec2 count;
    float first;
    float nearRadii; // the source has a signed radius in its alpha, of which only the negative ones count
};
uniform OrreryInputs inputs;
uniform sampler2D colorTexture;

void main() {
    ivec2 corner = ivec2(gl_FragCoord.xy) * ivec2(inputs.stride) + int(inputs.first);
    vec2 longest = vec2(0.0);
    for (int y = 0; y < int(inputs.count.y); ++y) {
        for (int x = 0; x < int(inputs.count.x); ++x) {
            vec4 texel = fetchClamped(colorTexture, corner + ivec2(x, y));
            vec2 value = inputs.nearRadii > 0.0 ? vec2(max(-unpackSigned(texel.aa).x, 0.0), 0.0) : unpackSigned(texel.xy);
            if (dot(value, value) > dot(longest, longest)) longest = value;
        }
    }
    fragment = vec4(packSigned(longest), 0.0, 1.0);
}

#endif
