// Glyphs, sprites and panels. Glyphs and panels are distance fields, so their edges are one pixel wide at any size.
VARYING vec2 uv;
flat VARYING vec4 color;
flat VARYING vec4 shape;

#ifdef VERTEX

// Laid out as CanvasPass::Quad.
layout(location = 4) in vec4 area;
layout(location = 5) in vec4 quadUv;
layout(location = 6) in vec4 quadColor;
layout(location = 7) in vec4 quadShape;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 position = mix(area.xy, area.zw, corner);
    if (quadShape.x == 0.0 && quadShape.y != 0.0) {
        vec2 middle = (area.xy + area.zw) * 0.5;
        vec2 turn = vec2(cos(quadShape.y), sin(quadShape.y));
        position = middle + mat2(turn.x, turn.y, -turn.y, turn.x) * (position - middle);
    }
    gl_Position = vec4(position * canvasScale.xy + vec2(-1.0, 1.0), 0.0, 1.0);
    uv = mix(quadUv.xy, quadUv.zw, corner);
    color = vec4(toSrgb(quadColor.rgb), 1.0) * clamp(quadColor.a, 0.0, 1.0);
    shape = quadShape;
}

#else

uniform sampler2D colorTexture; // the glyph atlas
uniform sampler2D spriteTexture;

float coverage(float inside) {
    return clamp(inside * canvasScale.z + 0.5, 0.0, 1.0);
}

void main() {
    vec2 across = dFdx(uv);
    vec2 down = dFdy(uv);
    if (shape.x > 0.0) {
        fragment = color * coverage((textureLod(colorTexture, uv, 0.0).r - 128.0 / 255.0) * shape.x + shape.y);
    } else if (shape.x == 0.0) {
        fragment = color * textureGrad(spriteTexture, uv, across, down);
    } else {
        vec2 past = abs(uv) - shape.zw + shape.y;
        float inside = shape.y - length(max(past, 0.0)) - min(max(past.x, past.y), 0.0);
        fragment = color * (coverage(inside) - coverage(inside + shape.x));
    }
}

#endif
