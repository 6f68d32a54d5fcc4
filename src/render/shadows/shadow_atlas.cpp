// The shadows of point and spot lights, in one texture that all views share.
//
// Its tiles are given out once a frame, for all the cameras together. A tile is drawn only when a view is about to need
// it, and only if it has changed. So a light that nobody sees costs nothing, and one that only a mirror sees is right.
#include "../lights/local_lights.hpp"
#include "atlas_layout.hpp"
#include "light_faces.hpp"

#include <bit>

namespace orrery {

EmbeddedFiles atlasShaderFiles(); // NOLINT(misc-use-internal-linkage): the build defines it

namespace {

/// What the size of a shadow's tiles depends on, of one camera.
struct ShadowViewer {
    Frustum frustum;
    Vec4 eye{0};             ///< as `SceneBlock::eye`
    float pixelsPerUnit = 0; ///< in perspective, at a depth of 1
    std::uint32_t layers = 0;

    static ShadowViewer of(const Camera& camera, Vec2 pixels, std::uint32_t layers) {
        const Mat4 projection = camera.projection(pixels.x / pixels.y);
        return {Frustum::of(projection * camera.view()),
                {camera.position, camera.orthographicHeight > 0 ? 0 : 1},
                projection[1][1] * pixels.y / 2,
                layers};
    }

    /// About how wide a sphere looks, or would if the camera turned to it.
    float pixelsAcross(Sphere sphere) const {
        const float distance = std::max(glm::distance(Vec3{eye}, sphere.center), sphere.radius / 2);
        return 2 * sphere.radius * pixelsPerUnit / (eye.w > 0 ? distance : 1);
    }
};

int atlasSizeFor(const RenderContext& context) {
    constexpr int minSize = 512; // its smallest tiles have 16 texels a side, of which the filter's margin takes 6
    const int size = std::max(std::min(context.options.shadowAtlasSize, context.gl.limits.textureSide), minSize);
    return static_cast<int>(std::bit_floor(static_cast<unsigned>(size)));
}

class ShadowAtlas final : public LightShadows {
public:
    explicit ShadowAtlas(RenderContext& context) : size_(atlasSizeFor(context)), layout_(size_) {
        context.programs.addFiles(atlasShaderFiles());
        addShadowFilter(context.programs);
    }

    Result<> plan(RenderContext& context) override {
        if (Result<> made = framebuffer_ == 0 ? makeTarget(context.gl) : Result<>{}; !made) return made;
        ++frame_;
        listViewers(context);
        requests_.clear();
        requests_.reserve(context.list->lights.capacity());
        for (std::size_t i = 0; i < context.list->lights.size(); ++i) {
            if (context.list->lights[i].item.shadows) request(*context.list, i);
        }
        layout_.update(requests_);
        context.stats.lightsWithoutShadow = layout_.unserved();
        return {};
    }

    bool draw(RenderContext& context, const RenderView& view, std::size_t light, std::vector<Vec4>& record) override {
        const std::span slots = layout_.slots();
        const auto slot = std::find_if(slots.begin(), slots.end(),
                                       [&](const ShadowSlot& other) { return other.request.light == light; });
        if (slot == slots.end()) return false;

        const LightFaces faces{context.list->lights[light].item, slot->size};
        checkReach(context, view.viewpoint.layers, faces, *slot);
        for (int face = 0; face < slot->request.faces; ++face) {
            if (!faces.mayShow(face, view.viewpoint.frustum)) continue;
            const bool known = (slot->cache.rightFaces >> face & 1) != 0;
            if (known || !drawFace(context, view, faces, *slot, face)) ++context.stats.shadowTilesCached;
            slot->cache.rightFaces |= 1u << face;
        }
        faces.appendRecord(std::span{slot->corners}.first(static_cast<std::size_t>(slot->request.faces)), size_,
                           slot->strength, record);
        return true;
    }

private:
    Result<> makeTarget(const Gl& gl) {
        texture_ = makeShadowTexture(gl, GL_TEXTURE_2D, Unit::shadowAtlas);
        gl.glTexImage2D(GL_TEXTURE_2D, 0, depthFormat.internal, size_, size_, 0, depthFormat.channels, depthFormat.type,
                        nullptr);
        gl.glBindTexture(GL_TEXTURE_2D, 0);
        GlObject framebuffer = makeFramebuffer(gl, {}, texture_);
        Result<> complete = checkComplete(gl, Int2{size_});
        if (complete) framebuffer_ = std::move(framebuffer);
        return complete;
    }

