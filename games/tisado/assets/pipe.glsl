// Plates with glowing seams, in the colour of the tint. u goes once round, and v counts nodes. Far off the pipe is cut
// short, so that a new segment grows and does not pop in.
#ifdef FRAGMENT

// How much of this pixel is covered by lines of that width, one at each whole number.
float lines(float at, float width) {
    float blur = max(fwidth(at), 1e-5);
    float covered = clamp((width / 2.0 - abs(fract(at + 0.5) - 0.5)) / blur + 0.5, 0.0, min(width / blur, 1.0));
    return mix(covered, width, smoothstep(0.3, 0.8, blur));
}

void shade(inout Surface surface) {
    vec3 glow = surface.color.rgb;
    vec2 plate = surface.uv * vec2(12.0, 0.25) + vec2(0.5, 0.0);
    float chequer = mod(floor(plate.x) + floor(plate.y), 2.0) * (1.0 - smoothstep(0.1, 0.5, fwidth(plate.y)));
    float seams = max(lines(plate.x, 0.025), lines(plate.y, 0.02));
    float rails = max(lines(plate.x / 3.0 + 1.0 / 3.0, 0.014), lines(plate.y / 5.0, 0.012));

    // A tint that is brighter than 1 floods the plates too.
    float flood = clamp(max(glow.r, glow.b) - 1.0, 0.0, 1.0);
    surface.color.rgb = (vec3(0.012, 0.016, 0.045) + glow * mix(0.04, 0.16, flood)) * (1.0 + 0.55 * chequer);
    surface.emission = glow * max(seams * 0.65, rails * 2.0) + glow * mix(0.008, 0.06, flood);
    float edge = 1.0 - abs(dot(surface.normal, normalize(eye.xyz - surface.position)));
    surface.emission += glow * 0.22 * pow(edge, 16.0);
    surface.color.a = step(length(surface.position), 760.0);
}

#endif
