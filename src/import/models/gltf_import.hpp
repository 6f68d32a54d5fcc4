#pragma once

#include "model_import.hpp"

namespace orrery {

/// Reads all that `loadGltf` does, and what is decoded only at pack time.
Result<ImportedModel> importGltf(Conversion& conversion, ByteSpan bytes);

} // namespace orrery
