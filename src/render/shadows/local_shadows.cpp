#include <orrery/render/frame.hpp>

namespace orrery {

void Frame::light(const SpotLight& spot) {
    list_.lights.push_back({spot, layers_});
}

} // namespace orrery
