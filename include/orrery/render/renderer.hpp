#pragma once

#include <orrery/assets/assets.hpp>
#include <orrery/render/frame.hpp>

#include <functional>
#include <memory>

namespace orrery {

/// Gives the address of a GL function of the current context, or null.
using GlLoader = std::function<void*(const char* name)>;

struct RenderOptions {
    int samples = 4;          ///< for each pixel, to smooth edges; as many as the GPU has, up to this
    int shadowMapSize = 2048; ///< pixels a side; 0 turns shadows off
    bool culling = true;
};

/// Whether the current context draws on the CPU, where each sample of each pixel is dear.
bool drawsInSoftware(const GlLoader& loader);

/// Of the last frame.
struct RenderStats {
    int drawCalls = 0;      ///< all of them: shadows, scene, background, lines and canvas
    int sceneDrawCalls = 0; ///< for the models that the camera sees
    std::size_t modelsDrawn = 0;
    std::size_t modelsCulled = 0;
};

/// Turns frames into pictures, on OpenGL ES 3.0 or OpenGL 3.3. It belongs to the context that was current when it was
/// made, and to that context's thread.
///
/// It holds nothing that is not made from the `Assets`. So after losing a context: `abandon` the renderer, destroy it,
/// and make another.
class Renderer {
public:
    /// `assets` must outlive it. Changes to them are picked up by the next `render`.
    static Result<Renderer> create(const GlLoader& loader, const Assets& assets, const RenderOptions& options = {});

    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    ~Renderer();

    /// Draws into a picture of its own. It fails where the GPU cannot make one of that size.
    Result<> render(const Frame& frame);

    /// Copies the last picture to the window.
    void copyToWindow();

    Image readPicture();

    /// Waits until the GPU has drawn all that it was given.
    void finish();

    /// Has the destructor make no GL call, for a context that is gone or must not be touched.
    void abandon();

    const RenderStats& stats() const;

private:
    class Passes;
    explicit Renderer(std::unique_ptr<Passes> passes);

    std::unique_ptr<Passes> passes_;
};

} // namespace orrery
