#include "mirror_views.hpp"

#include "../passes/pass_lists.hpp"
#include "planar_reflection.hpp"

#include <utility>

namespace orrery {
namespace {

struct MirrorInSight {
    const detail::DrawList::Mirror* mirror = nullptr;
    Rect coverage{}; ///< in the camera's normalised device coordinates

    float area() const { return coverage.size().x * coverage.size().y; }
};

using MirrorsInSight = std::array<MirrorInSight, PlanarMirror::maxPerView>;

/// Ties go to the earlier call, so that equal mirrors do not flicker.
MirrorsInSight largestMirrors(RenderContext& context, const RenderView& camera) {
    MirrorsInSight chosen{};
    for (const detail::DrawList::Mirror& mirror : context.list->mirrors) {
        const auto& [renderable, transform, look] = context.list->models[mirror.draw];
        if ((look.layers & camera.viewpoint.layers) == 0 || look.tint.a <= 0) continue;

        // Even for one that is out of sight, so that play does not stop when it comes into sight.
        const bool toGBuffer = context.options.deferred && look.tint.a >= 1;
        context.models.prepareMirror(look.perfectMirror ? Catalog::none : context.catalog.material(look.material),
                                     camera.features | (toGBuffer ? feature::gBuffer : 0u));

        MirrorInSight seen{&mirror, mirrorCoverage(transform, context.catalog.model(renderable.model).radius,
                                                   camera.scene->camera, camera.block.worldToClip)};
        if (seen.coverage.empty()) continue;
        // An insertion sort, from which the smallest drops out.
        bool placed = false;
        for (MirrorInSight& slot : chosen) {
            placed = placed || slot.area() < seen.area();
            if (placed) std::swap(slot, seen);
        }
    }
    return chosen;
}

/// False where there is nothing in front of the mirror to draw.
Result<bool> drawReflection(RenderContext& context, const RenderView& camera, const MirrorInSight& seen,
                            Target& target) {
    // In normalised device coordinates. It is a little more than surface.glsl lets a ripple move its sample.
    constexpr float rippleMargin = 0.1f;

    const detail::DrawList::ModelDraw& draw = context.list->models[seen.mirror->draw];
    const Vec4 plane = mirrorPlane(draw.transform);
    detail::DrawList::Scene scene = *camera.scene;
    scene.camera = reflectedCamera(scene.camera, plane);
    scene.layers = seen.mirror->shownLayers.value_or(scene.layers);

    RenderView view = cameraView(context, scene, *camera.targets, *camera.output, 1 / camera.block.canvasScale.z);
    const std::optional<Mat4> oblique = withObliqueNearPlane(view.block.worldToClip, plane);
    if (!oblique) return false;
    view.block.worldToClip = *oblique;
    view.block.clipToWorld = glm::inverse(glm::dmat4{*oblique});

    const Rect flipped{{-seen.coverage.max.x, seen.coverage.min.y}, {-seen.coverage.min.x, seen.coverage.max.y}};
    const Rect needed = flipped.grown(rippleMargin).within({Vec2{-1}, Vec2{1}});
    const Vec2 half = Vec2{view.pixels} / 2.f;
    view.scissor = {glm::floor((needed.min + 1.f) * half), glm::ceil((needed.max + 1.f) * half)};
    view.viewpoint.frustum = frustumOf(context, cropMatrix(needed) * *oblique);
    view.viewpoint.kind = Viewpoint::Kind::other;
    view.viewpoint.omitted = &draw;
    view.passes = reflectionPasses();
    view.output = &target;

    Result<> done = target.resize(context.gl, view.pixels, context.format);
    if (done) done = drawView(context, view);
    if (!done) return fail(done.error());
    return true;
}

} // namespace

Result<> drawReflections(RenderContext& context, RenderView& camera, ReflectionTargets& targets) {
    const MirrorsInSight chosen = largestMirrors(context, camera);
    for (std::size_t i = 0; i < chosen.size() && chosen[i].mirror != nullptr; ++i) {
        const Result<bool> drawn = drawReflection(context, camera, chosen[i], targets[i]);
        if (!drawn) return fail(drawn.error());
        if (*drawn) camera.viewpoint.mirrors[i] = &context.list->models[chosen[i].mirror->draw];
        context.models.reflections[i] = targets[i].texture;
    }
    return {};
}

} // namespace orrery
