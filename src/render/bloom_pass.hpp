#pragma once

#include "program.hpp"
#include "target.hpp"

namespace orrery {

/// Takes what is bright down a chain of smaller buffers, and adds each back to the one above: Bjørge,
/// "Bandwidth-Efficient Rendering", 2015. It takes no memory until a frame has bloom.
class BloomPass {
public:
    BloomPass(const Gl& gl, Programs& programs, LightFormat format, int divisor);

    void prepare();

    /// Returns the number of draw calls. With `brightOnly`, it stops before blurring.
    Result<int> draw(GLuint scene, Int2 size, float threshold, bool brightOnly);

    /// It holds as much light as was above the threshold.
    GLuint result() const { return levels_[0].texture; }

private:
    const Gl& gl_;
    Programs& programs_;
    LightFormat format_;
    int divisor_;
    std::array<Target, 8> levels_;
    GlObject noVertices_;
};

} // namespace orrery
