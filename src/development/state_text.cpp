#include "state_text.hpp"

#include <orrery/world/renderable.hpp>

namespace orrery {
namespace {

/// From "... [with T = game::{anonymous}::Ship]", or Clang's "... [T = game::Ship]".
std::string typeIn(std::string_view signature) {
    std::string_view name = signature.substr(signature.find("T = ") + 4);
    name = name.substr(0, name.rfind(']'));
    const std::size_t scope = name.substr(0, name.find('<')).rfind("::");
    return std::string{scope == std::string_view::npos ? name : name.substr(scope + 2)};
}

} // namespace

std::vector<ComponentText> componentsOf(const World& world, Entity entity) {
    std::vector<ComponentText> components;
    world.eachComponent(entity, [&](const detail::TypeInfo& type, const void* value) {
        detail::Shower shower;
        if (&type == detail::componentType<Renderable>) {
            const auto& renderable = *static_cast<const Renderable*>(value);
            renderable.material ? shower.add(std::tie(renderable.model, renderable.material))
                                : shower.add(std::tie(renderable.model));
        } else if (type.show != nullptr) {
            type.show(shower, value);
        }
        components.push_back({typeIn(type.signature()), shower.text()});
    });
    return components;
}

} // namespace orrery
