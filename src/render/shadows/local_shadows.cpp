#include <orrery/render/frame.hpp>

namespace orrery {

void Frame::needLightShadows() {}

void Frame::addLight(const SpotLight& spot) {
    list_.lights.push_back({spot, layers_});
}

} // namespace orrery
