#include "random_shapes.hpp"

#include <support/allocations.hpp>

#include <algorithm>

namespace orrery::test {
namespace {

using Pair = BroadPhase::Pair;
using Numbers = std::vector<std::uint32_t>;
constexpr float infinity = std::numeric_limits<float>::infinity();

struct NamedMethod {
    const char* name;
    BroadPhase::Method method;
};

std::vector<Pair> pairsOf(BroadPhase& broad) {
    const std::span<const Pair> pairs = broad.findPairs();
    return {pairs.begin(), pairs.end()};
}

/// Makes the same random changes to two broad phases.
struct Churn {
    Random random;
    std::array<BroadPhase, 2> both;
    std::vector<Box> boxes = std::vector<Box>(300);
    std::vector<Vec3> velocities = std::vector<Vec3>(300);
    Vec3 origin = random.chance(0.3f) ? Vec3{100000, -100000, 99990} : Vec3{0};
    float restless = random.chance(0.5f) ? 0.01f : 0.3f;
    float movingShare = random.chance(0.5f) ? 1 : 0.2f;
    bool snapped = random.chance(0.3f);

    Box anyBox() {
        const Vec3 center = origin + random.inBox({Vec3{-8}, Vec3{8}});
        Vec3 size = random.inBox({Vec3{0}, Vec3{3}});
        if (random.chance(0.03f)) size[random.between(0, 2)] *= 1000;
        return snapped ? Box::around(glm::floor(center), glm::floor(size)) : Box::around(center, size);
    }

    void change(std::uint32_t number) {
        const Filter filter = random.chance(0.8f) ? Filter{} : Filter{random.below(4), random.below(4)};
        const std::uint32_t what = random.below(3);
        if (what == 0 || !both[0].contains(number)) boxes[number] = anyBox();
        velocities[number] = random.direction();
        velocities[number] *= random.chance(movingShare) && !snapped ? random.between(0.f, 0.2f) : 0;
        for (BroadPhase& broad : both) {
            if (!broad.contains(number)) {
                must(broad.insert(number, boxes[number], filter));
            } else if (what == 0) {
                must(broad.move(number, boxes[number]));
            } else if (what == 1) {
                broad.setFilter(number, filter);
            } else {
                broad.remove(number);
            }
        }
    }

    void step(bool first) {
        for (std::uint32_t number = 0; number < boxes.size(); ++number) {
            for (bool again = first || random.chance(restless); again; again = random.chance(0.2f)) change(number);
            if (!both[0].contains(number) || velocities[number] == Vec3{0}) continue;
            boxes[number] = boxes[number].moved(velocities[number]);
            for (BroadPhase& broad : both) must(broad.move(number, boxes[number]));
        }
    }