    void listViewers(const RenderContext& context) {
        const detail::DrawList& list = *context.list;
        viewers_.clear();
        viewers_.reserve(list.views.capacity() + 1);
        bool drawsMain = true;
        for (const CameraView& view : list.views) {
            const Image* image = view.texture ? context.assets.images.find(view.texture) : nullptr;
            const Vec2 pixels = view.viewport.size() * Vec2{image != nullptr ? image->size() : list.pixels};
            drawsMain = drawsMain && (list.hasCamera || view.texture);
            if (view.shadows && pixels.x > 0 && pixels.y > 0)
                viewers_.push_back(ShadowViewer::of(view.camera, pixels * context.options.scale, view.layers));
        }
        if (drawsMain)
            viewers_.push_back(
                ShadowViewer::of(list.scene.camera, Vec2{list.pixels} * context.options.scale, list.scene.layers));
    }

    void request(const detail::DrawList& list, std::size_t number) {
        constexpr float unseenShare = 0.5f; // of its size, for a light that only a mirror or a probe could show
        const auto& [light, layers] = list.lights[number];
        ShadowRequest request{
            .light = number, .bounds = boundsOf(light), .faces = shadowFacesOf(light), .inView = false};
        for (const ShadowViewer& viewer : viewers_) {
            const bool seen = (layers & viewer.layers) != 0 && viewer.frustum.mayContain(request.bounds);
            request.texels = std::max(request.texels, viewer.pixelsAcross(request.bounds) * (seen ? 1 : unseenShare));
            request.inView = request.inView || seen;
        }
        request.importance = luminanceOf(light) * request.texels * request.texels;
        if (light.range > 0 && request.importance > 0) requests_.push_back(request); // which leaves out any NaN
    }

    /// Forgets which faces are right, unless nothing in the light's reach has changed. That takes one search for
    /// casters, where each face would take its own.
    void checkReach(RenderContext& context, std::uint32_t layers, const LightFaces& faces, ShadowSlot& slot) const {
        ShadowSlot::Cache& cache = slot.cache;
        const std::uint64_t now = hashOf(frame_, layers);
        if (std::exchange(cache.checkedFor, now) == now) return;

        const Mat4 projection = faces.worldToClip(0);
        const bool still = std::exchange(cache.projection, hashOf(projection)) == hashOf(projection);
        ShadowSignature reach = unknownShadow;
        if (still && slot.request.faces > 1)
            reach = ShadowCasters{context, {.frustum = frustumOf(context, faces.worldToReach()), .layers = layers}}
                        .signature(projection);
        if (shadowChanged(cache.reach, reach)) cache.rightFaces = 0;
    }

    /// False where the tile was right already.
    bool drawFace(RenderContext& context, const RenderView& view, const LightFaces& faces, ShadowSlot& slot,
                  int face) const {
        SceneBlock block = view.block;
        block.worldToShadow = faces.worldToClip(face);
        block.shadowTexel.z = 1;
        const ShadowCasters casters{context,
                                    {.frustum = frustumOf(context, block.worldToShadow),
                                     .depthPlane = faces.depthPlane(face),
                                     .layers = view.viewpoint.layers,
                                     .lodErrorPerDepth = shadowLodTexels(context.options) * faces.texelPerDepth()}};
        const auto index = static_cast<std::size_t>(face);
        if (!shadowChanged(slot.cache.faces[index], casters.signature(block.worldToShadow))) return false;

        const Gl& gl = context.gl;
        const Int2 corner = slot.corners[index];
        gl.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        gl.glViewport(corner.x, corner.y, slot.size, slot.size);
        gl.glScissor(corner.x, corner.y, slot.size, slot.size);
        gl.glEnable(GL_SCISSOR_TEST);
        casters.draw(block);
        gl.glDisable(GL_SCISSOR_TEST);
        return true;
    }

    int size_;
    AtlasLayout layout_;
    GlObject texture_;
    GlObject framebuffer_;
    std::uint64_t frame_ = 0;
    std::vector<ShadowViewer> viewers_;
    std::vector<ShadowRequest> requests_;
};

std::unique_ptr<LightShadows> makeShadowAtlas(RenderContext& context) {
    return std::make_unique<ShadowAtlas>(context);
}

[[maybe_unused]] const bool shadowAtlasIsLinked = (makeLightShadows = makeShadowAtlas) != nullptr;

} // namespace

/// To call it is to link this file, which is all that it takes.
void Frame::needLightShadows() {}

} // namespace orrery
