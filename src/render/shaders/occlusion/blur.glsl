// One direction of a bilateral blur. The noise in gtao.glsl repeats every four texels, so a box that wide cancels it. This
// is two such boxes in one, a tent, which also cancels noise that grows across it, as it does towards a crease.
#include "screen.glsl"
#ifdef FRAGMENT
#include "occlusion/texel.glsl"

struct OrreryInputs {
    vec2 direction;
    float exponent;
};
uniform OrreryInputs inputs;
uniform sampler2D orreryScratch0;

void main() {
    vec2 last = orreryOcclusionSize() - 1.0;
    vec4 texels[7];
    for (int i = 0; i < 7; ++i) {
        vec2 at = clamp(floor(gl_FragCoord.xy) + inputs.direction * float(i - 3), vec2(0.0), last);
        texels[i] = texelFetch(orreryScratch0, ivec2(at), 0);
    }
    float depth = orreryOcclusionDepth(texels[3]);
    float before = depth - orreryOcclusionDepth(texels[2]);
    float after = orreryOcclusionDepth(texels[4]) - depth;
    float slope = abs(before) < abs(after) ? before : after;

    vec2 sum = vec2(0.0);
    for (int i = 0; i < 7; ++i) {
        float weight = min(2.0 * orrerySameSurface(texels[i], depth, slope * float(i - 3)), 1.0);
        sum += vec2(texels[i].r, 1.0) * weight * float(4 - abs(i - 3));
    }
    fragment = vec4(pow(max(sum.x / sum.y, 1e-4), inputs.exponent), texels[3].gba);
}

#endif
