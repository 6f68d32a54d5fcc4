#include "particle_pass.hpp"

#include <algorithm>

namespace orrery {
namespace {

constexpr int mostParticles = 1 << 20;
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

void ParticlePass::prepare() {
    programs_.get("emitter.glsl");
    for (const std::uint32_t kind : {0u, 0u + feature::first}) {
        programs_.get("particles.glsl", kind);
        programs_.get("particles.glsl", kind | feature::colorMap);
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
    return textures_.emplace_back(entry.revision, uploadImage(gl_, entry.asset, false)).second;
}

ParticlePass::Pool& ParticlePass::poolOf(const Emitter& emitter) {
    const int capacity = std::clamp(emitter.capacity, 1, mostParticles);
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
    programs_.get("emitter.glsl")
        .use(gl_, std::array<Vec4, 5>{
                      {{std::exchange(pool.lastPosition, emitter.position), seconds},
                       {emitter.position, emitter.lifeSeconds},
                       {emitter.ownVelocity + emitter.velocity, emitter.scatter},
                       {emitter.gravity, emitter.drag},
                       {std::fmod(first, pool.capacity), births, pool.capacity, std::fmod(first, 1 << 23)}}});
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
    for (const auto& item : list.particles) {
        const auto* emitter = std::get_if<Emitter>(&item);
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

void ParticlePass::drawInstances(const ParticleLook& look, std::uint32_t features, std::array<Vec4, 10> inputs,
                                 int count) {
    if (const std::uint32_t position = assets_.images.position(look.texture); position != detail::IdMap::none) {
        gl_.glBindTexture(GL_TEXTURE_2D, textureOf(position));
        features |= feature::colorMap;
    } else if (look.texture) {
        missing_.report("image", look.texture);
    }
    inputs[0] = {look.size[0], look.size[1], look.streakSeconds, look.blend == Blend::additive ? 0 : 1};
    for (std::size_t i = 0; i < 2; ++i)
        inputs[1 + i] = {look.color[i].r, look.color[i].g, look.color[i].b, look.color[i].a};
    programs_.get("particles.glsl", features).use(gl_, inputs);
    gl_.glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, std::clamp(count, 0, mostParticles));
}

int ParticlePass::draw(const detail::DrawList& list) {
    gl_.glEnable(GL_DEPTH_TEST);
    gl_.glDepthMask(GL_FALSE);
    gl_.glDisable(GL_CULL_FACE);
    gl_.glEnable(GL_BLEND);
    for (const auto& item : list.particles) {
        if (const auto* emitter = std::get_if<Emitter>(&item)) {
            const Pool& pool = poolOf(*emitter);
            pointAt(gl_, asInstances_, pool.buffers[0]);
            drawInstances(emitter->look, feature::first, {},
                          static_cast<int>(std::min<double>(pool.born, pool.capacity)));
        } else if (const auto* p = std::get_if<Particles>(&item)) {
            gl_.glBindVertexArray(noVertices_);
            drawInstances(p->look, 0,
                          {{{},
                            {},
                            {},
                            {p->area.min, p->seconds},
                            {p->area.size(), p->lifeSeconds},
                            {p->velocity, p->scatter},
                            {p->gravity, p->variety},
                            {static_cast<int>(p->kind), p->seed % (1 << 23), 0, 0}}},
                          p->count);
        }
    }
    return static_cast<int>(list.particles.size());
}

} // namespace orrery
