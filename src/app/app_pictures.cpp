// The part of App that draws.
#include <orrery/app/app.hpp>

#include <orrery/app/draw_colliders.hpp>

namespace orrery {
namespace {

void drawWarning(Canvas& canvas, const Ui& ui, std::string_view message) {
    constexpr float size = 22;
    const Rect room = canvas.safeArea().grown(-16);
    const float width = std::min(room.size().x - 48, 1000.f);
    const Rect area = anchored(room, anchors::bottom, ui.font().measure(message, width / size) * size + Vec2{48, 40});
    canvas.panel(area, ui.theme.warning, ui.theme.cornerRadius);
    canvas.text(message, {.position = area.center(),
                          .size = size,
                          .color = ui.theme.onAccent,
                          .anchor = anchors::center,
                          .font = ui.theme.font,
                          .wrapWidth = width});
}

} // namespace

void App::drawView() {
    const AnySimulation& simulation = run_.simulation();
    frame_.begin(platform_.pixelSize(), blend_, platform_.safePixels());
    view_->drawAny(simulation, run_.ghost(), frame_);
    if (options_.settings.showColliders) drawColliders(frame_, simulation.world());

    frame_.clip();
    if (ui_.top() == nullptr && services_.controller == Controller::touch && !run_.over())
        touch_.draw(frame_, ui_.theme);
    frame_.append(ui_.canvas());
    if (warningSeconds_ > 0) drawWarning(frame_, ui_, warning_);
}

void App::render() {
    if (error_) return;
    if (std::exchange(rendererIsStale_, false)) renderer_.reset();
    if (!renderer_) {
        const Settings& settings = options_.settings;
        const GlLoader loader = [this](const char* name) { return platform_.glFunction(name); };
        RenderOptions wanted{settings.samples, settings.shadowMapSize, settings.culling};
        if (wanted.samples == 0)
            wanted.samples = platform_.hasWindow() && drawsInSoftware(loader) ? 1 : RenderOptions{}.samples;
        Result<Renderer> made = Renderer::create(loader, assets_, wanted);
        if (!check(made)) return;
        renderer_ = std::move(*made);
    }
    Renderer& renderer = *renderer_;
    if (check(renderer.render(frame_))) renderStats_ = renderer.stats();
}

void App::present() {
    if (error_ || !renderer_) return;
    if (platform_.hasWindow()) {
        renderer_->copyToWindow();
        platform_.present();
    } else {
        renderer_->finish();
    }
    frameTimes_.add(platform_.now() - frameStart_);
}

Result<Image> App::picture() {
    if (suspended_) return fail("no picture can be drawn while the app is in the background");
    const double start = platform_.now();
    drawView();
    render();
    if (error_ || !renderer_) return fail(error_.value_or(Error{}));
    Image image = renderer_->readPicture();
    if (frameTimes_.frames() == 0) frameTimes_.add(platform_.now() - start);
    return image;
}

void App::dropRenderer() {
    if (renderer_) renderer_->abandon();
    renderer_.reset();
}

void App::loseContext() {
    // So that there is something to lose, even where nothing has been drawn yet.
    drawView();
    render();
    dropRenderer();
    check(platform_.replaceContext());
}

} // namespace orrery
