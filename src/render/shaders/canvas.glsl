// Glyphs and panels. Both are distance fields, so both have edges one pixel wide at any size.
VARYING vec2 uv;
VARYING vec2 fromCenter;
flat VARYING vec2 halfSize;
flat VARYING vec4 color;
flat VARYING vec4 shape;

#ifdef VERTEX

// Laid out as CanvasPass::Quad.
layout(location = 4) in vec4 area;
layout(location = 5) in vec4 atlasArea;
layout(location = 6) in vec4 quadColor;
layout(location = 7) in vec4 quadShape;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    float margin = quadShape.x > 0.0 ? 0.0 : 1.0 / canvasScale.z; // room for a panel's soft edge
    vec2 position = mix(area.xy - margin, area.zw + margin, corner);
    gl_Position = vec4(position * canvasScale.xy + vec2(-1.0, 1.0), 0.0, 1.0);

    uv = mix(atlasArea.xy, atlasArea.zw, corner);
    halfSize = (area.zw - area.xy) * 0.5;
    fromCenter = position - (area.xy + halfSize);
    color = vec4(toSrgb(quadColor.rgb), clamp(quadColor.a, 0.0, 1.0));
    shape = quadShape;
}

#else

uniform sampler2D colorTexture;

void main() {
    float insideGlyph = (texture(colorTexture, uv).r - 128.0 / 255.0) * shape.x + shape.y;

    float radius = min(shape.z, min(halfSize.x, halfSize.y));
    vec2 past = abs(fromCenter) - halfSize + radius;
    float insidePanel = radius - length(max(past, 0.0)) - min(max(past.x, past.y), 0.0);

    float coverage = clamp((shape.x > 0.0 ? insideGlyph : insidePanel) * canvasScale.z + 0.5, 0.0, 1.0);
    fragment = vec4(color.rgb, 1.0) * (color.a * coverage);
}

#endif
