// The frame's `ReflectionProbe`s. OpenGL ES 3.0 has no arrays of cube maps, so each is one layer of a texture array, in
// the octahedral layout: Engelhardt and Dachsbacher, "Octahedron Environment Maps", 2008. A layer keeps its picture
// until another probe needs it, so the order of the calls does not matter, and a room that comes back costs nothing.
#include "probe_capture.hpp"

#include <algorithm>
#include <bit>

namespace orrery {

EmbeddedFiles roomShaderFiles(); // NOLINT(misc-use-internal-linkage): the build defines it

namespace {

constexpr std::size_t maxRooms = ReflectionProbe::maxPerFrame;

/// shaders/room/rooms.glsl declares the same fields, and explains them.
struct RoomsBlock {
    struct Room {
        Vec4 low{0};
        Vec4 high{0};
        Vec4 origin{0};

        bool operator==(const Room&) const = default;
    };

    Vec4 facts{0};
    std::array<Room, maxRooms> rooms{};

    bool operator==(const RoomsBlock&) const = default;
};

Vec3 originOf(const ReflectionProbe& probe) {
    return probe.position.value_or((probe.box.min + probe.box.max) / 2.f);
}

class RoomProbes final : public detail::RenderExtension {
public:
    explicit RoomProbes(RenderContext& context) : buffer_(context.gl, GlObject::Kind::buffer) {
        if (context.options.reflectionProbeSize <= 0) return;
        constexpr int maxSide = 1024; // a layer has twice this, which is all that OpenGL ES 3.0 guarantees
        const auto side = static_cast<int>(
            std::bit_ceil(static_cast<unsigned>(std::clamp(context.options.reflectionProbeSize, 16, maxSide))));
        capture_.emplace(context, ProbeCapture::Settings{.side = side,
                                                         .samples = std::min(8 * side, 1024),
                                                         .supersampled = !context.options.plainShading,
                                                         .octahedral = true});
        context.programs.addFiles(roomShaderFiles());
        upload(context.gl);
    }

    /// The shaders keep the code for rooms once there has been one, so that one coming or going compiles nothing.
    Result<> beginFrame(RenderContext& context) override {
        if (capture_) context.features |= feature::reflectionProbes;
        return {};
    }

    Result<> run(RenderHook hook, RenderContext& context, RenderView& camera) override {
        if (hook != RenderHook::beforeCameras || !capture_) return {};
        ProbeCapture& capture = *capture_;
        choose(context.list->reflectionProbes, camera.scene->camera.position);
        if (layers_.size() < std::max<std::size_t>(chosen_.size(), 1)) allocate(context, capture);
        assignLayers(sceneRevision(context));

        // In the first round, the rooms that are being captured reflect nothing, which keeps the sky out of a cave.
        // The second sees what the first captured, so metal in a mirror is not black.
        const int rounds = context.options.plainShading ? 1 : 2;
        Result<> done;
        for (int round = 0; round < rounds; ++round) {
            for (const Chosen& room : chosen_) {
                if (!done || !room.stale) continue;
                describeRooms(context.gl, capture, round == 0);
                done = captureRoom(context, camera, capture, room);
            }
        }
        describeRooms(context.gl, capture, false);
        context.countTime(RenderStage::probe);
        return done;
    }

private:
    struct Chosen {
        const ReflectionProbe* probe;
        std::size_t layer = 0;
        bool stale = false;
    };

    struct Layer {
        std::uint64_t content = 0; ///< a hash of what it was captured from
        std::uint64_t lastFrame = 0;
    };

    /// Of all that can change a room's picture, and that seldom changes.
    static std::uint64_t sceneRevision(const RenderContext& context) {
        const Assets& assets = context.assets;
        return hashOf(assets.models.revision(), assets.materials.revision(), assets.images.revision(),
                      assets.shaders.revision(), assets.skies.revision(), assets.irradianceGrids.revision(),
                      context.list->scene.sky, context.features & feature::bakedLight);
    }

    /// The nearest probes, from the smallest to the largest.
    void choose(std::span<const ReflectionProbe> probes, Vec3 eye) {
        chosen_.clear();
        chosen_.reserve(std::max(probes.size(), maxRooms));
        for (const ReflectionProbe& probe : probes) chosen_.push_back({&probe});
        const auto sortBy = [&](auto measure) {
            std::sort(chosen_.begin(), chosen_.end(), [&](const Chosen& a, const Chosen& b) {
                return std::pair{measure(a.probe->box), a.probe} < std::pair{measure(b.probe->box), b.probe};
            });
        };
        if (chosen_.size() > maxRooms) {
            sortBy([&](const Box& box) { return glm::distance(eye, glm::clamp(eye, box.min, box.max)); });
            chosen_.resize(maxRooms);
        }
        sortBy(
            [](const Box& box) { return (box.max.x - box.min.x) * (box.max.y - box.min.y) * (box.max.z - box.min.z); });
    }

