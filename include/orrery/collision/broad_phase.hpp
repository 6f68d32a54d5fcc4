#pragma once

#include <orrery/collision/narrow_phase.hpp>
#include <orrery/core/function_ref.hpp>

#include <compare>
#include <cstdint>
#include <memory>
#include <span>
#include <variant>

namespace orrery {

inline constexpr std::uint32_t allLayers = UINT32_MAX;

/// Bits of the game's own choosing. Two things meet only where each is on a layer in the other's mask.
struct Filter {
    std::uint32_t layers = 1;
    std::uint32_t mask = allLayers;

    constexpr bool meets(Filter other) const { return (layers & other.mask) != 0 && (other.layers & mask) != 0; }
    constexpr bool operator==(const Filter&) const = default;
};

/// Finds which of many boxes overlap. The boxes have numbers of the caller's choosing; memory grows with the highest.
///
///     BroadPhase broad;
///     broad.insert(number, box);                            // once for each
///     broad.move(number, box);                              // each step, for those that moved
///     for (auto [first, second] : broad.findPairs()) ...    // each step
///
/// It is a value: a copy goes on as the original would, and assignment reuses memory. Once it has been as busy as it
/// gets, nothing allocates. One thread at a time may use it.
class BroadPhase {
public:
    // ---- Methods. All give the same answers in the same order; docs/collision.md compares their speed.

    /// The default: a bounding-volume tree that remembers which boxes are near each other. It is the only method that
    /// speeds up queries; the others test every box.
    struct Tree {};

    /// An endless grid of equal cells, filled afresh each step.
    struct Grid {
        /// An axis of size 0 takes its size from the boxes. One of infinite size is not cut, so a level is cut into
        /// bins along x by `{8, infinity, infinity}`.
        Vec3 cellSize{0};
    };

    /// Keeps the boxes sorted along the axis on which they are most spread, starting from the last step's order.
    struct SweepAndPrune {};

    /// Tests every pair. It is the reference for the others.
    struct AllPairs {};

    using Method = std::variant<Tree, Grid, SweepAndPrune, AllPairs>;

    struct Pair {
        std::uint32_t first;
        std::uint32_t second; ///< the higher number

        constexpr auto operator<=>(const Pair&) const = default;
    };

    static constexpr std::uint32_t maxBoxes = 1 << 24;

    BroadPhase();
    explicit BroadPhase(const Method& method);
    BroadPhase(const BroadPhase& other);
    BroadPhase(BroadPhase&& other) noexcept;
    BroadPhase& operator=(const BroadPhase& other);
    BroadPhase& operator=(BroadPhase&& other) noexcept;
    ~BroadPhase();

    // ---- Boxes. One that is not usable (see `isUsable`) is refused, and nothing changes.

    /// `number` is below `maxBoxes`, and not in use.
    Result<> insert(std::uint32_t number, const Box& box, Filter filter = {});
    Result<> move(std::uint32_t number, const Box& box);
    void setFilter(std::uint32_t number, Filter filter);
    void remove(std::uint32_t number);

    bool contains(std::uint32_t number) const;
    std::size_t size() const;

    /// The pairs whose boxes overlap and whose filters meet, in ascending order. They are good until the next call.
    std::span<const Pair> findPairs();

    // ---- Queries see each change at once, and find only boxes that are on a layer in `mask`. The function that they
    // call may make other queries, but no change.

    /// In ascending order.
    void eachOverlap(const Box& area, std::uint32_t mask, FunctionRef<void(std::uint32_t)> found) const;

    /// The boxes that are not wholly outside one of its planes, in ascending order.
    void eachInFrustum(const Frustum& frustum, std::uint32_t mask, FunctionRef<void(std::uint32_t)> found) const;

    /// For casts. Offers every box that `box` touches as it moves by `direction` times 0 to `limit`, and perhaps a few
    /// near misses. `found` returns the limit to go on with: that of the nearest hit so far, to have all that lies
    /// beyond it skipped. The order depends on the method, so break ties by number.
    void eachOnPath(const Box& box, Vec3 direction, float limit, std::uint32_t mask,
                    FunctionRef<float(std::uint32_t)> found) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace orrery
