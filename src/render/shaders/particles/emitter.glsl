// Moves an emitter's particles on by one step, into its other buffer, by transform feedback.
#ifdef VERTEX

struct OrreryInputs {
    float stepSeconds;
    vec3 lastPosition;
    vec3 position;
    vec3 velocity;
    float scatter;
    float lifeSeconds;
    vec3 gravity;
    float drag;
    float firstBirth; // its place in the ring buffer
    float births;
    float capacity;
    float seed;
};
uniform OrreryInputs inputs;
layout(location = 0) in vec4 place;  // and its age
layout(location = 1) in vec4 motion; // and its life
out vec4 nextPlace;
out vec4 nextMotion;

void main() {
    float step_ = inputs.stepSeconds;
    nextPlace = place;
    nextMotion = motion;

    // Those that are born are spread over the step, and along the way that the emitter has come.
    int capacity = int(inputs.capacity);
    int birth = (gl_VertexID - int(inputs.firstBirth) + capacity) % capacity;
    if (birth < int(inputs.births)) {
        float through = (float(birth) + 0.5) / inputs.births;
        vec4 draw = random(int(inputs.seed) + birth, 7);
        nextPlace = vec4(mix(inputs.lastPosition, inputs.position, through), 0.0);
        nextMotion = vec4(inputs.velocity + randomDirection(draw.xy) * (inputs.scatter * sqrt(draw.z)), inputs.lifeSeconds);
        step_ *= 1.0 - through;
    }

    // The closed-form solution for linear drag, so that the frame rate does not show.
    const float minDecay = 0.01; // below it the subtractions lose precision, and a Taylor series takes over
    float drag = inputs.drag;
    float slowed = exp(-drag * step_);
    float carried = drag * step_ > minDecay ? (1.0 - slowed) / drag : step_ * (1.0 - drag * step_ / 2.0);
    float fallen = drag * step_ > minDecay ? (step_ - carried) / drag : step_ * step_ / 2.0;
    nextPlace += vec4(nextMotion.xyz * carried + inputs.gravity * fallen, step_);
    nextMotion.xyz = nextMotion.xyz * slowed + inputs.gravity * carried;
    gl_Position = vec4(0.0);
    gl_PointSize = 1.0;
}

#else

void main() {
    fragment = vec4(0.0);
}

#endif
