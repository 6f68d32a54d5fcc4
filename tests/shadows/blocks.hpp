// A scene of boxes, whose true shadows are found by casting rays.
#pragma once

#include <render/studio.hpp>

#include <functional>

namespace orrery::test {

struct Blocks : Studio {
    static constexpr Box ground{{-400, -1, -400}, {400, 0, 400}};
    static constexpr float never = std::numeric_limits<float>::infinity();

    std::vector<Box> boxes{ground};
    Camera camera{.position = {0, 6, 10}};

    void drawBoxes() {
        for (const Box& box : boxes) frame.draw("cube", {box.center(), noRotation, box.size()}, {.material = "matte"});
    }

    /// `light` adds the light to the frame, with or without shadows.
    Image lit(const std::function<void(bool shadows)>& light, bool shadows = true) {
        begin();
        frame.camera(camera);
        drawBoxes();
        light(shadows);
        return shoot();
    }

    /// How far along `way` the first box is, in lengths of that; and the axis of the face that it meets.
    std::pair<float, int> cast(Vec3 from, Vec3 way) const {
        std::pair nearest{never, 0};
        for (const Box& box : boxes) {
            std::pair enters{-never, 0};
            float leaves = never;
            for (int axis = 0; axis < 3; ++axis) {
                const float a = (box.min[axis] - from[axis]) / way[axis];
                const float b = (box.max[axis] - from[axis]) / way[axis];
                enters = std::max(enters, {std::min(a, b), axis});
                leaves = std::min(leaves, std::max(a, b));
            }
            if (enters.first <= leaves && leaves > 0) nearest = std::min(nearest, enters);
        }
        return nearest;
    }

    struct Verdict {
        int dark = 0;   ///< pixels that should be in shadow
        int bright = 0; ///< that should not
        int leaks = 0;  ///< of the first kind, that are lit
        int acne = 0;   ///< of the second, that are darkened
    };

    /// Compares every other pixel with a ray to `source`, which is a point, or a direction with w = 0. It leaves out
    /// those within `margin` radians of a shadow's edge, as the camera sees that.
    Verdict judge(const std::function<void(bool)>& light, Vec4 source, float margin = 0.03f) {
        const Image plain = lit(light, false);
        const Image shadowed = lit(light);
        Verdict verdict;
        for (int y = 0; y < size.y; y += 2) {
            for (int x = y / 2 % 2; x < size.x; x += 3) {
                const int full = plain.at(x, y).g;
                const int seen = shadowed.at(x, y).g;
                const int blocked = full < 24 ? -1 : raysBlocked(Vec2{x, y} + 0.5f, source, margin);
                verdict.dark += blocked == 5 ? 1 : 0;
                verdict.leaks += blocked == 5 && seen > 8 ? 1 : 0;
                verdict.bright += blocked == 0 ? 1 : 0;
                verdict.acne += blocked == 0 && seen < full - 3 ? 1 : 0;
            }
        }
        return verdict;
    }

    static testing::AssertionResult isTrue(Verdict verdict, int leastOfEach = 20) {
        if (verdict.leaks == 0 && verdict.acne == 0 && std::min(verdict.dark, verdict.bright) >= leastOfEach)
            return testing::AssertionSuccess();
        return testing::AssertionFailure() << verdict.leaks << " of " << verdict.dark << " dark pixels are lit, and "
                                           << verdict.acne << " of " << verdict.bright << " lit ones are dark";
    }

private:
    /// Of five, from the point at a pixel and from four round it on its surface; or -1 for the sky.
    int raysBlocked(Vec2 pixel, Vec4 source, float margin) const {
        const Vec3 from = camera.unproject(pixel, size, 0);
        const Vec3 way = camera.unproject(pixel, size, 1) - from;
        const auto [depth, axis] = cast(from, way);
        if (depth > camera.farDistance) return -1;
        const float reach = margin * (camera.orthographicHeight > 0 ? camera.orthographicHeight : depth);
        int blocked = 0;
        for (const Vec2 step : {Vec2{0}, Vec2{1, 1}, Vec2{1, -1}, Vec2{-1, 1}, Vec2{-1, -1}}) {
            Vec3 point = from + way * depth;
            point[axis] -= std::copysign(1e-3f, way[axis]);
            point[(axis + 1) % 3] += step.x * reach;
            point[(axis + 2) % 3] += step.y * reach;
            blocked += cast(point, Vec3{source} - point * source.w).first < (source.w > 0 ? 1 : never) ? 1 : 0;
        }
        return blocked;
    }
};

/// Those of both pipelines, for a test that the others would only make slower.
#define ORRERY_ON_BOTH_PIPELINES(Suite)                                                                                \
    INSTANTIATE_TEST_SUITE_P(Render, Suite, testing::Values(Variant::es, Variant::deferred), variantName)

} // namespace orrery::test
