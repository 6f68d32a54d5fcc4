#pragma once

#include <orrery/assets/sound.hpp>

#include <string>

namespace orrery {

/// Where an Ogg Vorbis file is. It is decoded a little at a time as it plays, and never held whole.
struct Music {
    std::string path{}; ///< on disk; or, with `bytes`, what messages call them
    ByteSpan bytes{};   ///< such as a file that is built into the program; they must outlive every use
    bool late = false;  ///< the file is still on its way, and plays when it has come
};

} // namespace orrery
