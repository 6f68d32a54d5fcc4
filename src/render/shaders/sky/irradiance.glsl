// What spherical harmonics of the first order leave out of the sky's irradiance; see sky_irradiance.cpp.
vec3 orrerySkyHigherOrders(vec3 n) {
#ifdef PLAIN
    return orreryLampColors[0].rgb * (abs(dot(n, orreryLampDirections[0].xyz)) - 0.5);
#else
    vec2 squares = n.xy * n.xy - n.z * n.z;
    vec4 lamps = abs(vec4(n, 0.0) * orreryLampDirections) - 0.5;
    return (orreryLampColors * lamps + orrerySkyProducts * vec4(n * n.yzx, squares.x) + orrerySkyLastProduct * squares.y).rgb;
#endif
}
