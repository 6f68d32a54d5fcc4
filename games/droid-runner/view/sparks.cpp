#include "sparks.hpp"

namespace droid_runner {

using namespace orrery;

void Sparks::burst(const Burst& burst) {
    for (int i = 0; i < burst.count; ++i) {
        const Vec3 direction = random_.direction();
        const float vigor = random_.between(0.45f, 1.f);
        sparks_[next_] = {burst.position,
                          direction * burst.speed * vigor + burst.drift,
                          burst.color,
                          burst.size * vigor,
                          burst.gravity,
                          1,
                          1 / (burst.seconds * vigor)};
        next_ = (next_ + 1) % sparks_.size();
    }
}

void Sparks::update(float seconds) {
    for (Spark& spark : sparks_) {
        if (spark.life <= 0) continue;
        spark.life -= spark.fadePerSecond * seconds;
        spark.velocity.y -= spark.gravity * seconds;
        spark.position += spark.velocity * seconds;
    }
}

void Sparks::draw(Frame& frame) const {
    for (const Spark& spark : sparks_) {
        if (spark.life <= 0) continue;
        drawGlow(frame, spark.position, spark.size * (0.5f + spark.life / 2), spark.color.faded(spark.life));
        drawGlow(frame, spark.position, spark.size * 0.35f * spark.life, white.faded(spark.color.a));
    }
}

} // namespace droid_runner
