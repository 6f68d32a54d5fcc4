#include "screen.glsl"
#ifdef FRAGMENT
#include "sky/background.glsl"

void main() {
#ifdef SKY
    vec3 light = orrerySkyAt(uv);
#else
    vec3 light = mix(backgroundBottom.rgb, backgroundTop.rgb, uv.y);
#endif
    fragment = vec4(light * lightScale, 1.0);
}

#endif
