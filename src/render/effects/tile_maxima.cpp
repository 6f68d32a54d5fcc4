#include "tile_maxima.hpp"

namespace orrery {

EmbeddedFiles blurShaderFiles(); // NOLINT(misc-use-internal-linkage): the build defines it

namespace {

constexpr std::string_view tileMaxShader = "blur/tile_max.glsl";

} // namespace

void TileMaxima::addShaders(Programs& programs) {
    programs.addFiles(blurShaderFiles());
}

void TileMaxima::prepare(Programs& programs) {
    programs.get(tileMaxShader);
}

Result<> TileMaxima::build(RenderContext& context, const Target& source, Source kind, int tileSide) {
    const Gl& gl = context.gl;
    const auto reduce = [&](const Target& from, Target& to, Int2 stride, int margin) -> Result<> {
        if (Result<> resized = to.resize(gl, (from.size + stride - 1) / stride, {GL_RGBA8}); !resized) return resized;
        to.bind(gl);
        gl.glBindTexture(GL_TEXTURE_2D, from.texture);
        context.programs.get(tileMaxShader)
            .use(gl, {{"stride", Vec2{stride}},
                      {"count", Vec2{stride + 2 * margin}},
                      {"first", -margin},
                      {"nearRadii", kind == Source::nearRadii && &from == &source}});
        context.drawFullScreen();
        return {};
    };
    Result<> done = reduce(source, rows_, {tileSide, 1}, 0);
    if (done) done = reduce(rows_, tiles_, {1, tileSide}, 0);
    return done ? reduce(tiles_, neighborhoods_, {1, 1}, 1) : done;
}

} // namespace orrery
