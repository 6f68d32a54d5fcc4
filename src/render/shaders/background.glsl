// One triangle that covers the picture, as far away as can be.
VARYING float height;

#ifdef VERTEX

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    height = corner.y;
    gl_Position = vec4(corner * 2.0 - 1.0, 1.0, 1.0);
}

#else

void main() {
    // Under half a step of noise hides the bands of a dark gradient.
    float noise = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    fragment = vec4(toSrgb(mix(backgroundBottom.rgb, backgroundTop.rgb, height)) + noise * (0.9 / 255.0), 1.0);
}

#endif
