// Every model. LIT, TEXTURED and SHADOWED choose what it needs.
VARYING vec3 position;
VARYING vec3 normal;
VARYING vec2 uv;
VARYING vec4 color;
#ifdef SHADOWED
VARYING vec3 shadowPosition;
#endif

#ifdef VERTEX

layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec2 vertexUv;
layout(location = 3) in vec4 vertexColor;
layout(location = 4) in vec4 row0; // the instance's matrix
layout(location = 5) in vec4 row1;
layout(location = 6) in vec4 row2;
layout(location = 7) in vec4 tint;

void main() {
    position = vec4(vertexPosition, 1.0) * mat3x4(row0, row1, row2);
    gl_Position = worldToClip * vec4(position, 1.0);

    // Cofactors keep a normal upright under any scale, with no inverse. A mirror would turn it inside out.
    mat3 cofactors = mat3(cross(row1.xyz, row2.xyz), cross(row2.xyz, row0.xyz), cross(row0.xyz, row1.xyz));
    normal = normalize(vertexNormal * cofactors) * (dot(row0.xyz, cofactors[0]) < 0.0 ? -1.0 : 1.0);

    uv = vertexUv;
    color = vertexColor * tint;
#ifdef SHADOWED
    // Looking up a point just off the surface stops it from shadowing itself.
    shadowPosition = (worldToShadow * vec4(position + normal * (2.0 * shadowTexel.y), 1.0)).xyz * 0.5 + 0.5;
#endif
}

#else

uniform vec4 material[3]; // colour; emissive; specular, shininess, whether blended, whether additive
uniform sampler2D colorTexture;

#ifdef SHADOWED
uniform sampler2DShadow shadowMap;

float sunlight() {
    vec3 nudge = vec3(0.6, -0.6, 0.0) * shadowTexel.x;
    float lit = texture(shadowMap, shadowPosition + nudge.xxz) + texture(shadowMap, shadowPosition + nudge.xyz) +
                texture(shadowMap, shadowPosition + nudge.yxz) + texture(shadowMap, shadowPosition + nudge.yyz);
    vec3 fromCenter = abs(shadowPosition - 0.5);
    float beyond = smoothstep(0.46, 0.5, max(max(fromCenter.x, fromCenter.y), fromCenter.z));
    return mix(lit * 0.25, 1.0, beyond);
}
#else
float sunlight() {
    return 1.0;
}
#endif

vec3 shade(vec3 surface) {
    vec3 n = normalize(gl_FrontFacing ? normal : -normal);
    float facing = max(dot(n, toSun.xyz), 0.0);
    float highlight = 0.0;
    if (material[2].x > 0.0) {
        vec3 halfway = normalize(toSun.xyz + normalize(eye.xyz - position * eye.w));
        highlight = material[2].x * pow(max(dot(n, halfway), 1e-4), material[2].y);
        highlight *= min(facing * 8.0, 1.0); // fades out just before the side that the sun cannot reach
    }

    vec3 ambient = mix(ambientBelow.rgb, ambientAbove.rgb, n.y * 0.5 + 0.5);
    return surface * ambient + (surface * facing + highlight) * sunColor.rgb * sunlight();
}

void main() {
    vec4 surface = color * material[0];
#ifdef TEXTURED
    surface *= texture(colorTexture, uv);
#endif
#ifdef LIT
    vec3 light = toneMap(shade(surface.rgb) + material[1].rgb);
#else
    vec3 light = surface.rgb + material[1].rgb;
#endif

    // Opacity is multiplied in, so that one blend function serves: a glow adds light and hides nothing.
    float fog = clamp(dot(fogPlane, vec4(position, 1.0)), 0.0, 1.0);
    float opacity = mix(1.0, clamp(surface.a, 0.0, 1.0), material[2].z);
    float hides = 1.0 - material[2].w;
    fragment = vec4(toSrgb(mix(light, fogColor.rgb * hides, fog)), hides) * opacity;
}

#endif
