#include <orrery/development/develop.hpp>

#include "inspector.hpp"
#include "reloader.hpp"

namespace orrery {
namespace {

class Tools final : public Overlay {
public:
    Tools(App& app, const SourceFolders& folders) : app_(app), reloader_(app, folders) {
        if (app.options().overlayOpen) toggle();
    }

    bool handle(const DeviceEvent& event) override {
        if (event.kind != DeviceEvent::Kind::keyDown || event.key != Key::f10)
            return inspector_ && inspector_->handle(event);
        toggle();
        return true;
    }

    void update(float seconds) override {
        if (reloader_.update() && inspector_) inspector_->forgetRun();
        if (inspector_) inspector_->update(seconds);
    }

    void draw(Frame& frame) override {
        if (inspector_) inspector_->draw(frame);
    }

    bool isOpen() const override { return inspector_ != nullptr; }

private:
    void toggle() { inspector_ = inspector_ ? nullptr : std::make_unique<Inspector>(app_); }

    App& app_;
    Reloader reloader_;
    std::unique_ptr<Inspector> inspector_;
};

} // namespace

Game develop(Game game, SourceFolders folders) {
    game.makeOverlay = [folders = std::move(folders)](App& app) { return std::make_unique<Tools>(app, folders); };
    return game;
}

} // namespace orrery