    /// What each of the three queries finds, one after another.
    Numbers ask(const BroadPhase& broad, const Box& area, Vec3 motion) const {
        Numbers found;
        const auto add = [&](std::uint32_t number) { found.push_back(number); };
        broad.eachOnPath(area, motion, 1, 1, [&](std::uint32_t number) { return add(number), 1.f; });
        std::sort(found.begin(), found.end());
        broad.eachOverlap(area, 1, add);
        const Mat4 view = Transform{-origin - motion}.matrix();
        broad.eachInFrustum(Frustum::of(Transform{{}, exact::angleAxis(motion.x, up), Vec3{0.3f}}.matrix() * view), 3,
                            add);
        return found;
    }
};

class Methods : public testing::TestWithParam<NamedMethod> {
protected:
    BroadPhase broad{GetParam().method};
};

TEST_P(Methods, EqualAllPairsUnderRandomInsertsMovesAndRemovals) {
    std::size_t pairs = 0;
    std::size_t answers = 0;
    for (int seed = 0; seed < cases(60); ++seed) {
        Churn churn{Random{static_cast<std::uint64_t>(seed)}, {broad, BroadPhase{BroadPhase::AllPairs{}}}};
        for (int step = 0; step < 60; ++step) {
            churn.step(step == 0);
            const Box area = churn.anyBox();
            const Vec3 motion = churn.random.inBox({Vec3{-9}, Vec3{9}});
            const Numbers expected = churn.ask(churn.both[1], area, motion);
            ASSERT_EQ(churn.ask(churn.both[0], area, motion), expected) << "seed " << seed << ", step " << step;
            answers += expected.size();
            if (churn.random.chance(0.2f)) continue; // changes pile up
            ASSERT_EQ(pairsOf(churn.both[0]), pairsOf(churn.both[1])) << "seed " << seed << ", step " << step;
            pairs += churn.both[1].findPairs().size();
        }
    }
    EXPECT_GT(pairs, 1000u);
    EXPECT_GT(answers, 1000u);
}

TEST_P(Methods, ListPairsInAscendingOrderAndHeedFilters) {
    const Box box = Box::around({}, Vec3{1});
    must(broad.insert(9, box));
    must(broad.insert(2, box.moved({0.5f, 0, 0})));
    must(broad.insert(5, Box::around({}, Vec3{0}))); // a point inside 9, on a face of 2
    must(broad.insert(7, box, {.layers = 2, .mask = 2}));
    must(broad.insert(0, box.moved({-1, 0, 0}))); // it only touches 9
    EXPECT_EQ(pairsOf(broad), (std::vector<Pair>{{2, 9}, {5, 9}}));
    broad.setFilter(7, {.layers = 2, .mask = 1});
    broad.remove(2);
    EXPECT_EQ(pairsOf(broad), (std::vector<Pair>{{5, 7}, {5, 9}, {7, 9}}));
}

TEST_P(Methods, TakeTenThousandBoxesOnOnePlane) {
    for (std::uint32_t i = 0; i < 10000; ++i) must(broad.insert(i, Box::around({0, i % 100, i / 100}, {1, 1.5f, 1})));
    EXPECT_EQ(broad.findPairs().size(), 9900u);
    for (const Pair pair : broad.findPairs()) ASSERT_EQ(pair.second, pair.first + 1);
}

TEST_P(Methods, TakeIdenticalBoxesAndEndlessOnes) {
    for (std::uint32_t i = 0; i < 200; ++i) must(broad.insert(i, Box::around(Vec3{100000}, Vec3{1})));
    must(broad.insert(200, bounds(Plane{Vec3{1}})));
    must(broad.insert(201, bounds(Plane{})));
    EXPECT_EQ(broad.findPairs().size(), 201u * 200 / 2 + 1);
}

TEST_P(Methods, RefuseNanInfiniteAndInsideOutBoundsAndChangeNothing) {
    const Box box = Box::around({}, Vec3{1});
    must(broad.insert(0, box));
    must(broad.insert(1, box));
    EXPECT_TRUE(
        failsWith(broad.insert(2, {Vec3{0}, {1, std::nanf(""), 1}}), "box 2 has a coordinate that is not a number"));
    EXPECT_TRUE(failsWith(broad.insert(2, {{-infinity, 0, 0}, Vec3{1}}), "infinite"));
    EXPECT_TRUE(failsWith(broad.move(1, {Vec3{0}, {1, 1, infinity}}), "infinite"));
    EXPECT_TRUE(failsWith(broad.move(1, {Vec3{1}, Vec3{0}}), "minimum above its maximum"));
    EXPECT_EQ(broad.size(), 2u);
    EXPECT_EQ(pairsOf(broad), (std::vector<Pair>{{0, 1}}));
}

TEST_P(Methods, AllocateNothingOnceWarmNorWhenRewound) {
    Random random{3};
    std::vector<std::pair<Vec3, Vec3>> orbits(1000);
    for (auto& [center, axis] : orbits) {
        center = random.inBox({Vec3{0}, Vec3{20}});
        axis = random.direction();
    }
    for (std::uint32_t i = 0; i < orbits.size(); ++i) must(broad.insert(i, Box::around(orbits[i].first, Vec3{1})));
    BroadPhase snapshot;
    std::size_t pairs = 0;
    const auto play = [&](int from, int to) {
        for (int step = from; step < to; ++step) {
            const float swing = 2 * exact::sin(static_cast<float>(step) / 20);
            for (std::uint32_t i = 0; i < orbits.size(); ++i)
                must(broad.move(i, Box::around(orbits[i].first + orbits[i].second * swing, Vec3{1})));
            pairs += broad.findPairs().size();
            if (step % 20 == 0) snapshot = broad;
            if (step % 20 == 5) broad = snapshot;
        }
    };
    play(0, 130);
    const AllocationCounter allocations;
    play(130, 260);
    EXPECT_EQ(allocations.count(), 0u);
    EXPECT_GT(pairs, 50000u);
}

TEST_P(Methods, LetAQueryMakeAnother) {
    for (std::uint32_t i = 0; i < 50; ++i) must(broad.insert(i, Box::around({i, 0, 0}, Vec3{1.5f})));
    int found = 0;
    broad.eachOverlap({Vec3{-100}, Vec3{100}}, allLayers, [&](std::uint32_t i) {
        broad.eachOverlap(Box::around({i, 0, 0}, Vec3{1}), allLayers, [&](std::uint32_t) { ++found; });
    });
    EXPECT_EQ(found, 148);
}

INSTANTIATE_TEST_SUITE_P(BroadPhase, Methods,
                         testing::Values(NamedMethod{"Tree", BroadPhase::Tree{}},
                                         NamedMethod{"Grid", BroadPhase::Grid{}},
                                         NamedMethod{"Bins", BroadPhase::Grid{{4, 2, infinity}}},
                                         NamedMethod{"Sweep", BroadPhase::SweepAndPrune{}}),
                         [](const auto& each) { return each.param.name; });

} // namespace
} // namespace orrery::test
