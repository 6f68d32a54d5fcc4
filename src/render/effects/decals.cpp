// Screen-space decals: Kim, "Screen Space Decals in Warhammer 40,000: Space Marine", 2012. Each is a box, whose pixels
// find the surface behind them from the depth buffer.
//
// They are drawn over the lit scene, and light themselves with the code that surfaces use. Writing them into the
// G-buffer would serve only one pipeline, and reading them in the surfaces' shaders would cost every pixel of every
// game that has one.
#include "decal_list.hpp"
#include "model_mask.hpp"
#include "per_view_size.hpp"

#include "../gl/image_upload.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace orrery {

EmbeddedFiles decalShaderFiles(); // NOLINT(misc-use-internal-linkage): the build defines it

namespace {

class DecalProjector final : public detail::RenderExtension {
public:
    explicit DecalProjector(RenderContext& context)
        : context_(context),
          list_(context.options.maxDecals),
          mask_(context),
          noVertices_(context.gl, GlObject::Kind::vertexArray) {
        context.programs.addFiles(decalShaderFiles());
    }

    void prepare(RenderContext& context) override {
        if (context.options.maxDecals <= 0) return;
        ModelMask::prepare(context);
        for (const Lighting lighting : {Lighting::matte, Lighting::physical, Lighting::none})
            programOf(context, lighting, context.features);

        constexpr int maxPreparedSide = 256; // a larger image is more likely to be something else's
        const auto& images = context.assets.images.entries();
        for (std::uint32_t image = 0; image < images.size(); ++image) {
            const Int2 size = images[image].asset.size();
            if (std::max(size.x, size.y) <= maxPreparedSide) textureOf(context, image, Texels::light);
        }
    }

    unsigned copyOf(std::size_t image) override {
        return textureOf(context_, static_cast<std::uint32_t>(image), Texels::light);
    }

    Result<> run(RenderHook hook, RenderContext& context, RenderView& view) override {
        if (hook != RenderHook::afterSky || view.targets == nullptr || context.list->decals.empty()) return {};
        list_.build(*context.list, view.viewpoint.frustum, view.viewpoint.layers, view.scene->camera);
        if (list_.runs().empty()) return {};

        const Gl& gl = context.gl;
        const SceneTarget& scene = view.targets->scene;
        Targets& targets = targets_.of(view);
        scene.bindGBuffer(true);
        if (Result<> resolved = isMultisampled(context.options) ? resolveDepth(gl, scene, targets) : Result<>{};
            !resolved)
            return resolved;
        maskOtherLayers(*context.list, view);
        if (Result<> drawn = mask_.empty() ? Result<>{} : mask_.draw(context, view, targets.mask); !drawn) return drawn;

        drawRuns(context, view);
        for (const Unit unit : {Unit::color, Unit::scratch0, Unit::scratch1}) bindTexture(gl, unit, 0);
        scene.bindGBuffer(false);
        scene.bindLightAndDepth();
        return {};
    }

private:
    using Lighting = DecalList::Lighting;

    struct Targets {
        Target depth;
        Target mask;
    };

    struct Texture {
        std::uint32_t revision = 0;
        GlObject object{};
    };

    static Program& programOf(RenderContext& context, Lighting lighting, Features offered) {
        static constexpr ShaderDefines multisampled{"#define ORRERY_MULTISAMPLED\n"};
        Features features = offered & feature::heightFog;
        if (lighting != Lighting::none)
            features |= offered & (feature::ofDirectLight | feature::ofIndirectLight | feature::sky);
        if (lighting == Lighting::matte) features |= feature::blinnPhong;
        if (lighting == Lighting::physical) features |= feature::pbr | feature::reflects;
        return context.programs.get("decal/box.glsl", features, detail::IdMap::none,
                                    isMultisampled(context.options) ? multisampled : ShaderDefines{});
    }

    /// Samples cannot be read, so one of each pixel is copied to a texture, which is left bound as the depth.
    static Result<> resolveDepth(const Gl& gl, const SceneTarget& scene, Targets& targets) {
        Target& depth = targets.depth;
        if (depth.size != scene.size()) {
            depth.texture = makeTargetTexture(gl, scene.size(), depthFormat, GL_NEAREST);
            depth.framebuffer = makeFramebuffer(gl, {}, depth.texture);
            if (Result<> complete = checkComplete(gl, scene.size()); !complete) return complete;
            depth.size = scene.size();
        }
        scene.bindLightAndDepth();
        gl.glBindFramebuffer(GL_DRAW_FRAMEBUFFER, depth.framebuffer);
        gl.glBlitFramebuffer(0, 0, depth.size.x, depth.size.y, 0, 0, depth.size.x, depth.size.y, GL_DEPTH_BUFFER_BIT,
                             GL_NEAREST);
        bindTexture(gl, Unit::depth, depth.texture);
        return {};
    }

