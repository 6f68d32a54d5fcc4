// Which lights have shadows, how large their tiles are, and where those lie in the atlas. It makes no GL call.
//
// Tiles are squares whose sides are powers of two, each aligned to its size along a Z-order curve, as in a buddy
// allocator. Placed from the largest to the smallest, they fit whenever their areas do. A light keeps its tiles from
// frame to frame, since moving or resizing one means drawing it again.
#pragma once

#include "shadow_casters.hpp"

namespace orrery {

/// A light that asks for a shadow in this frame.
struct ShadowRequest {
    std::size_t light = 0; ///< in `DrawList::lights`
    Sphere bounds{};       ///< of what it lights
    int faces = 1;
    float texels = 0; ///< a side, that would match the picture's pixels
    float importance = 0;
    bool inView = true;  ///< of any camera
    bool served = false; ///< set by the layout
};

/// A light that has tiles.
struct ShadowSlot {
    /// What its tiles hold. The layout clears this when it moves them.
    struct Cache {
        std::array<ShadowSignature, 6> faces{};
        ShadowSignature reach = unknownShadow; ///< of all the casters in the light's range
        std::uint64_t projection = 0;          ///< a hash of the light's
        std::uint64_t checkedFor = 0;          ///< a hash of the frame's number and a view's layers
        unsigned rightFaces = 0;               ///< a bit for each that is up to date with `reach`
    };

    ShadowRequest request;
    float strength = 1; ///< under 1 while its shadow fades in or out
    int size = 0;       ///< of each tile, in texels
    std::array<Int2, 6> corners{};
    Cache cache{};
};

class AtlasLayout {
public:
    static constexpr int cellsPerSide = 32; ///< a cell is the smallest tile
    static constexpr int fadeFrames = 8;

    /// `size` is a power of two, of at least 512 texels.
    explicit AtlasLayout(int size);

    /// Call it once a frame. It reorders `requests`.
    void update(std::span<ShadowRequest> requests);

    std::span<ShadowSlot> slots() { return slots_; }

    /// How many lights in view asked for a shadow, and have none.
    int unserved() const { return unserved_; }

private:
    using Sizes = std::array<int, SpotLight::maxWithShadows>; ///< for each slot

    void follow(std::span<ShadowRequest> requests);
    void admit(std::span<ShadowRequest> requests);
    Sizes chooseSizes() const;
    bool place(const Sizes& sizes);
    bool allocate(ShadowSlot& slot);
    bool take(Int2 corner, int side);

    int size_;
    int cell_; ///< in texels
    std::vector<ShadowSlot> slots_;
    std::array<std::uint32_t, cellsPerSide> taken_{}; ///< a bit for each cell
    int unserved_ = 0;
};

} // namespace orrery
