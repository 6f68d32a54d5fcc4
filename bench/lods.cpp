// A field of one model that stretches away from the camera, with its levels of detail and without; and how much of the
// picture changes where one level takes over from another.
#include "bench.hpp"

#include "../examples/physics/cast/mannequin.hpp"

#include <orrery/assets/gltf.hpp>
#include <orrery/assets/mesh_lods.hpp>
#include <orrery/core/random.hpp>
#include <orrery/platform/platform.hpp>
#include <orrery/render/renderer.hpp>

#include <cstdlib>

namespace bench {

using namespace orrery;

namespace {

constexpr Int2 fieldPixels{640, 360};

class LodField {
public:
    LodField(Platform& platform, const Model& model) : platform_(platform), bounds_(model.bounds()) {
        assets_.models.add("model", model);
        scale_ = 2 / largest(bounds_.size());
    }

    Result<Row> time(const char* scene, std::size_t n, const char* program, float errorPixels) {
        Result<Renderer> renderer = create(errorPixels);
        if (!renderer) return fail(renderer.error());
        std::vector<double> times;
        sample(
            [&] {
                begin({.position = {0, 4, 6}, .target = {0, 0, -20}}, 40);
                Random random{1};
                for (std::size_t i = 0; i < n; ++i) draw(random.inBox({{-40, 0, -100}, {40, 0, 0}}), scale_);
                render(*renderer);
            },
            times);
        const RenderStats& stats = renderer->stats();
        return Row{scene, n, program, median(times), {{"draw_calls", stats.drawCalls}, {"triangles", stats.triangles}}};
    }

    /// Shrinks the model in small steps, and at each compares what two renderers draw whose limits of error are one
    /// step apart. So every switch of every mesh is seen once. Beside the greatest change is what moving the model by
    /// half a pixel changes there. Both are in hundredths of a step of 255, as a mean over the model's pixels.
    Result<> measureSwitches(Row& row) {
        constexpr float step = 1.1f;
        constexpr int steps = 32; // from the picture's height to 19 pixels
        Result<Renderer> finer = create(RenderOptions{}.lodPixels / step);
        Result<Renderer> coarser = create(RenderOptions{}.lodPixels);
        if (!finer || !coarser) return fail(finer ? coarser.error() : finer.error());
        const auto picture = [&](Renderer& renderer, float scale, float shift) {
            begin({.position = {shift, 0, 250}, .target = {shift, 0, 0}, .orthographicHeight = fieldPixels.y}, 0);
            draw(Vec3{0}, scale);
            render(renderer);
            return renderer.readPicture();
        };
        float scale = step * fieldPixels.y / largest(bounds_.size());
        for (int i = 0; i < steps; ++i) {
            scale /= step;
            const Image before = picture(*finer, scale, 0);
            const std::size_t change = difference(before, picture(*coarser, scale, 0));
            if (change <= row.counts["switch_change"]) continue;
            row.counts["switch_change"] = change;
            row.counts["half_pixel_change"] = difference(before, picture(*finer, scale, 0.5f));
        }
        return {};
    }

private:
    Result<Renderer> create(float errorPixels) {
        return Renderer::create([&](const char* name) { return platform_.glFunction(name); }, assets_,
                                {.lodPixels = errorPixels});
    }

    void begin(const Camera& camera, float shadowDistance) {
        frame_.begin(fieldPixels);
        frame_.camera(camera);
        frame_.background({black, black});
        frame_.light(Sun{.shadowDistance = shadowDistance});
    }

    void draw(Vec3 position, float scale) {
        const Quat turn = exact::angleAxis(0.7f, up);
        frame_.draw("model", {position - turn * bounds_.center() * scale, turn, Vec3{scale}});
    }

    void render(Renderer& renderer) {
        const Result<> rendered = renderer.render(frame_);
        ORRERY_ASSERT(rendered, "The field could not be drawn");
        renderer.finish();
    }

    static std::size_t difference(const Image& one, const Image& other) {
        std::size_t sum = 0;
        std::size_t covered = 0;
        for (std::size_t i = 0; i < one.pixels().size(); ++i) {
            const Pixel a = one.pixels()[i];
            const Pixel b = other.pixels()[i];
            covered += a != Pixel{} || b != Pixel{} ? 1 : 0;
            sum += static_cast<std::size_t>(std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b));
        }
        return 100 * sum / (3 * std::max<std::size_t>(covered, 1));
    }

    Platform& platform_;
    Assets assets_;
    Box bounds_;
    float scale_;
    Frame frame_;
};

/// The mannequin, and sample models where ORRERY_SAMPLES names their folder.
Result<std::vector<std::pair<const char*, Model>>> loadLodScenes() {
    std::vector<std::pair<const char*, Model>> scenes{{"mannequin", gallery::cast::mannequin()}};
    const char* folder = std::getenv("ORRERY_SAMPLES"); // NOLINT(concurrency-mt-unsafe): there is one thread so far
    if (folder == nullptr) return scenes;
    for (const auto& [name, file] : {std::pair{"sofa", "GlamVelvetSofa"}, {"suzanne", "IridescenceSuzanne"}}) {
        Result<Model> model = loadGltf(concat(folder, "/khronos/", file, ".glb"));
        if (!model) return fail(model.error());
        scenes.emplace_back(name, std::move(*model));
    }
    return scenes;
}

} // namespace

Result<Report> lods(std::vector<std::size_t> sizes) {
    if (sizes.empty()) sizes = {200};
    const auto scenes = loadLodScenes();
    if (!scenes) return fail(scenes.error());
    const Result<std::unique_ptr<Platform>> platform = openHeadless(fieldPixels);
    if (!platform) return fail(platform.error());

    Report report;
    for (const auto& [name, model] : *scenes) {
        LodField field{**platform, withLods(model)};
        for (const std::size_t n : sizes) {
            Result<Row> with = field.time(name, n, "orrery", RenderOptions{}.lodPixels);
            const Result<Row> without = field.time(name, n, "full-meshes", 0);
            if (!with || !without) return fail(with ? without.error() : with.error());
            if (const Result<> measured = field.measureSwitches(*with); !measured) return fail(measured.error());
            report.rows.insert(report.rows.end(), {*with, *without});
        }
    }
    return report;
}

} // namespace bench
