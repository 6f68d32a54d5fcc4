// Where an image is in the assets, and what their materials do with it.
#pragma once

#include <orrery/assets/assets.hpp>

#include <optional>

namespace orrery::blocks {

/// The entry of a shelf that holds an image.
struct ImageHolder {
    Id name;
    std::uint32_t revision = 0;
    std::optional<std::size_t> modelImage{}; ///< its number in the model of that name; nothing for a named image

    bool isStillIn(const Assets& assets) const;
};

/// Nothing for an image that is not in the assets, such as the renderer's placeholder.
std::optional<ImageHolder> holderOf(const Assets& assets, const Image* image);

struct ImageUses {
    bool pixelated = false;   ///< some material magnifies it with no filter
    bool asNormals = false;   ///< some material has it as a normal map
    bool asOtherData = false; ///< some material reads its channels as other numbers
    float maskCutoff = 0;     ///< the alpha at which a material cuts it out; 0 if none does, or if another blends it
};

ImageUses usesOf(const Assets& assets, const ImageHolder& holder);

} // namespace orrery::blocks
