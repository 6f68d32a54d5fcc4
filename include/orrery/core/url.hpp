#pragma once

#include <string>
#include <string_view>

namespace orrery {

/// Any bytes, as one value of a query or one step of a path.
std::string percentEncoded(std::string_view text);

} // namespace orrery
