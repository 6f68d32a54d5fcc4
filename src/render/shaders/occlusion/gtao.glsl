// Ground-truth ambient occlusion (GTAO): Jimenez et al., "Practical Real-Time Strategies for Accurate Indirect Occlusion",
// 2016. In each of a few slices through the pixel, it finds the horizon on both sides, and integrates the cosine between
// them in closed form. All is in the view's space.
#include "screen.glsl"
#ifdef FRAGMENT
#include "occlusion/texel.glsl"

struct OrreryInputs {
    vec4 clipToView0;
    vec4 clipToView1;
    vec4 clipToView2;
    vec4 clipToView3;
    float radius;
};
uniform OrreryInputs inputs;
uniform sampler2D orreryScratch0; // depth

const float halfPi = 1.5707963;
const float nothing = 1.0; // in the depth buffer

float depthAt(vec2 texel) {
    vec2 within = clamp(texel, vec2(0.0), orreryOcclusionSize() - 1.0);
    return within == texel ? texelFetch(orreryScratch0, ivec2(within), 0).r : nothing;
}

vec3 unproject(vec2 texel, float depth) {
    vec3 clip = vec3((texel + 0.5) / orreryOcclusionSize(), depth) * 2.0 - 1.0;
    vec4 position = mat4(inputs.clipToView0, inputs.clipToView1, inputs.clipToView2, inputs.clipToView3) * vec4(clip, 1.0);
    return position.xyz / position.w;
}

// Along the surface, for one texel. The depth buffer is linear across a plane, so the side whose two texels line up with
// this one is of the same surface.
vec3 tangentAt(vec2 texel, float depth, vec2 way) {
    vec2 near = vec2(depthAt(texel - way), depthAt(texel + way));
    vec2 far = vec2(depthAt(texel - 2.0 * way), depthAt(texel + 2.0 * way));
    vec2 bend = abs(2.0 * near - far - depth) + step(nothing, near);
    float slope = bend.x < bend.y ? depth - near.x : near.y - depth;
    return unproject(texel + way, depth + (min(bend.x, bend.y) < 1.0 ? slope : 0.0)) - unproject(texel, depth);
}

// The cosine-weighted arc from the view vector to a horizon, where the normal is at the angle n.
float integrateArc(float horizon, float n) {
    return 0.25 * (cos(n) + 2.0 * horizon * sin(n) - cos(2.0 * horizon - n));
}

// Bayer's matrix of 4 by 4, from 0 to 1.
float orderedDither(ivec2 texel) {
    ivec2 bits = ivec2(texel.x ^ texel.y, texel.y);
    return (float((bits.x & 1) * 8 + (bits.y & 1) * 4 + (bits.x & 2) + ((bits.y & 2) >> 1)) + 0.5) / 16.0;
}

void main() {
    const float maxReach = 0.3;      // of the picture's height; farther reads would miss the cache
    const float fullShade = 0.6;     // of the radius; beyond it, shade fades out, so that near things leave no halo
    const float minElevation = 0.08; // a sine; texels are not exactly in the slice, and a floor must not shade itself
    vec2 texel = floor(gl_FragCoord.xy);
    float depth = depthAt(texel);
    if (depth >= nothing) {
        fragment = orreryPackOcclusion(1.0, 1e30);
        return;
    }
    vec3 position = unproject(texel, depth);
    vec3 toEye = eye.w > 0.0 ? -normalize(position) : vec3(0.0, 0.0, 1.0);
    vec3 normal = normalize(cross(normalize(tangentAt(texel, depth, vec2(1, 0))), normalize(tangentAt(texel, depth, vec2(0, 1)))));
    normal = faceforward(normal, -toEye, normal);
    float texelWidth = orreryOcclusionTexelWidth(-position.z);
    float reach = min(inputs.radius / texelWidth, maxReach * orreryOcclusionSize().y);
    float turn = orderedDither(ivec2(texel));
    float jitter = fract(turn * 7.0); // the same 16 values, in another order

    // The second is what the slices would give with nothing in the way. Its mean is 1, but a few slices miss that.
    vec2 sum = vec2(0.0);
    for (int slice = 0; slice < ORRERY_SLICES; ++slice) {
        float angle = (float(slice) + turn) * 2.0 * halfPi / float(ORRERY_SLICES);
        vec2 way = vec2(cos(angle), sin(angle));
        vec3 across = unproject(texel + way * 16.0, depth) - position;
        across = normalize(across - toEye * dot(across, toEye));
        vec2 projected = vec2(dot(normal, across), max(dot(normal, toEye), 1e-4));
        float n = atan(projected.x, projected.y);

        float visible = 0.0;
        for (int i = 0; i < 2; ++i) {
            float side = float(2 * i - 1);
            float lowest = cos(n + side * halfPi);
            float highest = lowest;
            for (int number = 0; number < ORRERY_STEPS; ++number) {
                float along = (float(number) + fract(jitter + 0.618034 * float(slice))) / float(ORRERY_STEPS);
                vec2 at = texel + round(way * side * (1.0 + along * along * reach));
                float depthThere = depthAt(at);
                vec3 delta = unproject(at, depthThere) - position;
                float away = length(delta);
                float counts = (1.0 - smoothstep(fullShade, 1.0, away / inputs.radius)) *
                               smoothstep(minElevation, 2.0 * minElevation, dot(delta, normal) / away);
                if (depthThere < nothing) highest = max(highest, mix(lowest, dot(delta, toEye) / away, counts));
            }
            visible += integrateArc(side * acos(clamp(highest, -1.0, 1.0)), n);
        }
        sum += length(projected) * vec2(visible, cos(n) + n * sin(n));
    }
    fragment = orreryPackOcclusion(sum.x / sum.y, -position.z);
}

#endif
