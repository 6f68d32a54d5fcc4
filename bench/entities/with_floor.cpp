// The floor: an array for each component, and one each way between numbers and rows.
#include "store.hpp"

#include <vector>

namespace bench {
namespace {

class FloorStore final : public Store {
public:
    void create(std::size_t n) override {
        for (std::uint32_t i = 0; i < n; ++i) {
            positions_.push_back(positionOf(i));
            velocities_.push_back(velocityOf(i));
            numbers_.push_back(i);
            rows_.push_back(i);
        }
    }

    void iterate() override {
        for (std::size_t i = 0; i < positions_.size(); ++i) positions_[i].value += velocities_[i].value * stepSeconds;
    }

    void destroy(std::span<const std::uint32_t> numbers) override {
        for (const std::uint32_t number : numbers) {
            const std::uint32_t row = rows_[number];
            rows_[numbers_.back()] = row;
            erase(positions_, row);
            erase(velocities_, row);
            erase(numbers_, row);
        }
    }

    double sum() override {
        double sum = 0;
        for (const Position& position : positions_) sum += sumOf(position);
        return sum;
    }

private:
    template <class T> static void erase(std::vector<T>& values, std::uint32_t row) {
        values[row] = values.back();
        values.pop_back();
    }

    std::vector<Position> positions_;
    std::vector<Velocity> velocities_;
    std::vector<std::uint32_t> numbers_;
    std::vector<std::uint32_t> rows_;
};

} // namespace

std::unique_ptr<Store> floorStore() {
    return std::make_unique<FloorStore>();
}

} // namespace bench
