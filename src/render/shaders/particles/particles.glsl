// EMITTED draws an emitter's particles from its buffer. Otherwise each is worked out from its number and the time.
VARYING vec2 corner;
VARYING vec4 color;
#ifdef ORRERY_HEIGHT_FOG
VARYING vec4 haze;
#endif

struct OrreryInputs {
    vec2 sizes; // at birth and at death
    vec4 birthColor;
    vec4 deathColor;
    float streakSeconds;
    float hides; // 0 where it is additive
    // The rest are the fields of Particles, and are not for an emitter.
    float kind;
    float ageSeconds;
    float lifeSeconds;
    vec3 areaCorner;
    vec3 areaSize;
    vec3 velocity;
    float scatter;
    vec3 gravity;
    float variety;
    float seed;
};
uniform OrreryInputs inputs;

#ifdef VERTEX

#ifdef EMITTED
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
#ifdef EMITTED
    return Particle(place.xyz, motion.xyz, place.w / motion.w, 1.0, 1.0);
#else
    int kind = int(inputs.kind);
    int seed = int(inputs.seed) * 3;
    vec4 own = random(gl_InstanceID, seed);
    float share = 1.0 - inputs.variety * own.x;
    float life = inputs.lifeSeconds * share;
    float age = inputs.ageSeconds;
    int generation = kind == 1 ? int(floor(age / life + own.y)) : 0;
    if (kind == 1) age = fract(age / life + own.y) * life;

    vec4 way = random(gl_InstanceID + generation * 1000003, seed + 1);
    vec3 start = random(gl_InstanceID + generation * 1000003, seed + 2).xyz * inputs.areaSize;
    vec3 velocity = (inputs.velocity + randomDirection(way.xy) * inputs.scatter) * share;
    vec3 moved = start + (velocity + inputs.gravity * (age / 2.0)) * age;
    velocity += inputs.gravity * age;
    if (kind != 2) return Particle(inputs.areaCorner + moved, velocity, age / life, share, 1.0);

    // Each keeps its place in the world as the area moves, and fades out before it wraps.
    vec3 within = fract((moved - inputs.areaCorner) / max(inputs.areaSize, 1e-6));
    vec3 edge = mix(vec3(1.0), min(within, 1.0 - within) * 8.0, step(1e-6, inputs.areaSize));
    return Particle(inputs.areaCorner + within * inputs.areaSize, velocity, 0.0, share, min(min(min(edge.x, edge.y), edge.z), 1.0));
#endif
}

void main() {
    Particle p = particle();
    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    float radius = mix(inputs.sizes.x, inputs.sizes.y, p.spent) * p.scale / 2.0;
    vec3 seen = (worldToView * vec4(p.position, 1.0)).xyz;
    vec3 way = mat3(worldToView) * p.velocity * inputs.streakSeconds / 2.0;
    vec2 streak = way.xy - seen.xy * (eye.w * way.z / min(seen.z, -3.0 * abs(way.z) - 1e-3)); // what comes nearer moves outwards
    vec2 along = length(streak) > 1e-6 ? normalize(streak) : vec2(1.0, 0.0);
    vec2 offset = along * corner.x * (radius + length(streak)) + vec2(-along.y, along.x) * corner.y * radius;

    gl_Position = worldToClip * vec4(p.position + vec3(offset, 0.0) * mat3(worldToView), 1.0);
    if (!(p.spent >= 0.0 && p.spent < 1.0)) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    color = mix(inputs.birthColor, inputs.deathColor, p.spent);
    color.a *= p.opacity * (1.0 - fogAt(p.position));
#ifdef ORRERY_HEIGHT_FOG
    haze = orreryHeightFogAt(p.position);
#endif
}

#else

uniform sampler2D colorTexture;

void main() {
#ifdef COLOR_MAP
    vec4 here = color * unpremultiplied(texture(colorTexture, corner * vec2(0.5, -0.5) + 0.5));
#else
    float inside = max(1.0 - dot(corner, corner), 0.0);
    vec4 here = vec4(color.rgb, color.a * inside * inside);
#endif
#ifdef ORRERY_HEIGHT_FOG
    here.rgb = mix(here.rgb, haze.rgb * inputs.hides, haze.a);
#endif
    fragment = vec4(here.rgb * lightScale, inputs.hides) * clamp(here.a, 0.0, 1.0);
}

#endif
