// The envelope of a saved file: a tag of four letters, a version, the fields, and a checksum of all that.
#pragma once

#include <orrery/core/files.hpp>
#include <orrery/core/function_ref.hpp>

namespace orrery {

Result<> writeSealed(const std::string& path, std::string_view tag, std::uint32_t version,
                     FunctionRef<void(ByteWriter&)> write);

struct Unsealed {
    Result<> result;
    bool replaceable = true; ///< false where a file is still there that was not understood
};

/// Calls `read`, which says whether the fields made sense, unless there is no file. A damaged one is moved aside. One
/// of a newer version is left as it is.
Unsealed readSealed(const std::string& path, std::string_view tag, std::uint32_t version,
                    FunctionRef<bool(ByteReader&)> read);

} // namespace orrery
