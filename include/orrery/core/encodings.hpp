#pragma once

#include <orrery/core/bytes.hpp>

#include <string>

namespace orrery {

/// The UTF-8 of a text file as people save it: UTF-8 or UTF-16, with a byte-order mark or none, or Windows-1252.
std::string decodeText(ByteSpan bytes);

} // namespace orrery
