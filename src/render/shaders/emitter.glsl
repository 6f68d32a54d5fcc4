// Moves an emitter's particles on by one step, into its other buffer. See ParticlePass::step for the inputs.
#ifdef VERTEX

uniform vec4 inputs[5];
layout(location = 0) in vec4 place;  // and its age
layout(location = 1) in vec4 motion; // and its life
out vec4 nextPlace;
out vec4 nextMotion;

void main() {
    float step_ = inputs[0].w;
    nextPlace = place;
    nextMotion = motion;

    // Those that are born are spread over the step, and along the way that the emitter has come.
    int capacity = int(inputs[4].z);
    int birth = (gl_VertexID - int(inputs[4].x) + capacity) % capacity;
    if (birth < int(inputs[4].y)) {
        float through = (float(birth) + 0.5) / inputs[4].y;
        vec4 draw = random(int(inputs[4].w) + birth, 7);
        nextPlace = vec4(mix(inputs[0].xyz, inputs[1].xyz, through), 0.0);
        nextMotion = vec4(inputs[2].xyz + randomDirection(draw.xy) * (inputs[2].w * sqrt(draw.z)), inputs[1].w);
        step_ *= 1.0 - through;
    }

    // Exact for any step, so that the frame rate does not show.
    float drag = inputs[3].w;
    float slowed = exp(-drag * step_);
    float carried = drag * step_ > 0.01 ? (1.0 - slowed) / drag : step_ * (1.0 - drag * step_ / 2.0);
    float fallen = drag * step_ > 0.01 ? (step_ - carried) / drag : step_ * step_ / 2.0;
    nextPlace += vec4(nextMotion.xyz * carried + inputs[3].xyz * fallen, step_);
    nextMotion.xyz = nextMotion.xyz * slowed + inputs[3].xyz * carried;
    gl_Position = vec4(0.0);
    gl_PointSize = 1.0;
}

#else

void main() {
    fragment = vec4(0.0);
}

#endif
