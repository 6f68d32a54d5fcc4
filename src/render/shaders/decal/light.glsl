// Lights a decal as surface.glsl lights a model.

// The pixels beside this one may have been discarded, so screen derivatives are undefined. The lighting takes them only
// to blur the reflections of sharply curved surfaces, and is told that this one is flat.
#define dFdx(value) (0.0 * (value))
#define dFdy(value) (0.0 * (value))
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
        vec3 toRight = normalize(boxX.xyz - receiver.normal * dot(boxX.xyz, receiver.normal));
        vec3 toTop = cross(receiver.normal, toRight);
        toTop *= -sign(dot(toTop, topPlane.xyz));
        surface.normal = normalize(toRight * bump.x + toTop * bump.y + receiver.normal * bump.z);
    }
#endif
    if (inputs.hasEmissiveMap > 0.0) surface.emission *= textureGrad(emissiveTexture, uvs[0], uvs[1], uvs[2]).rgb;

    orreryWeighLobes(surface);
    float sunlight = sunlightAt(surface.position, receiver.normal);
    return indirectLight(surface) + surface.emission + directLight(surface, sunlight, gl_FragCoord.xy);
}
