// What the fuzz targets share. A target stops the program where a reader breaks a promise.
#pragma once

#include <orrery/core/assert.hpp>
#include <orrery/sim/replay.hpp>

namespace orrery::fuzz {

using Seeds = std::vector<Bytes>;

struct Target {
    std::string_view name;

    /// Returns whether the reader took the input.
    bool (*run)(ByteSpan input);

    /// Inputs that the reader takes, to start from.
    Seeds (*seeds)();
};

/// Those that the program links.
std::vector<Target>& targets();

/// A target's file has one of these at namespace scope.
struct Registered {
    explicit Registered(const Target& target) { targets().push_back(target); }
};

#define ORRERY_PROMISE(condition) ORRERY_ASSERT(condition, "broken promise: " #condition)

template <class T> T taken(Result<T> result) {
    ORRERY_ASSERT(result, result.error().message.c_str());
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// Whether the reader refused the file. Its message must then begin with the file's name.
template <class T> bool refusedByName(const Result<T>& result, std::string_view name) {
    if (result) return false;
    ORRERY_PROMISE(result.error().message.starts_with(concat(name, ":")));
    return true;
}

Bytes bytesOf(std::string_view text);

/// The files below a folder of the project whose names have that ending, in the order of their paths.
Seeds projectFiles(std::string_view folder, std::string_view ending, std::size_t maxBytes = 16384);

/// A folder that lasts as long as the program.
const std::string& scratchFolder();

/// As `writeFile`, but it makes the folder and does not wait for the disk.
void put(const std::string& path, ByteSpan bytes);

/// With the checksum that ends an archive or a saved file.
Bytes withChecksum(ByteSpan bytes);

/// Plays the first inputs of a replay on its setup, whatever it claims, and records them with true hashes.
Result<Replay> rerecorded(const RulesDescriptor& rules, const Replay& replay, std::uint32_t maxTicks);

/// A short run by the game's autopilot.
Replay autopilotRun(const RulesDescriptor& rules, const Setup& setup, std::uint32_t ticks);

} // namespace orrery::fuzz
