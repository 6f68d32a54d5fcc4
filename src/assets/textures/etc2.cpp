// ETC2 and EAC, as the Khronos Data Format Specification gives them. A colour block is either two halves, each a base
// colour with a brightness for every texel (Ström and Akenine-Möller, "iPACKMAN", 2005), or a plane for smooth
// gradients (Ström and Pettersson, "ETC2", 2007). The T and H modes are not tried. The formats are big-endian, and
// number their texels down each column in turn.
#include "texel_block.hpp"

#include <limits>

namespace orrery::blocks {
namespace {

constexpr float worstError = std::numeric_limits<float>::max();

Float4 magnitude(Float4 value) {
    return greater(value, -value);
}

EncodedBlock bigEndian(std::uint64_t word, float error) {
    return {{__builtin_bswap64(word), 0}, error};
}

/// Eight texels: for each of red, green and blue, two rows or two columns.
struct EtcHalf {
    std::array<std::array<Float4, 2>, 3> channels;
    Float4 mean;
};

EtcHalf halfOf(const TexelBlock& block, bool inRows, std::size_t which) {
    EtcHalf half{};
    for (std::size_t channel = 0; channel < 3; ++channel) {
        const Rows& rows = block.channels[channel];
        for (std::size_t i = 0; i < 2; ++i) {
            const std::size_t at = 2 * which + i;
            half.channels[channel][i] = inRows ? rows[at] : Float4{rows[0][at], rows[1][at], rows[2][at], rows[3][at]};
        }
        half.mean[channel] = sum(half.channels[channel][0] + half.channels[channel][1]) / 8;
    }
    return half;
}

/// The smaller and the greater change of brightness in each table. An index of 2 or 3 subtracts it.
constexpr std::array<std::array<float, 2>, 8> etcTables{
    {{2, 8}, {5, 17}, {9, 29}, {13, 42}, {18, 60}, {24, 80}, {33, 106}, {47, 183}}};

float shadeOf(std::size_t table, std::size_t index) {
    return index < 2 ? etcTables[table][index] : -etcTables[table][index - 2];
}

struct EtcShades {
    std::size_t table = 0;
    std::array<Float4, 2> indices{};
    float error = worstError;
};

/// The table of brightnesses that suits a half best, of the three that reach about as far as its texels do.
EtcShades fitShades(const EtcHalf& half, Float4 base) {
    const auto offsets = [&](std::size_t i) {
        return magnitude(half.channels[0][i] + half.channels[1][i] + half.channels[2][i] - sum(base)) / 3;
    };
    const float reach = most({offsets(0), offsets(1)});
    std::size_t middle = 1;
    while (middle < 6 && etcTables[middle][1] < reach) ++middle;

    EtcShades best;
    for (std::size_t table = middle - 1; table <= middle + 1; ++table) {
        EtcShades shades{table};
        std::array errors{splat(worstError), splat(worstError)};
        for (std::size_t index = 0; index < 4; ++index) {
            const Float4 color = clamped(base + shadeOf(table, index), 255);
            for (std::size_t i = 0; i < 2; ++i) {
                const Float4 red = half.channels[0][i] - color[0];
                const Float4 green = half.channels[1][i] - color[1];
                const Float4 blue = half.channels[2][i] - color[2];
                const Float4 error = red * red + green * green + blue * blue;
                shades.indices[i] = error < errors[i] ? splat(static_cast<float>(index)) : shades.indices[i];
                errors[i] = lesser(error, errors[i]);
            }
        }
        shades.error = sum(errors[0] + errors[1]);
        if (shades.error < best.error) best = shades;
    }
    return best;
}

/// The differential mode where the halves are alike in colour, and else the individual mode.
EncodedBlock encodeEtcHalves(const TexelBlock& block, bool inRows) {
    const std::array halves{halfOf(block, inRows, 0), halfOf(block, inRows, 1)};
    const auto codesOf = [&](float last) {
        return std::array{rounded(halves[0].mean * (last / 255)), rounded(halves[1].mean * (last / 255))};
    };
    std::array codes = codesOf(31);
    const Float4 difference = codes[1] - codes[0];
    const bool differential = least({difference}) >= -4 && most({difference}) <= 3;
    if (!differential) codes = codesOf(15);

    std::uint64_t word = 0;
    for (int channel = 0; channel < 3; ++channel) {
        const unsigned first = wholeOf(codes[0][channel]);
        word = word << 8 | (differential ? first << 3 | (wholeOf(difference[channel]) & 7)
                                         : first << 4 | wholeOf(codes[1][channel]));
    }
    std::uint32_t indices = 0;
    float error = 0;
    for (std::size_t which = 0; which < 2; ++which) {
        const EtcShades shades = fitShades(halves[which], widened(codes[which], splat(differential ? 32 : 16)));
        word = word << 3 | shades.table;
        error += shades.error;
        for (std::size_t i = 0; i < 8; ++i) {
            const std::size_t across = 2 * which + i / 4;
            const unsigned index = wholeOf(shades.indices[i / 4][i % 4]);
            indices |= (index / 2 << 16 | index % 2) << (inRows ? i % 4 * 4 + across : across * 4 + i % 4);
        }
    }
    word = word << 2 | (differential ? 2u : 0u) | (inRows ? 1u : 0u);
    return bigEndian(word << 32 | indices, error);
}

/// One colour throughout. Some change of brightness brings nearly any colour within a step of a base of five bits.
EncodedBlock encodeFlatEtc(const TexelBlock& block) {
    EncodedBlock best{{}, worstError};
    for (std::size_t table = 0; table < etcTables.size(); ++table) {
        for (std::size_t index = 0; index < 4; ++index) {
            const float shade = shadeOf(table, index);
            const Float4 codes = rounded(clamped(block.mean - shade, 255) * (31.f / 255));
            const Float4 miss = clamped(widened(codes, splat(32)) + shade, 255) - block.mean;
            const float error = 16 * sum(miss * miss * Float4{1, 1, 1, 0});
            if (error >= best.error) continue;
            const std::uint64_t color = wholeOf(codes[0]) << 19 | wholeOf(codes[1]) << 11 | wholeOf(codes[2]) << 3;
            const std::uint64_t indices = index / 2 * 0xffff0000 | index % 2 * 0xffff;
            best = bigEndian((color << 8 | table << 5 | table << 2 | 2) << 32 | indices, error);
        }
    }
    return best;
}

/// The planar mode is a differential block whose blue overflows, and whose red and green do not. The bits that the
/// plane leaves free see to that.
std::uint64_t markedAsPlanar(std::uint64_t word) {
    for (const unsigned at : {56u, 48u}) {
        if ((word >> at & 4) != 0) word |= std::uint64_t{1} << (at + 7); // a negative difference needs a high base
    }
    const bool upwards = (word >> 43 & 3) + (word >> 40 & 3) >= 4;
    return word | (upwards ? std::uint64_t{7} << 45 : std::uint64_t{1} << 42) | std::uint64_t{1} << 33;
}

/// A plane by least squares, which is stored as its colours at (0, 0), (4, 0) and (0, 4).
EncodedBlock encodeEtcPlanar(const TexelBlock& block) {
    constexpr Float4 fromMiddle{-1.5f, -0.5f, 0.5f, 1.5f};
    constexpr float sumOfSquares = 20; // of that, over a block
    Float4 alongX{};
    Float4 alongY{};
    for (std::size_t channel = 0; channel < 3; ++channel) {
        const Rows& rows = block.channels[channel];
        alongX[channel] = sum((rows[0] + rows[1] + rows[2] + rows[3]) * fromMiddle) / sumOfSquares;
        alongY[channel] = sum((rows[3] - rows[0]) * 1.5f + (rows[2] - rows[1]) * 0.5f) / sumOfSquares;
    }
    constexpr Float4 levels{64, 128, 64, 64};
    const Float4 origin = block.mean - (alongX + alongY) * 1.5f;
    std::array corners{origin, origin + alongX * 4, origin + alongY * 4};
    std::array<std::uint64_t, 3> packed{};
    for (std::size_t i = 0; i < 3; ++i) {
        const Float4 codes = rounded(clamped(corners[i], 255) * (levels - 1) / 255);
        packed[i] = wholeOf(codes[0]) << 13 | wholeOf(codes[1]) << 6 | wholeOf(codes[2]);
        corners[i] = widened(codes, levels);
    }

    Float4 errors{};
    for (std::size_t channel = 0; channel < 3; ++channel) {
        Float4 row = corners[0][channel] + (corners[1] - corners[0])[channel] * Float4{0, 0.25f, 0.5f, 0.75f};
        for (const Float4 texels : block.channels[channel]) {
            const Float4 miss = rounded(clamped(row + 0.125f, 255)) - texels; // the decoder rounds a half upwards
            errors += miss * miss;
            row += (corners[2] - corners[0])[channel] / 4;
        }
    }
    const auto [first, right, below] = packed;
    const std::uint64_t word = first >> 12 << 56 | (first >> 5 & 127) << 48 | (first >> 3 & 3) << 43 |
                               (first & 7) << 39 | right >> 14 << 34 | (right & 0x3fff) << 19 | below;
    return bigEndian(markedAsPlanar(word), sum(errors));
}

/// One of EAC's tables. Its eight modifiers lie in pairs about -0.5, so four distances from there describe it.
struct EacTable {
    unsigned number;
    std::array<float, 4> distances;
};

/// Six of the sixteen, with reaches and spacings that differ most.
constexpr std::array<EacTable, 6> eacTables{{{0, {2.5f, 5.5f, 8.5f, 14.5f}},
                                             {2, {1.5f, 4.5f, 7.5f, 12.5f}},
                                             {5, {2.5f, 6.5f, 8.5f, 10.5f}},
                                             {11, {1.5f, 4.5f, 6.5f, 9.5f}},
                                             {13, {0.5f, 1.5f, 2.5f, 9.5f}},
                                             {15, {2.5f, 4.5f, 6.5f, 8.5f}}}};

/// One channel, as a base plus a multiplier times a modifier for each texel.
EncodedBlock encodeEac(const Rows& values) {
    const float low = least(values);
    const float high = most(values);
    const EacTable* best = eacTables.data();
    float bestError = worstError;
    float bestMultiplier = 1;
    const auto baseFor = [&](float multiplier) {
        return rounded(clamped(splat((low + high + multiplier) / 2), 255))[0];
    };
    for (const EacTable& table : eacTables) {
        const float multiplier = std::clamp(rounded(splat((high - low) / (2 * table.distances[3])))[0], 1.f, 15.f);
        const float center = baseFor(multiplier) - multiplier / 2;
        Float4 errors{};
        for (const Float4 row : values) {
            const Float4 distance = magnitude(row - center);
            Float4 nearest = splat(worstError);
            for (const float step : table.distances)
                nearest = lesser(nearest, (distance - step * multiplier) * (distance - step * multiplier));
            errors += nearest;
        }
        if (sum(errors) >= bestError) continue;
        best = &table;
        bestError = sum(errors);
        bestMultiplier = multiplier;
    }

    const float base = baseFor(bestMultiplier);
    Rows indices;
    Float4 errors{};
    for (std::size_t row = 0; row < 4; ++row) {
        const Float4 offset = (values[row] - base) / bestMultiplier + 0.5f;
        Float4 distance = splat(best->distances[0]);
        indices[row] = offset < 0 ? splat(0) : splat(4);
        for (std::size_t i = 1; i < 4; ++i) {
            const auto further = magnitude(offset) > (best->distances[i - 1] + best->distances[i]) / 2;
            indices[row] += further ? splat(1) : splat(0);
            distance = further ? splat(best->distances[i]) : distance;
        }
        const Float4 modifier = (offset < 0 ? -distance : distance) - 0.5f;
        const Float4 miss = clamped(base + modifier * bestMultiplier, 255) - values[row];
        errors += miss * miss;
    }
    std::uint64_t word = wholeOf(base) << 8 | wholeOf(bestMultiplier) << 4 | best->number;
    for (std::size_t texel = 0; texel < 16; ++texel) word = word << 3 | wholeOf(indices[texel % 4][texel / 4]);
    return bigEndian(word, sum(errors));
}

/// A channel of 11 bits is eight times what `encodeEac` describes, plus 4, out of 2,047.
EncodedBlock encodeEac11(Rows values) {
    for (Float4& row : values) row = row * (2047.f / 8 / 255) - 0.5f;
    return encodeEac(values);
}

} // namespace

EncodedBlock encodeEtc2Rgb(const TexelBlock& block) {
    EncodedBlock best = encodeEtcPlanar(block);
    if (sum(block.variances() * Float4{1, 1, 1, 0}) == 0) {
        const EncodedBlock flat = encodeFlatEtc(block);
        return flat.error < best.error ? flat : best;
    }
    for (const bool inRows : {false, true}) {
        if (best.error <= negligibleError) break;
        const EncodedBlock halves = encodeEtcHalves(block, inRows);
        if (halves.error < best.error) best = halves;
    }
    return best;
}

EncodedBlock encodeEtc2Rgba(const TexelBlock& block) {
    return joinedHalves(encodeEac(block.channels[3]), encodeEtc2Rgb(block));
}

EncodedBlock encodeEacRg(const TexelBlock& block) {
    return joinedHalves(encodeEac11(block.channels[0]), encodeEac11(block.channels[1]));
}

} // namespace orrery::blocks