    /// Marks with its layers each model that some decal must keep off. Most frames have few, or none.
    void maskOtherLayers(const detail::DrawList& list, const RenderView& view) {
        const auto isRefused = [&](std::uint32_t layers) {
            return (layers & view.viewpoint.layers) != 0 && (layers & list_.commonReceivers()) == 0;
        };
        mask_.clear();
        for (const detail::DrawList::ModelDraw& draw : list.models) {
            if (isRefused(draw.look.layers) && &draw != view.viewpoint.omitted) mask_.add(draw, draw.look.layers);
        }
        for (const detail::DrawList::WorldDraw& draw : list.worlds) {
            eachDrawnChunk(*draw.world, [&](const Chunk& chunk) {
                const std::span own = chunk.column<RenderLayers>();
                if (own.empty() && !isRefused(draw.look.layers)) return;
                detail::DrawList::StoredLook look = draw.look;
                for (std::size_t row = 0; row < chunk.entities().size(); ++row) {
                    if (!own.empty()) look.layers = own[row].mask;
                    if (!isRefused(look.layers)) continue;
                    mask_.add({chunk.column<Renderable>()[row],
                               draw.world->worldTransform(chunk.entities()[row], list.blend), look},
                              look.layers);
                }
            });
        }
    }

    GLuint textureOf(const RenderContext& context, std::uint32_t image, Texels texels) {
        textures_.resize(context.assets.images.entries().size());
        Texture& texture = textures_[image][texels == Texels::light ? 0 : 1];
        const auto& entry = context.assets.images.entries()[image];
        if (std::exchange(texture.revision, entry.revision) != entry.revision)
            texture.object =
                uploadImage(context.gl, entry.asset, texels, texels == Texels::light ? &entry.asset : nullptr);
        return texture.object;
    }

    /// False for an image that is not named or not there.
    bool bindImage(RenderContext& context, Unit unit, Id name, Texels texels) {
        const std::uint32_t image = context.assets.images.position(name);
        const bool found = image != detail::IdMap::none;
        if (name && !found) context.catalog.reportMissing("image", name);
        bindTexture(context.gl, unit, found ? textureOf(context, image, texels) : 0);
        return found;
    }

    void drawRuns(RenderContext& context, const RenderView& view) {
        const Gl& gl = context.gl;
        const bool multisampled = isMultisampled(context.options);
        multisampled ? view.targets->scene.bindLightAndDepth() : view.targets->scene.bindLightOnly();
        gl.set(GL_DEPTH_TEST, multisampled);
        gl.glDepthMask(GL_FALSE);
        gl.glEnable(GL_BLEND);
        gl.glEnable(GL_CULL_FACE);
        gl.glFrontFace(GL_CCW);
        gl.glBindVertexArray(noVertices_);
        data_.upload(gl, list_.texels());
        bindTexture(gl, Unit::scratch0, data_);

        const Vec3 origin = view.scene->camera.position;
        const Mat4 fromClip{glm::inverse(glm::translate(glm::dmat4{view.block.worldToClip}, glm::dvec3{origin}))};
        for (const DecalList::Run& run : list_.runs()) {
            // The colour comes last, since uploading an image takes its unit.
            const bool bumps = bindImage(context, Unit::normal, run.look->normalMap, Texels::numbers);
            const bool glows = bindImage(context, Unit::emissive, run.look->emissiveMap, Texels::light);
            const bool colors = bindImage(context, Unit::color, run.look->image, Texels::light);
            programOf(context, run.lighting, view.features)
                .use(gl, {{"fromClip[0]", fromClip[0]},
                          {"fromClip[1]", fromClip[1]},
                          {"fromClip[2]", fromClip[2]},
                          {"fromClip[3]", fromClip[3]},
                          {"origin", origin},
                          {"ambientFactor", 1},
                          {"first", run.first},
                          {"masked", !mask_.empty()},
                          {"hasImage", colors},
                          {"hasNormalMap", bumps},
                          {"hasEmissiveMap", glows}});
            constexpr GLsizei cubeStripVertices = 14;
            gl.glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, cubeStripVertices, static_cast<GLsizei>(run.count));
            ++context.stats.drawCalls;
        }
    }

    const RenderContext& context_;
    DecalList list_;
    ModelMask mask_;
    DataTexture data_;
    GlObject noVertices_;
    std::vector<std::array<Texture, 2>> textures_; ///< by position on the shelf: as colours, and as normals
    PerViewSize<Targets> targets_;
};

[[maybe_unused]] const bool decalsAreLinked = prepareWhereLinked<DecalProjector>(detail::RenderPart::decals);

} // namespace

void Frame::decal(const ProjectedDecal& decal) {
    list_.decals.reserve(2048);
    list_.decals.push_back({decal, layers_});
    list_.need(detail::RenderPart::decals, makeRenderExtension<DecalProjector>);
}

} // namespace orrery
