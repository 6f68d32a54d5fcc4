#include <support/checks.hpp>

#include <orrery/app/clock.hpp>
#include <orrery/app/detail/frame_times.hpp>
#include <orrery/app/kernel.hpp>
#include <orrery/core/random.hpp>

namespace orrery::test {
namespace {

/// Something that moves one unit a tick, as it is drawn.
struct Mover {
    Clock clock;
    int ticks = 0;
    double drawnAt = 0;

    /// Returns how far it is seen to move.
    double frame(double seconds) {
        ticks += clock.advance(seconds);
        const double before = std::exchange(drawnAt, ticks + double{clock.blend()});
        return drawnAt - before;
    }
};

TEST(Clock, TimerNoiseCausesNeitherStutterNorDrift) {
    for (const double hertz : {30., 59.94, 60., 90., 120., 144.}) {
        Mover mover;
        Random random{1};
        double lastReading = 0;
        double worst = 0;
        const int frames = static_cast<int>(hertz * 600);
        for (int frame = 1; frame <= frames; ++frame) {
            const double reading = frame / hertz + random.between(-0.002f, 0.002f);
            const double moved = mover.frame(reading - std::exchange(lastReading, reading));
            if (frame > 120) worst = std::max(worst, std::abs(moved / 60 - 1 / hertz));
        }
        EXPECT_LT(worst, 0.0003) << hertz; // the readings alone would be off by up to 4 ms a frame
        EXPECT_NEAR(mover.drawnAt / 60, frames / hertz, 0.002) << hertz;
    }
}

TEST(Clock, ATenSecondStallCausesNoBurst) {
    Mover mover;
    for (int i = 0; i < 100; ++i) mover.frame(1. / 60);
    EXPECT_NEAR(mover.frame(10), 1, 1e-3);
    for (int i = 0; i < 100; ++i) ASSERT_NEAR(mover.frame(1. / 60), 1, 1e-3);
}

TEST(Clock, ALateFrameAndANewRateAreFollowedAtOnce) {
    Mover mover;
    for (int i = 0; i < 100; ++i) mover.frame(1. / 60);
    EXPECT_NEAR(mover.frame(3. / 60), 3, 1e-3);
    EXPECT_NEAR(mover.frame(1. / 60), 1, 1e-3);
    EXPECT_NEAR(mover.frame(1. / 144), 60. / 144, 1e-3);
}

TEST(Clock, TheTimeScaleChangesHowManyTicksAreDue) {
    for (const double scale : {0., 0.25, 4.}) {
        Mover mover;
        mover.clock.setTimeScale(scale);
        for (int i = 0; i < 600; ++i) mover.frame(1. / 60);
        EXPECT_NEAR(mover.ticks, 600 * scale, 1);
    }
}

TEST(Kernel, TasksRunByPriorityAndCanBeSuspendedResumedAndStopped) {
    Kernel kernel;
    std::string order;
    const TaskId c = kernel.add(2, [&] { order += "c "; });
    const TaskId a = kernel.add(1, [&] { order += 'a'; });
    kernel.add(1, [&] { order += 'b'; });
    kernel.runFrame();
    kernel.suspend(a);
    kernel.runFrame();
    kernel.resume(a);
    kernel.stop(c);
    kernel.resume(c);
    kernel.runFrame();
    EXPECT_EQ(order, "abc bc ab");
}

TEST(Kernel, ATaskCanStopItselfAndAddAnother) {
    Kernel kernel;
    std::string order;
    TaskId first = TaskId::none;
    first = kernel.add(1, [&] {
        kernel.stop(first);
        kernel.add(2, [&] { order += "new "; });
        order += "old ";
    });
    kernel.runFrame();
    EXPECT_EQ(order, "old ");
    kernel.runFrame();
    EXPECT_EQ(order, "old new ");
}

TEST(FrameTimes, PercentilesAreWithinOnePercent) {
    detail::FrameTimes times;
    for (int i = 1; i <= 1000; ++i) times.add(i * 1e-4);
    EXPECT_NEAR(times.milliseconds(0.5), 50, 0.5);
    EXPECT_NEAR(times.milliseconds(0.99), 99, 1);
}

} // namespace
} // namespace orrery::test
