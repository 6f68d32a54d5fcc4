void shade(inout Surface surface) {
    surface.color.rgb *= 0.75 + 0.25 * sin(surface.position.x * values.x + seconds);
}
