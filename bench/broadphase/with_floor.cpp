// The floor: a counting sort into a grid. It serves only boxes of one size that fill a small world.
#include "finder.hpp"

#include <numeric>

namespace bench {
namespace {

using namespace orrery;

class FloorFinder final : public Finder {
public:
    explicit FloorFinder(const Scene& scene)
        : cells_(scene.boxes().size()), sorted_(cells_.size()), numbers_(cells_.size()) {
        Box world;
        for (const Box& box : scene.boxes()) world.include(box);
        origin_ = world.min - 3 * cellSize;
        side_ = static_cast<std::uint32_t>(largest(world.size()) / cellSize) + 6;
        starts_.resize(std::size_t{side_} * side_ * side_ + 2);
    }

    std::span<const Pair> step(const Scene& scene) override {
        sort(scene.boxes());
        std::size_t count = 0;
        for (std::uint32_t i = 0; i < sorted_.size(); ++i) {
            if (pairs_.size() < count + sorted_.size()) pairs_.resize(2 * (count + sorted_.size()));
            const Box box = sorted_[i];
            const auto scan = [&](std::uint32_t from, std::uint32_t to) {
                for (std::uint32_t j = from; j < to; ++j) {
                    pairs_[count] = {numbers_[i], numbers_[j]};
                    count += largest(glm::max(box.min - sorted_[j].max, sorted_[j].min - box.max)) < 0 ? 1 : 0;
                }
            };
            // Half of the 26 neighbours, as runs along x.
            const std::uint32_t cell = cells_[numbers_[i]];
            const std::uint32_t layer = side_ * side_;
            scan(i + 1, starts_[cell + 2]);
            for (const std::uint32_t row : {side_, layer - side_, layer, layer + side_})
                scan(starts_[cell + row - 1], starts_[cell + row + 2]);
        }
        return {pairs_.data(), count};
    }

private:
    static constexpr float cellSize = 1.51f;

    void sort(std::span<const Box> boxes) {
        std::fill(starts_.begin(), starts_.end(), 0);
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            const glm::uvec3 cell{(boxes[i].min - origin_) / cellSize};
            cells_[i] = (cell.z * side_ + cell.y) * side_ + cell.x;
            ++starts_[cells_[i] + 2];
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (std::uint32_t i = 0; i < boxes.size(); ++i) {
            const std::uint32_t place = starts_[cells_[i] + 1]++;
            sorted_[place] = boxes[i];
            numbers_[place] = i;
        }
    }

    Vec3 origin_{0};
    std::uint32_t side_ = 0;
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> cells_;
    std::vector<Box> sorted_;
    std::vector<std::uint32_t> numbers_;
    std::vector<Pair> pairs_;
};

} // namespace

std::unique_ptr<Finder> floorFinder(const Scene& scene) {
    return std::make_unique<FloorFinder>(scene);
}

} // namespace bench
