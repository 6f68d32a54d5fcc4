#pragma once

#include <orrery/app/game.hpp>

namespace orrery {

/// What the flags of `orrery view` say of how to show a model. Places are in the model's own space.
struct ModelViewOptions {
    std::optional<Sky> studio{}; ///< the only light, with no stage, text, bloom or tone mapping
    std::optional<Vec3> eye{};
    std::optional<Vec3> target{};
    float fovDegrees = 40;
    std::string variant{};

    /// For a .lighting file: the one grid among these assets lights the model, with no stage, text or bloom.
    const Assets* baked = nullptr;
};

/// A game that turns the camera round a model. `model` and `options` must outlive it.
Game modelViewer(const RulesInfo& info, Presentation presentation, const Model& model, const ModelViewOptions& options);

} // namespace orrery
