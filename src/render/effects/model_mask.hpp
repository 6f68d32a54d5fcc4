#pragma once

#include "../views/render_view.hpp"

namespace orrery {

/// An ID buffer for a few of a frame's models: it draws them again, and marks the pixels where each shows. Effects tell
/// those models apart by it, so the scene's own shaders and targets need carry nothing for them.
///
/// It compares its depths with the scene's, so a hole that alpha testing cuts, or whatever is in front, is not marked.
class ModelMask {
public:
    using ModelDraw = detail::DrawList::ModelDraw;

    explicit ModelMask(RenderContext& context);

    static void prepare(RenderContext& context);

    void clear() { marked_.models.clear(); }
    bool empty() const { return marked_.models.empty(); }

    /// `number` is not 0. A transparent model is left out.
    void add(const ModelDraw& draw, std::uint32_t number);

    /// Fills `target`, and binds it for shaders/mask/read.glsl. The scene's depth must be bound as a texture.
    Result<> draw(RenderContext& context, const RenderView& view, Target& target);

private:
    void copyPoses(const detail::DrawList& frame);
    void drawBatches(RenderContext& context, const DrawQueue& queue);

    detail::DrawList marked_;
    Collector collector_;
    InstanceStream instances_;
    std::vector<Instance> staging_ = std::vector<Instance>(256);
    DataTexture deforms_;
};

/// Calls `function(const Chunk&)` for each chunk of a world that has something to draw.
template <class Function> void eachDrawnChunk(const World& world, Function function) {
    world.eachChunk([&](const Chunk& chunk) {
        if (!chunk.column<Renderable>().empty() && !chunk.column<Transform>().empty()) function(chunk);
    });
}

/// Whether the scene's depth is that of one sample among several in each pixel.
inline bool isMultisampled(const RenderOptions& options) {
    return options.samples > 1 && !options.deferred;
}

} // namespace orrery
