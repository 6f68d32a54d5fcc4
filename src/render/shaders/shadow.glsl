// Depth as the sun sees it.
#ifdef VERTEX

layout(location = 0) in vec3 vertexPosition;
layout(location = 4) in vec4 row0;
layout(location = 5) in vec4 row1;
layout(location = 6) in vec4 row2;

void main() {
    gl_Position = worldToShadow * vec4(vec4(vertexPosition, 1.0) * mat3x4(row0, row1, row2), 1.0);
    gl_Position.z = max(gl_Position.z, -1.0); // what is nearer to the sun than the map reaches still casts a shadow
}

#else

void main() {
    fragment = vec4(0.0);
}

#endif
