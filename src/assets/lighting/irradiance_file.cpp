// The .irradiance format, which docs/indirect-light.md specifies. It leaves out the probes that are inside walls, the
// texels that repeat another, and the faces of a depth map that see nothing.
#include <orrery/assets/irradiance_grid.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace orrery {
namespace {

constexpr std::string_view irradianceMagic = "ORRYIRRA";
constexpr std::uint32_t irradianceVersion = 1;
constexpr std::size_t irradianceChecksumBytes = 8;

/// A probe's first byte has a bit for each face of its depth map that follows, and then this.
constexpr std::uint8_t validProbeBit = 1 << 6;

/// For each texel of an octahedral map, the first that has the same normal.
std::array<std::size_t, IrradianceProbe::mapTexels> firstTwins() {
    std::array<std::size_t, IrradianceProbe::mapTexels> twins{};
    for (std::size_t texel = 0; texel < twins.size(); ++texel) {
        while (IrradianceProbe::normalOf(twins[texel]) != IrradianceProbe::normalOf(texel)) ++twins[texel];
    }
    return twins;
}

/// Visits the numbers that come between the counts and the probes, in order.
template <class Grid, class Visit> void eachGridNumber(Grid& grid, Visit visit) {
    const auto each = [&](auto&... numbers) { (visit(numbers), ...); };
    const auto vectors = [&](auto&... all) { (each(all.x, all.y, all.z), ...); };
    const auto colors = [&](auto&... all) { (each(all.r, all.g, all.b), ...); };
    vectors(grid.origin, grid.spacing, grid.sun.direction);
    colors(grid.sun.color, grid.sky.above, grid.sky.below);
    each(grid.sky.brightness);
    for (auto& lamp : grid.lamps) {
        vectors(lamp.position, lamp.direction);
        each(lamp.color.r, lamp.color.g, lamp.color.b, lamp.range, lamp.halfDistance, lamp.innerDegrees,
             lamp.outerDegrees);
    }
}

void writeProbe(ByteWriter& writer, const IrradianceProbe& probe, std::span<const std::size_t> twins) {
    if (!probe.valid) {
        writer.fixed(std::uint8_t{0});
        return;
    }
    unsigned flags = validProbeBit;
    for (std::size_t face = 0; face < probe.depth.size(); ++face) {
        if (*std::min_element(probe.depth[face].begin(), probe.depth[face].end()) < IrradianceProbe::farDepth)
            flags |= 1u << face;
    }
    writer.fixed(static_cast<std::uint8_t>(flags));
    for (const std::int8_t steps : probe.offset) writer.fixed(static_cast<std::uint8_t>(steps));
    for (std::size_t texel = 0; texel < twins.size(); ++texel) {
        if (twins[texel] != texel) continue;
        writer.fixed(probe.light[texel]);
        writer.fixed(probe.skyVisibility[texel]);
    }
    for (std::size_t face = 0; face < probe.depth.size(); ++face) {
        if ((flags >> face & 1) != 0) writer.raw(probe.depth[face]);
    }
}

/// Returns false for flags that no probe has.
bool readProbe(ByteReader& reader, IrradianceProbe& probe, std::span<const std::size_t> twins) {
    const unsigned flags = reader.fixed<std::uint8_t>();
    probe.valid = flags / validProbeBit == 1;
    if (!probe.valid) return flags == 0;
    for (std::int8_t& steps : probe.offset) steps = static_cast<std::int8_t>(reader.fixed<std::uint8_t>());
    for (std::size_t texel = 0; texel < twins.size(); ++texel) {
        const bool stored = twins[texel] == texel;
        probe.light[texel] = stored ? reader.fixed<std::uint32_t>() : probe.light[twins[texel]];
        probe.skyVisibility[texel] = stored ? reader.fixed<std::uint8_t>() : probe.skyVisibility[twins[texel]];
    }
    for (std::size_t face = 0; face < probe.depth.size(); ++face) {
        probe.depth[face].fill(IrradianceProbe::farDepth);
        const ByteSpan depths = reader.raw((flags >> face & 1) * IrradianceProbe::mapTexels);
        std::copy(depths.begin(), depths.end(), probe.depth[face].begin());
    }
    return true;
}

Result<IrradianceGrid> readGrid(ByteReader& reader) {
    IrradianceGrid grid;
    std::size_t probes = 1;
    for (int axis = 0; axis < 3; ++axis) {
        grid.counts[axis] = reader.fixed<std::uint16_t>();
        probes *= static_cast<std::size_t>(grid.counts[axis]);
    }
    const std::size_t lamps = reader.fixed<std::uint16_t>();
    if (glm::clamp(grid.counts, 2, IrradianceGrid::maxSide) != grid.counts || probes > IrradianceGrid::maxProbes)
        return fail("it has ", grid.counts.x, " by ", grid.counts.y, " by ", grid.counts.z,
                    " probes; the limits are 2 to ", IrradianceGrid::maxSide, " a side, and ",
                    IrradianceGrid::maxProbes, " in all");
    if (lamps > IrradianceGrid::maxLamps) return fail(lamps, " lamps is over the limit of ", IrradianceGrid::maxLamps);

    grid.sky.name = Id::withHash(reader.fixed<std::uint64_t>());
    grid.lamps.resize(lamps);
    bool finite = true;
    eachGridNumber(grid, [&](float& number) {
        number = std::bit_cast<float>(reader.fixed<std::uint32_t>());
        finite = finite && std::isfinite(number);
    });
    if (!reader.ok() || reader.remaining() < probes) return fail("it is cut short");
    if (!finite) return fail("it has a number that is not finite");
    if (largest(-grid.spacing) >= 0) return fail("its spacing is not above 0");

    grid.probes.resize(probes);
    const auto twins = firstTwins();
    for (std::size_t i = 0; i < probes; ++i) {
        if (!readProbe(reader, grid.probes[i], twins)) return fail("probe ", i, " has unknown flags");
    }
    if (!reader.ok()) return fail("it is cut short");
    if (reader.remaining() > 0) return fail("there are bytes after the last probe");
    return grid;
}

} // namespace

