#include "deviation.hpp"

#include "triangle_tree.hpp"

#include <algorithm>
#include <utility>

namespace orrery::lods {
namespace {

// A shade that is wrong by some contrast over some width changes the picture as much as an outline of full contrast
// that moves by their product. These are the contrasts that it takes for attributes which are not colours.
constexpr float contrastPerRadian = 0.25f; // of a normal: half of Lambert's slope, on a surface of middle grey
constexpr float contrastOfTexture = 0.5f;  // where the wrong part of it shows

constexpr float maxBendRadians = 1; // between neighbouring joints, from the bind pose; more adds error in proportion
constexpr float uvRounding = 1e-5f; // interpolating equal coordinates gives them back to within this
constexpr float maxJoints = 65536;  // as glTF has
constexpr float unbounded = std::numeric_limits<float>::max();

std::size_t jointOf(const Influence& influence, int slot) {
    const float joint = influence.joints[slot];
    return joint >= 0 && joint < maxJoints ? static_cast<std::size_t>(joint) : 0;
}

/// The root of the mean squared distance of each joint's vertices from the first of them.
std::vector<float> leversOf(const Mesh& mesh) {
    struct Sums {
        Vec3 first{0};
        float squares = 0;
        float weight = 0;
    };
    std::vector<Sums> sums;
    for (std::size_t vertex = 0; vertex < mesh.influences.size(); ++vertex) {
        const Vec3 position = mesh.vertices[vertex].position;
        for (int slot = 0; slot < 4; ++slot) {
            const std::size_t joint = jointOf(mesh.influences[vertex], slot);
            const float weight = mesh.influences[vertex].weights[slot];
            if (joint >= sums.size()) sums.resize(joint + 1);
            Sums& own = sums[joint];
            if (own.weight == 0) own.first = position;
            own.squares += weight * glm::dot(position - own.first, position - own.first);
            own.weight += weight;
        }
    }
    std::vector<float> levers(sums.size());
    for (std::size_t i = 0; i < sums.size(); ++i)
        levers[i] = sums[i].weight > 0 ? std::sqrt(sums[i].squares / sums[i].weight) : 0;
    return levers;
}

} // namespace

Deviation::Deviation(const Mesh& mesh) : mesh_(mesh), levers_(leversOf(mesh)) {}

template <class Attribute> auto Deviation::interpolated(const Sample& sample, Attribute attribute) {
    return attribute(sample.corners[0]) * sample.weights.x + attribute(sample.corners[1]) * sample.weights.y +
           attribute(sample.corners[2]) * sample.weights.z;
}

/// Linear blend skinning puts a sample at the sum, over the joints, of each one's matrix times a weighted sum of the
/// corners. So two samples stay together in every pose if those sums are equal, and part by an angle times the rest.
float Deviation::skinningError(const Sample& one, const Sample& other) const {
    struct Share {
        std::size_t joint = 0;
        Vec4 moment{0}; ///< weighted offsets from the sample, and then the weight
    };
    std::array<Share, 24> shares; // of two triangles, with four joints a corner
    std::size_t count = 0;
    for (const Sample* sample : {&one, &other}) {
        const Vec3 position = Corners::of(mesh_, sample->corners).at(sample->weights);
        for (int i = 0; i < 12; ++i) {
            const std::uint32_t vertex = sample->corners[i / 4];
            const float weight = sample->weights[i / 4] * mesh_.influences[vertex].weights[i % 4];
            if (weight == 0) continue;
            const std::size_t joint = jointOf(mesh_.influences[vertex], i % 4);
            std::size_t place = 0;
            while (place < count && shares[place].joint != joint) ++place;
            count = std::max(count, place + 1);
            shares[place].joint = joint;
            shares[place].moment +=
                Vec4{mesh_.vertices[vertex].position - position, 1} * (sample == &one ? weight : -weight);
        }
    }
    float sum = 0;
    for (const auto& [joint, moment] : std::span{shares}.first(count))
        sum += glm::length(Vec3{moment}) + std::abs(moment.w) * levers_[joint];
    return sum / 2 * maxBendRadians; // what one joint lacks another has, so each difference was counted twice
}

/// Targets move a point in different directions, so their errors add as squares.
float Deviation::morphingError(const Sample& one, const Sample& other) const {
    float squares = 0;
    for (const std::vector<Shift>& morph : mesh_.morphs) {
        const auto shift = [&](std::uint32_t vertex) { return morph[vertex].position; };
        const Vec3 apart = interpolated(one, shift) - interpolated(other, shift);
        squares += glm::dot(apart, apart);
    }
    return std::sqrt(squares);
}

/// How far the texture slides over the surface: Cohen, Olano and Manocha, "Appearance-Preserving Simplification", 1998.
float Deviation::textureError(const Sample& source, const Sample& result, bool secondSet) const {
    const auto uv = [&](std::uint32_t vertex) {
        return secondSet ? mesh_.secondUvs[vertex] : mesh_.vertices[vertex].uv;
    };
    const float apart = glm::distance(interpolated(source, uv), interpolated(result, uv));
    if (apart <= uvRounding) return 0;
    float steepest = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        const std::uint32_t from = source.corners[i];
        const std::uint32_t to = source.corners[(i + 1) % 3];
        const float length = glm::distance(mesh_.vertices[from].position, mesh_.vertices[to].position);
        steepest = std::max(steepest, glm::distance(uv(from), uv(to)) / length);
    }
    return steepest > 0 ? apart / steepest : unbounded;
}

