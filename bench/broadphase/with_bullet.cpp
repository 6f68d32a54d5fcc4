// Bullet's dynamic tree, with collision deferred to one pass a step, which is its faster way where many boxes move.
#include "finder.hpp"

#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>

namespace bench {
namespace {

btVector3 toBullet(orrery::Vec3 v) {
    return {v.x, v.y, v.z};
}

class BulletFinder final : public Finder {
public:
    explicit BulletFinder(const Scene& scene) : numbers_(scene.boxes().size()) {
        broad_.m_deferedcollide = scene.movers().size() > scene.boxes().size() / 2;
        for (std::uint32_t number = 0; number < numbers_.size(); ++number) {
            const orrery::Box& box = scene.boxes()[number];
            numbers_[number] = number;
            proxies_.push_back(
                broad_.createProxy(toBullet(box.min), toBullet(box.max), 0, &numbers_[number], 1, -1, nullptr));
        }
    }

    ~BulletFinder() override {
        // Destroying them properly searches every pair for each.
        for (btBroadphaseProxy* proxy : proxies_) btAlignedFree(proxy);
    }

    std::span<const Pair> step(const Scene& scene) override {
        const std::span<const orrery::Box> boxes = scene.boxes();
        for (const std::uint32_t number : scene.movers())
            broad_.setAabb(proxies_[number], toBullet(boxes[number].min), toBullet(boxes[number].max), nullptr);
        broad_.calculateOverlappingPairs(nullptr);

        // It keeps pairs of padded boxes.
        pairs_.clear();
        const btBroadphasePairArray& cached = broad_.getOverlappingPairCache()->getOverlappingPairArray();
        for (int i = 0; i < cached.size(); ++i) {
            const Pair pair{*static_cast<const std::uint32_t*>(cached[i].m_pProxy0->m_clientObject),
                            *static_cast<const std::uint32_t*>(cached[i].m_pProxy1->m_clientObject)};
            if (overlaps(boxes[pair.first], boxes[pair.second])) pairs_.push_back(pair);
        }
        return pairs_;
    }

private:
    btDbvtBroadphase broad_;
    std::vector<std::uint32_t> numbers_;
    std::vector<btBroadphaseProxy*> proxies_;
    std::vector<Pair> pairs_;
};

} // namespace

std::unique_ptr<Finder> bulletFinder(const Scene& scene) {
    return std::make_unique<BulletFinder>(scene);
}

} // namespace bench
