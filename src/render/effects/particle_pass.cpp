#include "particle_pass.hpp"

#include "../gl/image_upload.hpp"

#include <algorithm>

namespace orrery {
namespace {

constexpr int maxParticles = 1 << 20;
constexpr std::uint32_t seedRange = 1 << 23;            // a float holds every such number
constexpr std::size_t particleBytes = 2 * sizeof(Vec4); // its place and age; its velocity and life

void pointAt(const Gl& gl, GLuint vertexArray, GLuint buffer) {
    gl.glBindVertexArray(vertexArray);
    gl.glBindBuffer(GL_ARRAY_BUFFER, buffer);
    for (const GLuint location : {0u, 1u}) pointAttribute(gl, location, 4, particleBytes, location * sizeof(Vec4));
    gl.glBindBuffer(GL_ARRAY_BUFFER, 0);
}

} // namespace

ParticlePass::ParticlePass(const Gl& gl, const Assets& assets, Programs& programs)
    : gl_(gl),
      assets_(assets),
      programs_(programs),
      noVertices_(gl, GlObject::Kind::vertexArray),
      asPoints_(gl, GlObject::Kind::vertexArray),
      asInstances_(gl, GlObject::Kind::vertexArray) {
    pools_.reserve(64);
    textures_.reserve(16);
    for (const GLuint divisor : {0u, 1u}) {
        gl.glBindVertexArray(divisor == 0 ? asPoints_ : asInstances_);
        for (const GLuint location : {0u, 1u}) {
            gl.glEnableVertexAttribArray(location);
            gl.glVertexAttribDivisor(location, divisor);
        }
    }
}

void ParticlePass::prepare(Features fog) {
    programs_.get("particles/emitter.glsl");
    for (const Features kind : {fog, fog | feature::emitted}) {
        programs_.get("particles/particles.glsl", kind);
        programs_.get("particles/particles.glsl", kind | feature::colorMap);
    }
    for (std::size_t image = 0; image < assets_.images.entries().size(); ++image) {
        const Int2 size = assets_.images.entries()[image].asset.size();
        if (std::max(size.x, size.y) <= 256) textureOf(image);
    }
}

GLuint ParticlePass::textureOf(std::size_t image) {
    const auto& entry = assets_.images.entries()[image];
    for (const auto& [revision, texture] : textures_) {
        if (revision == entry.revision) return texture;
    }
    return textures_.emplace_back(entry.revision, uploadImage(gl_, entry.asset, Texels::light, &entry.asset)).second;
}

ParticlePass::Pool& ParticlePass::poolOf(const Emitter& emitter) {
    const int capacity = std::clamp(emitter.capacity, 1, maxParticles);
    const auto found = std::find_if(pools_.begin(), pools_.end(), [&](const Pool& pool) {
        return pool.name == emitter.name && pool.capacity == capacity;
    });
    if (found != pools_.end()) return *found;

    Pool& pool = pools_.emplace_back(Pool{emitter.name, capacity, {}, emitter.position});
    for (GlObject& buffer : pool.buffers) {
        buffer = {gl_, GlObject::Kind::buffer};
        gl_.glBindBuffer(GL_ARRAY_BUFFER, buffer);
        gl_.glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(static_cast<std::size_t>(capacity) * particleBytes),
                         nullptr, GL_DYNAMIC_COPY);
    }
    return pool;
}

void ParticlePass::step(Pool& pool, const Emitter& emitter, float seconds) {
    const double before = std::floor(pool.born);
    pool.born += double{std::max(emitter.perSecond, 0.f)} * seconds;
    const double births = std::min<double>(std::floor(pool.born) - before, pool.capacity);
    const double first = std::floor(pool.born) - births;
    programs_.get("particles/emitter.glsl")
        .use(gl_, {{"stepSeconds", seconds},
                   {"lastPosition", std::exchange(pool.lastPosition, emitter.position)},
                   {"position", emitter.position},
                   {"velocity", emitter.ownVelocity + emitter.velocity},
                   {"scatter", emitter.scatter},
                   {"lifeSeconds", emitter.lifeSeconds},
                   {"gravity", emitter.gravity},
                   {"drag", emitter.drag},
                   {"firstBirth", std::fmod(first, pool.capacity)},
                   {"births", births},
                   {"capacity", pool.capacity},
                   {"seed", std::fmod(first, seedRange)}});
    pointAt(gl_, asPoints_, pool.buffers[0]);
    gl_.glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, pool.buffers[1]);
    gl_.glEnable(GL_RASTERIZER_DISCARD);
    gl_.glBeginTransformFeedback(GL_POINTS);
    gl_.glDrawArrays(GL_POINTS, 0, pool.capacity);
    gl_.glEndTransformFeedback();
    gl_.glDisable(GL_RASTERIZER_DISCARD);
    gl_.glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 0);
    std::swap(pool.buffers[0], pool.buffers[1]);
}

