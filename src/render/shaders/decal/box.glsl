// A decal's box; see decals.cpp. Positions are relative to `inputs.origin`. With neither BLINN_PHONG nor PBR_SHADING, the
// decal is black.
struct OrreryInputs {
    vec4 fromClip[4];
    vec3 origin;
    float ambientFactor; // which image_light.glsl takes from a material
    float first;
    float masked;
    float hasImage;
    float hasNormalMap;
    float hasEmissiveMap;
};
uniform OrreryInputs inputs;

// Laid out by DecalList::pack.
VARYING vec4 boxX; // these three give a point's place in the box, from -0.5 to 0.5
VARYING vec4 boxY;
VARYING vec4 boxZ;
VARYING vec4 topPlane; // where the image begins and ends
VARYING vec4 bottomPlane;
VARYING vec4 decalTint;
VARYING vec4 glow;   // a: the roughness
VARYING vec4 source; // its corner and size
VARYING vec4 fades;  // xy: the opacity at those planes; z: the cosine at which it has faded; w: 1 over the fade's extent
VARYING vec4 flags;  // x: 1 over the depth fade; y: 1 in a strip; zw: the halves of the receivers' mask

#ifdef VERTEX

uniform sampler2D orreryScratch0;

vec4 field(int index) {
    return texelFetch(orreryScratch0, texelOf(10 * (int(inputs.first) + gl_InstanceID) + index), 0);
}

// The corners of a cube as one strip, with a bit for each axis. Its faces look inwards, so that the far ones are drawn,
// and a camera may be within the box.
const int cubeStrip[14] = int[14](7, 6, 5, 4, 0, 6, 2, 7, 3, 5, 1, 0, 3, 2);

void main() {
    boxX = field(0);
    boxY = field(1);
    boxZ = field(2);
    topPlane = field(3);
    bottomPlane = field(4);
    decalTint = field(5);
    glow = field(6);
    source = field(7);
    fades = field(8);
    flags = field(9);

    mat3 rows = mat3(boxX.xyz, boxY.xyz, boxZ.xyz);
    vec3 corner = vec3(ivec3(cubeStrip[gl_VertexID]) >> ivec3(0, 1, 2) & 1) - 0.5;
    corner.x *= -sign(determinant(rows));
    vec3 position = (corner - vec3(boxX.w, boxY.w, boxZ.w)) * inverse(rows);
    gl_Position = worldToClip * vec4(position + inputs.origin, 1.0);
    gl_Position.z = min(gl_Position.z, gl_Position.w * 0.999999); // the far plane must not cut the box open
}

#else

#include "decal/surface.glsl"
#if defined(BLINN_PHONG) || defined(PBR_SHADING)
#include "decal/light.glsl"
#endif

uniform sampler2D colorTexture;

// From (0, 0) at the decal's top left to (1, 1).
vec2 placeOf(vec3 position) {
    vec4 point = vec4(position, 1.0);
    float fromTop = dot(topPlane, point);
    return vec2(dot(boxX, point) + 0.5, fromTop / max(fromTop + dot(bottomPlane, point), 1e-9));
}

void main() {
    Receiver receiver;
    if (!findReceiver(receiver)) discard;
    vec2 place = placeOf(receiver.position);
    vec2 perX = placeOf(receiver.position + receiver.perX) - place;
    vec2 perY = placeOf(receiver.position + receiver.perY) - place;
    bool strip = flags.y > 0.5;

    // It fades over a pixel at its edges, which MSAA cannot smooth. The links of a strip must meet at full strength.
    vec2 inside = min(min(place, 1.0 - place) / max(max(abs(perX), abs(perY)), 1e-9), 1.0);
    float opacity = decalTint.a * mix(fades.x, fades.y, place.y) * inside.x * (strip ? 1.0 : inside.y);
    opacity *= clamp((dot(receiver.normal, normalize(boxY.xyz)) - fades.z) * fades.w, 0.0, 1.0);
    opacity *= min((1.0 - 2.0 * abs(dot(boxY, vec4(receiver.position, 1.0)))) * flags.x, 1.0);

    mat3x2 uvs = mat3x2(fract(source.xy + place * source.zw), perX * source.zw, perY * source.zw);
    vec4 texel = vec4(1.0);
    if (inputs.hasImage > 0.0) {
        texel = unpremultiplied(textureGrad(colorTexture, uvs[0], uvs[1], uvs[2]));
    } else {
        vec2 fromMiddle = place * 2.0 - 1.0;
        texel.a = 1.0 - (strip ? smoothstep(0.6, 1.0, abs(fromMiddle.x)) : smoothstep(0.4, 1.0, length(fromMiddle)));
    }

#if defined(BLINN_PHONG) || defined(PBR_SHADING)
    vec3 light = clamp(decalLight(receiver, texel.rgb * decalTint.rgb, uvs), 0.0, 1000.0);
#else
    vec3 light = vec3(0.0);
#endif
    light = orreryFogged(light, receiver.position + inputs.origin, 1.0);
    fragment = vec4(light * lightScale, 1.0) * clamp(opacity * texel.a, 0.0, 1.0);
}

#endif
