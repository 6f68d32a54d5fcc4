// The ship and the icons are made by this program. `./run art` writes them into assets/.
#pragma once

#include <art_program.hpp>

namespace mishungerstanding::art {

/// Each faces -z.
orrery::Model ship();
orrery::Model engine();

} // namespace mishungerstanding::art