int ParticlePass::update(const detail::DrawList& list) {
    const std::optional<double> last = std::exchange(lastSeconds_, list.seconds);
    int calls = 0;
    for (const auto& draw : list.particles) {
        const auto* emitter = std::get_if<Emitter>(&draw.item);
        if (emitter == nullptr) continue;
        Pool& pool = poolOf(*emitter);
        // A new renderer, as after a lost context, starts each emitter as if it had been running all along.
        const double seconds =
            std::clamp<double>(list.seconds - last.value_or(0), 0, std::max(emitter->lifeSeconds, 0.f));
        if (std::exchange(pool.drawn, true) || (seconds == 0)) continue;
        if (!last || list.seconds - *last > emitter->lifeSeconds)
            pool.lastPosition = emitter->position - emitter->ownVelocity * static_cast<float>(seconds);
        step(pool, *emitter, static_cast<float>(seconds));
        ++calls;
    }
    std::erase_if(pools_, [](const Pool& pool) { return !pool.drawn; });
    for (Pool& pool : pools_) pool.drawn = false;
    return calls;
}

/// For an emitter, only the count and the look are used.
void ParticlePass::drawInstances(const Particles& particles, Features features) {
    const ParticleLook& look = particles.look;
    if (const std::uint32_t position = assets_.images.position(look.texture); position != detail::IdMap::none) {
        gl_.glBindTexture(GL_TEXTURE_2D, textureOf(position));
        features |= feature::colorMap;
    } else if (look.texture) {
        missing_.report("image", look.texture);
    }
    programs_.get("particles/particles.glsl", features)
        .use(gl_, {{"sizes", Vec2{look.size[0], look.size[1]}},
                   {"birthColor", look.color[0]},
                   {"deathColor", look.color[1]},
                   {"streakSeconds", look.streakSeconds},
                   {"hides", look.blend != Blend::additive},
                   {"kind", static_cast<int>(particles.kind)},
                   {"ageSeconds", particles.seconds},
                   {"lifeSeconds", particles.lifeSeconds},
                   {"areaCorner", particles.area.min},
                   {"areaSize", particles.area.size()},
                   {"velocity", particles.velocity},
                   {"scatter", particles.scatter},
                   {"gravity", particles.gravity},
                   {"variety", particles.variety},
                   {"seed", particles.seed % seedRange}});
    gl_.glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, std::clamp(particles.count, 0, maxParticles));
}

int ParticlePass::draw(const detail::DrawList& list, std::uint32_t layers, Features fog) {
    gl_.glEnable(GL_DEPTH_TEST);
    gl_.glDepthMask(GL_FALSE);
    gl_.glDisable(GL_CULL_FACE);
    gl_.glEnable(GL_BLEND);
    int calls = 0;
    for (const auto& [item, own] : list.particles) {
        if ((own & layers) == 0) continue;
        if (const auto* emitter = std::get_if<Emitter>(&item)) {
            const Pool& pool = poolOf(*emitter);
            pointAt(gl_, asInstances_, pool.buffers[0]);
            const auto count = static_cast<int>(std::min<double>(pool.born, pool.capacity));
            drawInstances({.count = count, .look = emitter->look}, fog | feature::emitted);
        } else if (const auto* particles = std::get_if<Particles>(&item)) {
            gl_.glBindVertexArray(noVertices_);
            drawInstances(*particles, fog);
        }
        ++calls;
    }
    return calls;
}

} // namespace orrery
