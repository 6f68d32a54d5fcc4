#pragma once

#include <orrery/assets/material.hpp>
#include <orrery/core/bytes.hpp>

#include <map>

namespace orrery {

/// The wraps along u and v, by a material's name and its texture's `RelativeFilename`.
using FbxWraps = std::map<std::pair<std::string, std::string>, std::pair<Wrap, Wrap>>;

/// Reads a binary or text FBX file. A damaged file gives what comes before the damage.
FbxWraps readFbxWraps(ByteSpan file);

} // namespace orrery
