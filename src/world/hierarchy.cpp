// The part of World that says where things are: parents, children, and motion between ticks.
//
// World transforms are worked out on demand by walking up the parents. Nothing is cached, so nothing can be stale.
#include <orrery/world/world.hpp>

#include <algorithm>

namespace orrery {

void World::attach(Entity child, Entity parent) {
    ORRERY_ASSERT(alive(child) && alive(parent), "World::attach: the child or the parent is gone");
    int depth = heightOf(child);
    for (Entity ancestor = parent; ancestor; ancestor = this->parent(ancestor)) {
        ORRERY_ASSERT(ancestor != child, "World::attach: an entity cannot be its own ancestor");
        ++depth;
    }
    ORRERY_ASSERT(depth <= maxHierarchyDepth, "World::attach: the hierarchy would be more than 256 levels deep");

    links_.resize(std::max<std::size_t>({links_.size(), child.index + 1, parent.index + 1}));
    unlink(child);
    const Entity sibling = std::exchange(links_[parent.index].firstChild, child);
    links_[child.index].parent = parent;
    links_[child.index].nextSibling = sibling;
    if (sibling) links_[sibling.index].previousSibling = child;

    if (has<Transform>(child)) teleport(child, get<Transform>(child)); // its history is in another space
    add(child, Attached{});
}

void World::detach(Entity child) {
    if (!parent(child)) return;
    if (has<Transform>(child)) {
        const Transform earlier = worldTransform(child, 0);
        const Transform now = worldTransform(child);
        teleport(child, earlier);
        get<Transform>(child) = now;
    }
    unlink(child);
    remove<Attached>(child);
}

void World::unlink(Entity child) {
    Links& links = links_[child.index];
    if (!links.parent) return;
    if (links.previousSibling) {
        links_[links.previousSibling.index].nextSibling = links.nextSibling;
    } else {
        links_[links.parent.index].firstChild = links.nextSibling;
    }
    if (links.nextSibling) links_[links.nextSibling.index].previousSibling = links.previousSibling;
    links = {.parent = {}, .firstChild = links.firstChild, .nextSibling = {}, .previousSibling = {}};
}

/// The number of levels from the entity down to its deepest descendant, both included.
int World::heightOf(Entity entity) const {
    int below = 0;
    for (Entity child = firstChild(entity); child; child = nextSibling(child)) below = std::max(below, heightOf(child));
    return below + 1;
}

Transform World::localTransform(Entity entity, float blend) const {
    const auto* now = find<Transform>(entity);
    if (now == nullptr) return {};
    const Slot& slot = slots_[entity.index];
    const Transform* earlier = tables_[slot.table].earlierTransform(slot.row, tick_);
    return blend == 1 || earlier == now ? *now : mix(*earlier, *now, blend);
}

const Transform& World::earlierTransform(Entity entity) const {
    ORRERY_ASSERT(has<Transform>(entity), "World::earlierTransform: the entity is gone, or has no transform");
    const Slot& slot = slots_[entity.index];
    return *tables_[slot.table].earlierTransform(slot.row, tick_);
}

Transform World::worldTransform(Entity entity) const {
    return worldTransform(entity, 1);
}

Transform World::worldTransform(Entity entity, float blend) const {
    ORRERY_ASSERT(alive(entity), "World::worldTransform: the entity is gone");
    const Transform local = localTransform(entity, blend);
    const Entity above = parent(entity);
    return above ? worldTransform(above, blend) * local : local;
}

void World::teleport(Entity entity, const Transform& transform) {
    get<Transform>(entity) = transform;
    get<detail::EarlierTransform>(entity).value = transform;
}

void World::shiftOrigin(Vec3 origin) {
    // Through the tables, since a query would miss what an enclosing query has just spawned or detached.
    for (std::uint32_t t = 0; t < tableCount_; ++t) {
        detail::Table& table = tables_[t];
        if (table.find(detail::componentType<Transform>) == nullptr) continue;
        for (std::uint32_t row = 0; row < table.size(); ++row) {
            if (parent(table.entity(row))) continue;
            table.beforeMove(row, tick_);
            table.find<Transform>(row)->position -= origin;
            table.find<detail::EarlierTransform>(row)->value.position -= origin;
        }
    }
}

} // namespace orrery
