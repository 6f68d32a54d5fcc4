// FCL's dynamic tree, in floats.
#include "finder.hpp"

#include <fcl/broadphase/broadphase_dynamic_AABB_tree.h>
#include <fcl/geometry/shape/box.h>

#include <deque>

namespace bench {
namespace {

/// Is given its bounds, which spares FCL working them out from a pose.
struct Object : fcl::CollisionObjectf {
    Object(const std::shared_ptr<fcl::CollisionGeometryf>& geometry, std::uint32_t boxNumber)
        : fcl::CollisionObjectf(geometry), number(boxNumber) {}

    void setBounds(const orrery::Box& box) {
        aabb.min_ = {box.min.x, box.min.y, box.min.z};
        aabb.max_ = {box.max.x, box.max.y, box.max.z};
    }

    std::uint32_t number;
};

class FclFinder final : public Finder {
public:
    explicit FclFinder(const Scene& scene) {
        const auto geometry = std::make_shared<fcl::Boxf>(1, 1, 1);
        std::vector<fcl::CollisionObjectf*> all;
        for (std::uint32_t number = 0; number < scene.boxes().size(); ++number) {
            objects_.emplace_back(geometry, number).setBounds(scene.boxes()[number]);
            all.push_back(&objects_.back());
        }
        for (const std::uint32_t number : scene.movers()) movers_.push_back(all[number]);
        manager_.registerObjects(all);
        manager_.setup();
    }

    std::span<const Pair> step(const Scene& scene) override {
        boxes_ = scene.boxes();
        for (const std::uint32_t number : scene.movers()) objects_[number].setBounds(boxes_[number]);
        if (movers_.size() > objects_.size() / 2) {
            manager_.update();
        } else {
            manager_.update(movers_);
        }
        pairs_.clear();
        manager_.collide(this, [](fcl::CollisionObjectf* a, fcl::CollisionObjectf* b, void* data) {
            auto& self = *static_cast<FclFinder*>(data);
            const Pair pair{static_cast<Object*>(a)->number, static_cast<Object*>(b)->number};
            if (overlaps(self.boxes_[pair.first], self.boxes_[pair.second])) self.pairs_.push_back(pair);
            return false;
        });
        return pairs_;
    }

private:
    std::deque<Object> objects_;
    std::vector<fcl::CollisionObjectf*> movers_;
    fcl::DynamicAABBTreeCollisionManagerf manager_;
    std::span<const orrery::Box> boxes_;
    std::vector<Pair> pairs_;
};

} // namespace

std::unique_ptr<Finder> fclFinder(const Scene& scene) {
    return std::make_unique<FclFinder>(scene);
}

} // namespace bench
