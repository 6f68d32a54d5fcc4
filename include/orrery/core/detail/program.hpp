#pragma once

#include <string>

namespace orrery::detail {

/// Of the program that is running on a desktop, with forward slashes. Empty where it cannot be told.
std::string programPath();

} // namespace orrery::detail
