layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec2 vertexUv;
layout(location = 3) in vec4 vertexColor;
layout(location = 4) in vec4 row0; // the instance's matrix
layout(location = 5) in vec4 row1;
layout(location = 6) in vec4 row2;
layout(location = 7) in vec4 tint;
#ifdef SKINNED
layout(location = 8) in vec4 joints;
layout(location = 9) in vec4 jointWeights;
#endif
#ifdef ORRERY_TANGENTS
layout(location = 10) in vec4 orreryVertexTangent;
#endif
#ifdef ORRERY_SECOND_UVS
layout(location = 11) in vec2 orreryVertexSecondUv;
#endif

// Laid out by PoseEvaluator::addDeform and DrawQueue::sort, and in GpuMesh.
uniform sampler2D deformData;
uniform sampler2D morphData;

vec4 deform(int index) {
    return texelFetch(deformData, texelOf(index), 0);
}

// Cofactors keep a normal upright under any scale, with no inverse. A mirror would turn it inside out.
// A tangent lies in the surface, so it is transformed as an edge is, and a mirror reverses its bitangent.
void transform(mat3x4 rows, inout vec3 position, inout vec3 normal) {
    mat3 cofactors = mat3(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz), cross(rows[0].xyz, rows[1].xyz));
    position = vec4(position, 1.0) * rows;
    float hand = dot(rows[0].xyz, cofactors[0]) < 0.0 ? -1.0 : 1.0;
    normal = normalize(normal * cofactors) * hand;
#ifdef ORRERY_TANGENTS
    vec3 along = vec4(orreryTangent.xyz, 0.0) * rows;
    orreryTangent = vec4(along * inversesqrt(max(dot(along, along), 1e-30)), orreryTangent.w * hand);
#endif
}

void main() {
    vec3 position = vertexPosition;
    vec3 normal = vertexNormal;
#ifdef ORRERY_TANGENTS
    orreryTangent = orreryVertexTangent;
#endif
#if defined(MORPHED) || defined(SKINNED)
    int first = int(deform(int(inputs.firstDeform) + gl_InstanceID).x);
#endif
#ifdef MORPHED
    for (int i = 0; i < 8; ++i) {
        vec2 target = i % 2 == 0 ? deform(first + i / 2).xy : deform(first + i / 2).zw;
        int shift = 2 * (gl_VertexID * int(inputs.morphCount) + int(target.x));
        vec4 moved = texelFetch(morphData, texelOf(shift), 0);
        position += moved.xyz * target.y;
#ifdef ORRERY_TANGENTS
        orreryTangent.xyz += texelFetch(morphData, texelOf(shift + int(moved.w)), 0).xyz * target.y;
#endif
        normal += texelFetch(morphData, texelOf(shift + 1), 0).xyz * target.y;
    }
    first = int(deform(first + 4).x);
#endif
#ifdef SKINNED // linear blend skinning
    mat3x4 skin = mat3x4(0.0);
    for (int i = 0; i < 4; ++i) {
        int joint = first + 3 * int(joints[i]);
        skin += mat3x4(deform(joint), deform(joint + 1), deform(joint + 2)) * jointWeights[i];
    }
    transform(skin, position, normal);
#endif
#ifdef HAS_displace
    position = displace(position, normal, vertexUv);
#endif
#ifdef ORRERY_VOLUME
    orreryMeshScale = length(vec4(normalize(normal), 0.0) * mat3x4(row0, row1, row2));
#endif
    transform(mat3x4(row0, row1, row2), position, normal);

    worldPosition = position;
    worldNormal = normal;
    meshUv = vertexUv;
#ifdef ORRERY_SECOND_UVS
    orrerySecondUv = orreryVertexSecondUv;
#endif
#ifdef ORRERY_POINTS
    gl_PointSize = 1.0;
#endif
    meshColor = vertexColor * tint;
#ifdef ORRERY_LOD_FADE
    orreryFadeSteps = floor(tint.a / 2.0);
    meshColor.a = vertexColor.a * (tint.a - 2.0 * orreryFadeSteps);
#endif
#ifdef DEPTH_ONLY
    gl_Position = orreryShadowClip(position);
#else
    gl_Position = worldToClip * vec4(position, 1.0);
#endif
}
