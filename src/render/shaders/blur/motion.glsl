// The reconstruction filter; see motion_blur.cpp.
#include "screen.glsl"
#ifdef FRAGMENT
#include "blur/packing.glsl"

struct OrreryInputs {
    float maxReach;
    float tileSide;
    float samples; // along each of the two lines
};
uniform OrreryInputs inputs;
uniform sampler2D colorTexture;
uniform sampler2D orreryScratch0; // the longest velocity that reaches each tile
uniform sampler2D orreryScratch1; // as velocity.glsl writes it

const float minReach = 0.5; // in pixels; what moves less is sharp

// Its reach in pixels, and its depth.
vec3 motionAt(ivec2 pixel) {
    vec4 texel = fetchClamped(orreryScratch1, pixel);
    return vec3(unpackSigned(texel.xy) * inputs.maxReach, (texel.z * 256.0 + texel.w) * 255.0);
}

// Whether a sample is of another thing that passes in front of this pixel's. At one depth, the faster is in front.
float passesInFront(vec3 other, vec3 own) {
    const float sameDepth = 1.5; // in steps of the 16 bits
    float speed = length(other.xy);
    float ownSpeed = length(own.xy);
    float apart = smoothstep(0.25, 0.5, distance(other.xy, own.xy) / max(max(speed, ownSpeed), 2.0 * minReach));
    return other.z < own.z + (speed > ownSpeed ? sameDepth : -sameDepth) ? apart : 0.0;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec2 dominant = unpackSigned(texelFetch(orreryScratch0, pixel / int(inputs.tileSide), 0).xy) * inputs.maxReach;
    float longest = length(dominant);
    if (longest < minReach) discard;

    // Interleaved gradient noise turns the ghosts of few samples into fine grain.
    float jitter = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    vec3 own = motionAt(pixel);
    vec4 layer = vec4(texelFetch(colorTexture, pixel, 0).rgb, 1.0) * 1e-3;
    vec4 front = vec4(0.0);
    for (float i = 0.0; i < inputs.samples; ++i) {
        float along = (i + jitter) / inputs.samples * 2.0 - 1.0;

        // This pixel's own streak. Past a thing's edge, what is beside it stands in for what is behind it.
        ivec2 at = ivec2(floor(gl_FragCoord.xy + own.xy * along));
        layer += vec4(fetchClamped(colorTexture, at).rgb, 1.0) * (1.0 - passesInFront(motionAt(at), own));

        // What sweeps over it covers it for a part of the exposure that falls with its speed.
        at = ivec2(floor(gl_FragCoord.xy + dominant * along));
        vec3 other = motionAt(at);
        float reach = abs(dot(other.xy, dominant)) / longest;
        float sweeps = passesInFront(other, own) * step(max(abs(along) * longest, minReach), reach + 1e-3);
        if (sweeps > 0.0) front += vec4(fetchClamped(colorTexture, at).rgb, 1.0) * (sweeps * longest / (reach * inputs.samples));
    }
    front /= max(front.a, 1.0);
    fragment = vec4(front.rgb + layer.rgb * ((1.0 - front.a) / layer.a), 1.0);
}

#endif
