#pragma once

#include <orrery/core/bytes.hpp>
#include <orrery/core/math.hpp>
#include <orrery/core/result.hpp>

namespace orrery {

struct ColorTable {};

inline Result<ColorTable> decodeColorTable(ByteSpan, std::string_view name) {
    return fail(name, ": it cannot be read");
}

} // namespace orrery
