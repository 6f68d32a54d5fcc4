#include "../views/render_view.hpp"

namespace orrery {
namespace {

class SkyLight final : public detail::RenderExtension {
public:
    explicit SkyLight(RenderContext&) {}

    Result<> beginFrame(RenderContext& context) override {
        const Shelf<Sky>& shelf = context.assets.skies;
        skies_.resize(shelf.entries().size());
        for (std::size_t i = 0; i < skies_.size(); ++i) {
            const auto& entry = shelf.entries()[i];
            if (skies_[i].revision != entry.revision) skies_[i] = GpuSky::of(context.gl, entry.asset, entry.revision);
        }
        const Id name = context.list->scene.sky;
        const std::uint32_t position = shelf.position(name);
        if (name && position == detail::IdMap::none) context.catalog.reportMissing("sky", name);
        context.sky = position != detail::IdMap::none ? &skies_[position] : nullptr;
        if (context.sky != nullptr) {
            bindTexture(context.gl, Unit::sky, context.sky->cube, GL_TEXTURE_CUBE_MAP);
            context.features |= feature::sky;
        }
        if (context.list->scene.probe) context.features |= feature::probe;
        return {};
    }

private:
    std::vector<GpuSky> skies_;
};

} // namespace

void Frame::sky(Id name, float brightness) {
    list_.scene.sky = name;
    list_.scene.skyBrightness = brightness;
    list_.need(detail::RenderPart::sky, makeRenderExtension<SkyLight>);
}

void Frame::probe(const Probe& probe) {
    list_.scene.probe = probe;
    list_.need(detail::RenderPart::sky, makeRenderExtension<SkyLight>);
}

} // namespace orrery