/// Between a sample of the source, which is at `position`, and the nearest point of one triangle of the result. It is
/// unbounded if they are further apart than `tolerance`.
float Deviation::errorAt(const Sample& sample, Vec3 position, const std::uint32_t* triangle, float tolerance) const {
    const Corners corners = Corners::of(mesh_, triangle);
    const Sample nearest{triangle, corners.nearestTo(position)};
    float distance = glm::distance(position, corners.at(nearest.weights));
    if (distance > tolerance) return unbounded;
    if (!mesh_.influences.empty()) distance += skinningError(sample, nearest);
    distance += morphingError(sample, nearest);

    const auto normal = [&](std::uint32_t vertex) { return mesh_.vertices[vertex].normal; };
    const auto color = [&](std::uint32_t vertex) {
        const Color own = mesh_.vertices[vertex].color;
        return Vec4{own.r, own.g, own.b, own.a};
    };
    const float turn =
        glm::distance(unitOrZero(interpolated(sample, normal)), unitOrZero(interpolated(nearest, normal)));
    const Vec4 tint = glm::abs(interpolated(sample, color) - interpolated(nearest, color));
    const float contrast = std::max({turn * contrastPerRadian, largest(Vec3{tint}), tint.a});
    const float slide =
        std::max(textureError(sample, nearest, false), mesh_.hasSecondUvs() ? textureError(sample, nearest, true) : 0);
    const float width = corners.width();
    return std::max({distance, contrast * width, std::min(slide, contrastOfTexture * width)});
}

Indices Deviation::check(std::span<const std::uint32_t> source, std::span<const std::uint32_t> result, float tolerance,
                         bool onlyWorst) const {
    struct Miss {
        float error = 0;
        const std::uint32_t* vertices = nullptr;
        std::size_t count = 0;
    };
    std::vector<Miss> worst(result.size() / 3);
    Indices wanted;
    const auto keep = [&](const Miss& miss) { wanted.insert(wanted.end(), miss.vertices, miss.vertices + miss.count); };

    const TriangleTree tree{mesh_, result, tolerance};
    std::size_t last = 0; // neighbouring samples mostly lie on the same triangle
    const auto lookFor = [&](const Sample& sample, Miss miss) {
        const Vec3 position = Corners::of(mesh_, sample.corners).at(sample.weights);
        const auto fits = [&](std::size_t triangle) {
            const float error = errorAt(sample, position, &result[3 * triangle], tolerance);
            if (!(error < miss.error)) return false;
            miss.error = error;
            last = triangle;
            return error <= tolerance;
        };
        if (fits(last) || tree.anyNear(position, fits)) return;
        if (!onlyWorst || miss.error == unbounded) {
            keep(miss);
        } else if (miss.error > worst[last].error) {
            worst[last] = miss;
        }
    };

    std::vector<std::uint8_t> seen(mesh_.vertices.size());
    for (std::size_t first = 0; first < source.size(); first += 3) {
        const std::uint32_t* corners = &source[first];
        if (Corners::of(mesh_, corners).across() == Vec3{0}) continue;
        lookFor({corners, Vec3{1.f / 3}}, {unbounded, corners, 3});
        for (int i = 0; i < 3; ++i) {
            if (std::exchange(seen[corners[i]], 1) == 0) lookFor({corners, Mat3{1}[i]}, {unbounded, corners + i, 1});
        }
    }
    for (const Miss& miss : worst) keep(miss);
    return wanted;
}

} // namespace orrery::lods
