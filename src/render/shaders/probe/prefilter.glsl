// One level of a probe's map, convolved with GGX as seen along the normal: Karis, "Real Shading in Unreal Engine 4",
// 2013. Each sample reads the mipmap whose texels cover its share of the lobe, so a few give no noise: Krivanek and
// Colbert, "Real-time Shading with Filtered Importance Sampling", 2008.
#include "screen.glsl"
#ifdef FRAGMENT

struct OrreryInputs {
    float alpha; // 0 for a plain mipmap
    float samples;
    float level;
    float sourceSide;
    float texels; // a side of what is drawn
    vec3 axis;    // of a cube map's face
    vec3 toRight;
    vec3 toBottom;
};
uniform OrreryInputs inputs;
uniform samplerCube orreryScratch0;

vec3 directionHere() {
#ifdef OCTAHEDRAL
    // The outer texels lie on the fold, where both sides then agree, so there is no seam and no border.
    vec2 at = floor(gl_FragCoord.xy) / (inputs.texels - 1.0) * 2.0 - 1.0;
    float height = 1.0 - abs(at.x) - abs(at.y);
    at += sign(at) * min(height, 0.0);
    return normalize(vec3(at.x, height, at.y));
#else
    return normalize(inputs.axis + (uv.x * 2.0 - 1.0) * inputs.toRight + (uv.y * 2.0 - 1.0) * inputs.toBottom);
#endif
}

void main() {
    const mat2 goldenTurn = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);
    vec3 normal = directionHere();
    vec3 tangent = normalize(cross(normal, abs(normal.y) < 0.9999 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    vec3 bitangent = cross(normal, tangent);
    float alpha2 = inputs.alpha * inputs.alpha;
    float aboveHorizon = 1.0 / (1.0 + alpha2); // the share of the distribution whose reflections count
    float texelsPerSteradian = inputs.sourceSide * inputs.sourceSide * 6.0 / 12.566371;

    // In levels. Samples that overlap hide their pattern round a bright lamp, but a few would blur the lobe too much.
    float overlap = min(inputs.samples / 64.0, 0.6);

    vec4 sum = vec4(0.0);
    vec2 around = vec2(1.0, 0.0);
    for (float i = 0.5; i < inputs.samples; ++i) {
        float share = aboveHorizon * i / inputs.samples;
        float spread = 1.0 + (alpha2 - 1.0) * share;
        float NoL = 2.0 * (1.0 - share) / spread - 1.0;
        around = goldenTurn * around;
        vec3 sideways = tangent * around.x + bitangent * around.y;
        // The density of directions is D / 4, and D is spread^2 / (pi alpha^2).
        float solidAngle = 12.566371 * alpha2 / (spread * spread) * aboveHorizon / inputs.samples;
        float level = 0.5 * log2(max(solidAngle * texelsPerSteradian, 1.0)) + overlap;
        vec3 toLight = normal * NoL + sideways * sqrt(max(1.0 - NoL * NoL, 0.0));
        sum += vec4(textureLod(orreryScratch0, toLight, alpha2 > 0.0 ? level : inputs.level).rgb, 1.0) * NoL;
    }
    fragment = sum / sum.a;
}

#endif
