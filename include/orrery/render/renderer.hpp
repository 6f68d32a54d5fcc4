#pragma once

#include <orrery/assets/assets.hpp>
#include <orrery/render/frame.hpp>
#include <orrery/render/render_options.hpp>

#include <functional>
#include <memory>

namespace orrery {

/// Gives the address of a GL function of the current context, or null.
using GlLoader = std::function<void*(const char* name)>;

/// For looking into how a frame is drawn. Any of them can change from frame to frame.
struct RenderTools {
    enum class Mipmaps : std::uint8_t { off, nearest, linear };
    /// What can be shown in place of the picture. The middle four need the deferred pipeline.
    enum class Buffer : std::uint8_t { picture, position, normal, diffuse, material, bright };
    static constexpr std::array<std::string_view, 6> bufferNames{"picture", "position", "normal",
                                                                 "diffuse", "material", "bright"};

    bool culling = true;
    bool wireframe = false;
    bool linearFilter = true;
    Mipmaps mipmaps = Mipmaps::linear;
    Buffer shown = Buffer::picture;
    bool timePasses = false; ///< waits for the GPU after each, so frames are slower
    bool instancing = true;  ///< without it, each mesh of each model takes a draw call
};

/// Whether the current context draws on the CPU, where each sample of each pixel is dear.
bool drawsInSoftware(const GlLoader& loader);

/// Of the last frame. What a camera sees is summed over all its cameras.
struct RenderStats {
    static constexpr std::array<std::string_view, 11> passNames{"shadows",     "probe",  "opaque", "lighting",
                                                                "see-through", "bloom",  "finish", "canvas",
                                                                "occlusion",   "decals", "blur"};

    int drawCalls = 0;         ///< all of them
    int sceneDrawCalls = 0;    ///< for the models that the camera sees
    std::size_t triangles = 0; ///< of models, in every pass
    std::size_t modelsDrawn = 0;
    std::size_t modelsCulled = 0;
    std::size_t lightsSeen = 0;
    int probeFaces = 0;
    std::array<float, passNames.size()> passMilliseconds{}; ///< with `RenderTools::timePasses`
    int cameras = 0;                                        ///< that were drawn
    int reflections = 0;                                    ///< that were drawn, of planar mirrors

    // A tile is one of the sun's cascades, a spot light's shadow map, or a face of a point light's.
    int shadowTilesDrawn = 0;
    int shadowTilesCached = 0;   ///< that a view needed, and that were still right
    int lightsWithoutShadow = 0; ///< that asked for one, and were past the limit

    std::size_t textureBytes = 0;             ///< of the GPU's memory that materials' maps take, with their mipmaps
    std::size_t uncompressedTextureBytes = 0; ///< that they would take if none were compressed
};

/// Turns frames into pictures, on OpenGL ES 3.0 or OpenGL 3.3. It belongs to the context that was current when it was
/// made, and to that context's thread.
///
/// It holds nothing that is not made from the `Assets`, but for the particles of emitters. So after losing a context:
/// `abandon` the renderer, destroy it, and make another.
class Renderer {
public:
    /// `assets` must outlive it. Changes to them are picked up by the next `render`.
    static Result<Renderer> create(const GlLoader& loader, const Assets& assets, const RenderOptions& options = {});

    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    ~Renderer();

    /// Draws into a picture of its own. It fails where the GPU cannot make one of that size.
    Result<> render(const Frame& frame, const RenderTools& tools = {});

    /// Compiles and uploads whatever a frame like the last might come to need, such as a first point light, spark or
    /// sprite, so that `render` does not stop for it later. It costs nothing where that is done already.
    void prepare();

    /// Changes `RenderOptions::scale`, which compiles nothing.
    void setScale(float scale);

    /// Copies the last picture to the window.
    void copyToWindow();

    Image readPicture();

    /// Waits until the GPU has drawn all that it was given.
    void finish();

    /// Has the destructor make no GL call, for a context that is gone or must not be touched.
    void abandon();

    const RenderStats& stats() const;

    /// The errors in the game's own shaders since the last call, each with its file and line.
    std::vector<std::string> takeProblems();

private:
    struct State;
    explicit Renderer(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace orrery
