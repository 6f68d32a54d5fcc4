#pragma once

#include <render/studio.hpp>

namespace orrery::test {

inline constexpr Shading pbr = Shading::physical;

/// Both pipelines, and in a full check the variants that differ only in their targets and their dialect.
inline std::vector<Variant> pipelineVariants() {
    if (fullCheck()) return {Variant::es, Variant::desktop, Variant::noFloats, Variant::deferred};
    return {Variant::es, Variant::deferred};
}

/// A studio that draws materials which have no names yet.
class MaterialStudio : public Studio {
protected:
    Id named(const Material& material) {
        const Id name = Id::of(concat("material ", assets.materials.entries().size()));
        assets.materials.add(name, material);
        return name;
    }

    Id texel(Pixel pixel) {
        const Id name = Id::of(concat("image ", assets.images.entries().size()));
        assets.images.add(name, Image{{1, 1}, pixel});
        return name;
    }

    void draw(Id model, const Transform& place, const Material& material) {
        frame.draw(model, place, {.material = named(material)});
    }

    /// A square in the row through the origin, which is turned about the vertical until N.V is `cosine`.
    void swatch(float x, const Material& material, float cosine = 1, float y = 0) {
        draw("quad", {{x, y, 0}, exact::angleAxis(std::acos(cosine), up), {1 / cosine, 1, 1}}, material);
    }

    void evenLight(Color light) { frame.light(Ambient{light, light}); }

    /// The largest difference in any channel of any pixel, in steps of 255.
    static int largestDifference(const Image& a, const Image& b) {
        int most = 0;
        for (std::size_t i = 0; i < a.pixels().size(); ++i) {
            const Pixel p = a.pixels()[i];
            const Pixel q = b.pixels()[i];
            most = std::max({most, std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b)});
        }
        return most;
    }
};

} // namespace orrery::test
