#pragma once

#include <orrery/core/bytes.hpp>
#include <orrery/core/result.hpp>

namespace orrery {

/// Says what is wrong with a JSON text and where, without building it in memory. What passes will parse, and can be
/// walked recursively. `maxStructures` is of its objects and lists together, which take the most memory.
Result<> checkJson(ByteSpan bytes, int maxNesting, std::size_t maxStructures);

} // namespace orrery
