// Lights a decal as surface.glsl lights a model.

// A model has these as varyings.
vec3 worldPosition;
vec3 worldNormal;

// The pixels beside this one may have been discarded, so screen derivatives are undefined. The lighting takes them of
// the depth, whose slopes are known, and of directions, for which it is told that the surface is flat.
vec2 viewDepthSlopes;
float derivative(float depth, float slope) { return slope; }
vec3 derivative(vec3 direction, float slope) { return vec3(0.0); }
#define dFdx(value) derivative(value, viewDepthSlopes.x)
#define dFdy(value) derivative(value, viewDepthSlopes.y)
#include "lighting.glsl"
#include "environment.glsl"
#include "ambient_light.glsl"
#include "image_light.glsl"

uniform sampler2D normalTexture;
uniform sampler2D emissiveTexture;

// `uvs` has the place in the images, and its change from pixel to pixel each way.
vec3 decalLight(Receiver receiver, vec3 color, mat3x2 uvs) {
    Surface surface = Surface(receiver.position + inputs.origin, receiver.normal, uvs[0], vec4(color, 1.0), glow.rgb, vec2(0.0, 1.0), false);
#ifdef PBR_SHADING
    surface.gloss.y = glow.a;
    surface.physical = true;
#endif
#ifdef ORRERY_MULTISAMPLED // the depth is that of a sample off the pixel's middle, so the point may be under the surface
    surface.position += receiver.normal * (0.5 * min(length(receiver.perX), length(receiver.perY)));
#endif
#ifndef PLAIN
    if (inputs.hasNormalMap > 0.0) {
        vec3 bump = textureGrad(normalTexture, uvs[0], uvs[1], uvs[2]).xyz * 2.0 - 1.0;
        vec3 toRight = boxX.xyz - receiver.normal * dot(boxX.xyz, receiver.normal);
        toRight *= inversesqrt(max(dot(toRight, toRight), 1e-30)); // it is 0 on a wall that faces along the box's x
        vec3 toTop = cross(receiver.normal, toRight);
        toTop *= -sign(dot(toTop, topPlane.xyz));
        surface.normal = normalize(toRight * bump.x + toTop * bump.y + receiver.normal * max(bump.z, 1e-3));
    }
#endif
    if (inputs.hasEmissiveMap > 0.0) surface.emission *= textureGrad(emissiveTexture, uvs[0], uvs[1], uvs[2]).rgb;

    worldPosition = surface.position;
    worldNormal = receiver.normal;
    viewDepthSlopes = -vec2((mat3(worldToView) * receiver.perX).z, (mat3(worldToView) * receiver.perY).z);
    orreryWeighLobes(surface);
    float sunlight = sunlightAt(surface.position, receiver.normal);
    return indirectLight(surface) + surface.emission + directLight(surface, sunlight, gl_FragCoord.xy);
}
