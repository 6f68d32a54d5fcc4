// A game's effect on the opaque things and the sky, from a copy of them.
#include "screen.glsl"
#ifdef FRAGMENT

uniform vec4 inputs[4];
uniform sampler2D spriteTexture; // here, the copy
uniform sampler2D depthTexture;

vec4 values(int i) {
    return inputs[i];
}

vec3 sceneColor(vec2 at) {
    return textureLod(spriteTexture, at, 0.0).rgb / lightScale;
}

vec3 scenePosition(vec2 at) {
    return positionAt(at, textureLod(depthTexture, at, 0.0).r);
}

#include "own"

void main() {
#ifdef HAS_effect
    fragment = vec4(max(effect(uv), 0.0) * lightScale, 1.0);
#else
    discard;
#endif
}

#endif
