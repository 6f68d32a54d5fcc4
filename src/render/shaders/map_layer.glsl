// Copies a map into a layer of an array texture, at the array's size.
#include "screen.glsl"
#ifdef FRAGMENT

uniform sampler2D colorTexture;

void main() {
    fragment = texture(colorTexture, uv);
}

#endif
