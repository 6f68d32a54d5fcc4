// The three passes of depth of field; see depth_of_field.cpp. A radius is that of the circle of confusion, in texels of
// half the scene's resolution, and is negative in front of the plane of focus.
#include "screen.glsl"
#ifdef FRAGMENT
#include "blur/packing.glsl"

struct OrreryInputs {
    vec2 radiusByDepth; // at a depth of 0, and its slope
    float maxRadius;
    float tileSide;
    float samples;
    float multisampled;
};
uniform OrreryInputs inputs;
uniform sampler2D colorTexture;
uniform sampler2D depthTexture;
uniform sampler2D orreryScratch0; // the largest radius in front that reaches each tile
uniform sampler2D orreryScratch1; // the background as it is gathered, and then the foreground

float radiusAt(ivec2 pixel) {
    float radius = inputs.radiusByDepth.x + inputs.radiusByDepth.y * fetchClamped(depthTexture, pixel).r;
    return clamp(radius, -inputs.maxRadius, inputs.maxRadius);
}

// Of four pixels at the corners of a square.
vec4 cornerRadii(ivec2 corner, int side) {
    return vec4(radiusAt(corner), radiusAt(corner + ivec2(side, 0)), radiusAt(corner + ivec2(0, side)), radiusAt(corner + side));
}

float least(vec4 values) {
    return min(min(values.x, values.y), min(values.z, values.w));
}

float nearRadiusAround(ivec2 texel) {
    return unpackSigned(texelFetch(orreryScratch0, texel / int(inputs.tileSide), 0).xy).x * inputs.maxRadius;
}

// Half resolution is itself a blur, so it takes over as the circle grows from one pixel across to three.
float blurriness(float radius) {
    return smoothstep(0.25, 0.75, abs(radius));
}

#if defined(ORRERY_HALVE)

// Premultiplied by whether it is blurred and behind the plane of focus, so that it can be filtered. Unfiltered samples
// would speckle the disc of a small light.
layout(location = 1) out vec4 background;

// A texel takes the radius of its nearest pixel, so that the background never gathers the colour of a sharp thing. With
// MSAA, that colour is also in the pixels next to those that have the thing's depth.
void main() {
    const float sharpRadius = 0.1;
    ivec2 corner = ivec2(gl_FragCoord.xy) * 2;
    float radius = least(cornerRadii(corner, 1));
    if (inputs.multisampled > 0.0) radius = min(radius, least(cornerRadii(corner - 1, 3)));
    vec3 light = textureLod(colorTexture, gl_FragCoord.xy * 2.0 * viewport.xy, 0.0).rgb;
    background = vec4(light, 1.0) * smoothstep(sharpRadius, 3.0 * sharpRadius, radius);

    // Filtering brings in the texels around, which must spread no further than their own radii.
    for (int i = 0; i < 9 && radius > sharpRadius; ++i) {
        float beside = radiusAt(corner + 2 * ivec2(i % 3 - 1, i / 3 - 1));
        if (beside > sharpRadius) radius = min(radius, beside);
    }
    fragment = vec4(light, packSigned(vec2(radius / inputs.maxRadius)).x);
}

#elif defined(ORRERY_GATHER)

layout(location = 1) out vec4 foreground;

// The colour, and in alpha the radius.
vec4 halvedAt(vec2 offset) {
    vec4 texel = fetchClamped(colorTexture, ivec2(floor(gl_FragCoord.xy + offset)));
    return vec4(texel.rgb, unpackSigned(texel.aa).x * inputs.maxRadius);
}

// Whether a sample is so far in front of this texel that it is another thing, which spreads over it.
float isInFront(float radius, float own) {
    return clamp(1.25 * min(own, 0.0) - radius - 0.25, 0.0, 1.0);
}

// Scatter as gather, over a Vogel disc. It gives premultiplied colour, and how much of the texel that covers. With
// `front` it takes what spreads over the texel from in front, and otherwise the texel's own layer.
vec4 gather(float reach, float own, bool front) {
    const mat2 goldenAngle = mat2(-0.7373688, 0.6754903, -0.6754903, -0.7373688);
    reach += 0.5;
    float share = reach * reach / inputs.samples; // of the disc for each sample, over pi
    vec2 direction = vec2(1.0, 0.0);
    vec4 sum = vec4(0.0);
    for (float i = 0.5; i < inputs.samples; ++i) {
        float away = sqrt(i * share);
        direction *= goldenAngle;
        vec4 texel = halvedAt(direction * away);
        vec4 color = vec4(texel.rgb, 1.0);
        float radius = abs(own);
        if (front) {
            radius = -texel.a;
            color *= isInFront(texel.a, own);
        } else if (own > 0.0) { // what is behind spreads no further than this does, and what is sharp not at all
            radius = min(texel.a, own);
            color = textureLod(orreryScratch1, (gl_FragCoord.xy + direction * away) / vec2(textureSize(orreryScratch1, 0)), 0.0);
        } else { // a blurred edge in front shows what is around it
            color *= 1.0 - isInFront(texel.a, own);
        }
        sum += color * (coverage(radius, away) * share / max(radius * radius, share));
    }
    return sum;
}

void main() {
    const float minRadius = 0.25; // as in blurriness
    const float minWeight = 1e-3;
    ivec2 texel = ivec2(gl_FragCoord.xy);
    float nearest = halvedAt(vec2(0.0)).a;
    // A texel on the edge of a sharp thing works out the background, for those of its pixels that show it.
    float own = nearest < -minRadius ? nearest : -least(-cornerRadii(texel * 2, 1));

    vec4 layer = abs(own) > minRadius ? gather(abs(own), own, false) : vec4(0.0);
    fragment = layer / max(layer.a, minWeight);

    float reach = nearRadiusAround(texel);
    vec4 front = isInFront(-reach, own) > 0.0 ? gather(reach, own, true) : vec4(0.0);
    front /= max(front.a, 1.0);
    foreground = front + fragment * (blurriness(min(own, 0.0)) * (1.0 - front.a));
}

#else

// Nine bilinear samples fill the gaps between those that a gather of this radius took. In front they are closer
// together, since that filter also reaches over what is sharp.
vec4 filled(sampler2D layer, float radius) {
    vec2 texel = 1.0 / vec2(textureSize(layer, 0));
    float apart = (radius > 0.0 ? 0.5 : -0.35) * radius * sqrt(3.14159 / inputs.samples);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 9; ++i) sum += textureLod(layer, (gl_FragCoord.xy * 0.5 + (vec2(i % 3, i / 3) - 1.0) * apart) * texel, 0.0);
    return sum / 9.0;
}

// It is blended over the sharp scene.
void main() {
    const float minWeight = 0.02; // of the texels around that have a layer; with less, the pixel stays sharp
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float own = radiusAt(pixel);
    float reach = nearRadiusAround(pixel / 2);
    vec4 layer = blurriness(own) > 0.0 ? filled(colorTexture, own) : vec4(0.0);
    vec4 front = reach > 0.0 ? filled(orreryScratch1, -reach) : vec4(0.0);
    fragment = front + layer * (blurriness(own) * (1.0 - front.a) / max(layer.a, minWeight));
}

#endif
#endif
