#pragma once

#include <orrery/core/bytes.hpp>
#include <orrery/core/math.hpp>
#include <orrery/core/result.hpp>

namespace orrery {

struct IrradianceGrid {};

inline Result<IrradianceGrid> decodeIrradianceGrid(ByteSpan, std::string_view name) {
    return fail(name, ": it cannot be read");
}

} // namespace orrery
