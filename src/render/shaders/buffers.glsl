// Shows one of `Buffer` in place of the picture.
#include "screen.glsl"
#ifdef FRAGMENT

uniform vec4 inputs[5];
uniform sampler2D emissiveTexture; // here, the diffuse colour
uniform sampler2D normalTexture;
uniform sampler2D metalRoughTexture;
uniform sampler2D depthTexture;
uniform sampler2D spriteTexture; // here, what is bright

void main() {
    int shown = int(inputs[0].w);
    float depth = texture(depthTexture, uv).r;
    vec3 color = toSrgb(texture(spriteTexture, uv).rgb / lightScale);
    if (shown == 1) color = depth < 1.0 ? fract(positionAt(uv, depth) / 16.0 + 0.5) : vec3(0.0);
    if (shown == 2) color = texture(normalTexture, uv).rgb;
    if (shown == 3) color = toSrgb(texture(emissiveTexture, uv).rgb);
    if (shown == 4) color = texture(metalRoughTexture, uv).rgb;
    fragment = vec4(color, 1.0);
}

#endif
