#pragma once

#include <orrery/assets/sound.hpp>

namespace orrery {

/// Ogg Vorbis. `quality` goes from 0 to 10, as for oggenc.
Result<Bytes> encodeOgg(const Sound& sound, int quality);

} // namespace orrery