Result<IrradianceGrid> decodeIrradianceGrid(ByteSpan bytes, std::string_view name) {
    if (!asText(bytes).starts_with(irradianceMagic)) return fail(name, ": it is not a grid of baked light");
    if (bytes.size() < irradianceMagic.size() + sizeof irradianceVersion + irradianceChecksumBytes)
        return fail(name, ": it is cut short");
    const ByteSpan summed = bytes.first(bytes.size() - irradianceChecksumBytes);
    ByteReader reader{summed.subspan(irradianceMagic.size())};
    if (const auto version = reader.fixed<std::uint32_t>(); version != irradianceVersion)
        return fail(name, ": it is of version ", version, ", and this release reads version ", irradianceVersion);
    if (ByteReader{bytes.last(irradianceChecksumBytes)}.fixed<std::uint64_t>() != Id::of(asText(summed)).hash())
        return fail(name, ": it is damaged: its checksum is wrong");
    Result<IrradianceGrid> grid = readGrid(reader);
    if (!grid) return fail(name, ": ", grid.error().message);
    return grid;
}

Bytes encodeIrradianceGrid(const IrradianceGrid& grid) {
    Bytes bytes;
    ByteWriter writer{bytes};
    writer.raw(asBytes(irradianceMagic));
    writer.fixed(irradianceVersion);
    for (int axis = 0; axis < 3; ++axis) writer.fixed(static_cast<std::uint16_t>(grid.counts[axis]));
    writer.fixed(static_cast<std::uint16_t>(grid.lamps.size()));
    writer.fixed(grid.sky.name.hash());
    eachGridNumber(grid, [&](float number) { writer.fixed(std::bit_cast<std::uint32_t>(number)); });
    const auto twins = firstTwins();
    for (const IrradianceProbe& probe : grid.probes) writeProbe(writer, probe, twins);
    writer.fixed(Id::of(asText(bytes)).hash());
    return bytes;
}

} // namespace orrery