    void allocate(const RenderContext& context, const ProbeCapture& capture) {
        const Gl& gl = context.gl;
        layers_.assign(std::bit_ceil(std::max<std::size_t>(chosen_.size(), 4)), {});
        array_ = {gl, GlObject::Kind::texture};
        gl.glBindTexture(GL_TEXTURE_2D_ARRAY, array_);
        gl.glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
        gl.glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, capture.lastLevel());
        for (int level = 0; level <= capture.lastLevel(); ++level) {
            const int side = 2 * capture.side() >> level;
            gl.glTexImage3D(GL_TEXTURE_2D_ARRAY, level, static_cast<GLint>(context.format.internal), side, side,
                            static_cast<GLsizei>(layers_.size()), 0, context.format.channels, context.format.type,
                            nullptr);
        }
        gl.glBindTexture(GL_TEXTURE_2D_ARRAY, 0);
        bindTexture(gl, Unit::reflectionProbes, array_, GL_TEXTURE_2D_ARRAY);
    }

    /// Rooms first claim the layers that hold them already. The rest take those that have been unused the longest.
    void assignLayers(std::uint64_t scene) {
        ++frame_;
        for (const bool mayEvict : {false, true}) {
            for (Chosen& room : chosen_) {
                const ReflectionProbe& probe = *room.probe;
                const std::uint64_t content = hashOf(scene, originOf(probe), probe.revision);
                auto layer = std::find_if(layers_.begin(), layers_.end(),
                                          [&](const Layer& known) { return known.content == content; });
                if (layer == layers_.end()) {
                    if (!mayEvict) continue;
                    layer = std::min_element(layers_.begin(), layers_.end(),
                                             [](const Layer& a, const Layer& b) { return a.lastFrame < b.lastFrame; });
                    room.stale = true;
                }
                *layer = {content, frame_};
                room.layer = static_cast<std::size_t>(layer - layers_.begin());
            }
        }
    }

    Result<> captureRoom(RenderContext& context, const RenderView& camera, ProbeCapture& capture, const Chosen& room) {
        Result<> done = capture.drawFaces(context, camera, originOf(*room.probe), 0, 6);
        for (int level = 0; done && level <= capture.lastLevel(); ++level) {
            done = capture.prefilter(context, level, 2 * capture.side() >> level, 0, [&] {
                context.gl.glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, array_, level,
                                                     static_cast<GLint>(room.layer));
            });
        }
        return done;
    }

    void describeRooms(const Gl& gl, const ProbeCapture& capture, bool staleAreBlack) {
        constexpr float minBlendDistance = 0.01f; // so that a wall, which is on the box, is inside it
        RoomsBlock block{.facts = {chosen_.size(), capture.lastLevel(), 2 * capture.side(), 0}};
        for (std::size_t i = 0; i < chosen_.size(); ++i) {
            const ReflectionProbe& probe = *chosen_[i].probe;
            const float layer = staleAreBlack && chosen_[i].stale ? -1 : static_cast<float>(chosen_[i].layer);
            block.rooms[i] = {{probe.box.min, 1 / std::max(probe.blendDistance, minBlendDistance)},
                              {probe.box.max, probe.boxProjection ? 1 : 0},
                              {originOf(probe), layer}};
        }
        if (std::exchange(block_, block) != block) upload(gl);
    }

    void upload(const Gl& gl) const {
        gl.glBindBufferBase(GL_UNIFORM_BUFFER, static_cast<GLuint>(UniformBlock::rooms), buffer_);
        gl.glBufferData(GL_UNIFORM_BUFFER, sizeof block_, &block_, GL_DYNAMIC_DRAW);
    }

    std::optional<ProbeCapture> capture_; ///< none where the options turn rooms off
    GlObject array_;
    GlObject buffer_;
    RoomsBlock block_;
    std::vector<Chosen> chosen_;
    std::vector<Layer> layers_;
    std::uint64_t frame_ = 0;
};

} // namespace

void Frame::reflectionProbe(const ReflectionProbe& probe) {
    ORRERY_ASSERT(glm::all(glm::lessThanEqual(probe.box.min, probe.box.max)),
                  "Frame::reflectionProbe: the box's min is above its max");
    list_.reflectionProbes.reserve(2 * maxRooms);
    list_.reflectionProbes.push_back(probe);
    list_.need(detail::RenderPart::reflectionProbes, makeRenderExtension<RoomProbes>);
}

} // namespace orrery
