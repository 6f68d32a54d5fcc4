// FIRST draws an emitter's particles from its buffer. Otherwise each is worked out from its number and the time.
VARYING vec2 corner;
flat VARYING vec4 color;

// The look: sizes, streak and whether it hides; two colours. See ParticlePass::draw for the rest.
uniform vec4 inputs[10];

#ifdef VERTEX

#ifdef FIRST
layout(location = 0) in vec4 place;  // and its age
layout(location = 1) in vec4 motion; // and its life
#endif

struct Particle {
    vec3 position;
    vec3 velocity;
    float spent; // of its life
    float scale;
    float opacity;
};

Particle particle() {
#ifdef FIRST
    return Particle(place.xyz, motion.xyz, place.w / motion.w, 1.0, 1.0);
#else
    int kind = int(inputs[7].x);
    int seed = int(inputs[7].y) * 3;
    vec4 own = random(gl_InstanceID, seed);
    float share = 1.0 - inputs[6].w * own.x;
    float life = inputs[4].w * share;
    float age = inputs[3].w;
    int generation = kind == 1 ? int(floor(age / life + own.y)) : 0;
    if (kind == 1) age = fract(age / life + own.y) * life;

    vec4 way = random(gl_InstanceID + generation * 1000003, seed + 1);
    vec3 start = random(gl_InstanceID + generation * 1000003, seed + 2).xyz * inputs[4].xyz;
    vec3 velocity = (inputs[5].xyz + randomDirection(way.xy) * inputs[5].w) * share;
    vec3 moved = start + (velocity + inputs[6].xyz * (age / 2.0)) * age;
    velocity += inputs[6].xyz * age;
    if (kind != 2) return Particle(inputs[3].xyz + moved, velocity, age / life, share, 1.0);

    // Each keeps its place in the world as the area moves, and fades out before it wraps.
    vec3 within = fract((moved - inputs[3].xyz) / max(inputs[4].xyz, 1e-6));
    vec3 edge = mix(vec3(1.0), min(within, 1.0 - within) * 8.0, step(1e-6, inputs[4].xyz));
    return Particle(inputs[3].xyz + within * inputs[4].xyz, velocity, 0.0, share, min(min(min(edge.x, edge.y), edge.z), 1.0));
#endif
}

void main() {
    Particle p = particle();
    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    float radius = mix(inputs[0].x, inputs[0].y, p.spent) * p.scale / 2.0;
    vec3 seen = (worldToView * vec4(p.position, 1.0)).xyz;
    vec3 way = mat3(worldToView) * p.velocity * inputs[0].z / 2.0;
    vec2 streak = way.xy - seen.xy * (eye.w * way.z / min(seen.z, -3.0 * abs(way.z) - 1e-3)); // what comes nearer moves outwards
    vec2 along = length(streak) > 1e-6 ? normalize(streak) : vec2(1.0, 0.0);
    vec2 offset = along * corner.x * (radius + length(streak)) + vec2(-along.y, along.x) * corner.y * radius;

    gl_Position = worldToClip * vec4(p.position + vec3(offset, 0.0) * mat3(worldToView), 1.0);
    if (!(p.spent >= 0.0 && p.spent < 1.0)) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    color = mix(inputs[1], inputs[2], p.spent);
    color.a *= p.opacity * (1.0 - fogAt(p.position));
}

#else

uniform sampler2D colorTexture;

void main() {
#ifdef COLOR_MAP
    vec4 here = color * texture(colorTexture, corner * vec2(0.5, -0.5) + 0.5);
#else
    float inside = max(1.0 - dot(corner, corner), 0.0);
    vec4 here = vec4(color.rgb, color.a * inside * inside);
#endif
    fragment = vec4(here.rgb * lightScale, inputs[0].w) * clamp(here.a, 0.0, 1.0);
}

#endif
