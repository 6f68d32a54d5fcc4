#include "sealed_file.hpp"

#include <orrery/core/id.hpp>
#include <orrery/sim/replay.hpp>

#include <filesystem>

namespace orrery {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t checksumBytes = 8;
constexpr std::size_t maxSealedBytes = Replay::maxBytes + mebibyte; // one in the outbox holds a replay

std::uint64_t checksumOf(ByteSpan bytes) {
    return Id::of(asText(bytes)).hash();
}

Unsealed setAside(const std::string& path) {
    std::error_code error;
    std::string aside = path + ".damaged";
    for (int number = 2; fs::exists(aside, error); ++number) aside = concat(path, ".damaged-", number);
    fs::rename(path, aside, error);
    if (error) return {fail(path, " is damaged, and is left as it is"), false};
    return {fail(path, " is damaged, and has been set aside as ", fs::path{aside}.filename().string())};
}

} // namespace

Result<> writeSealed(const std::string& path, std::string_view tag, std::uint32_t version,
                     FunctionRef<void(ByteWriter&)> write) {
    Bytes bytes;
    ByteWriter writer{bytes};
    writer.raw(asBytes(tag));
    writer.fixed(version);
    write(writer);
    writer.fixed(checksumOf(bytes));
    return writeFile(path, bytes);
}

Unsealed readSealed(const std::string& path, std::string_view tag, std::uint32_t version,
                    FunctionRef<bool(ByteReader&)> read) {
    const Result<Bytes> bytes = readFile(path, maxSealedBytes);
    std::error_code error;
    if (!bytes) return fs::exists(path, error) ? Unsealed{fail(bytes.error()), false} : Unsealed{};
    if (bytes->size() < tag.size() + 4 + checksumBytes) return setAside(path);

    const ByteSpan sealed = ByteSpan{*bytes}.first(bytes->size() - checksumBytes);
    if (ByteReader{ByteSpan{*bytes}.last(checksumBytes)}.fixed<std::uint64_t>() != checksumOf(sealed))
        return setAside(path);
    ByteReader reader{sealed};
    if (asText(reader.raw(tag.size())) != tag) return setAside(path);
    if (reader.fixed<std::uint32_t>() > version)
        return {fail(path, " is from a newer version of the game, and is left as it is"), false};
    return read(reader) && reader.ok() ? Unsealed{} : setAside(path);
}

} // namespace orrery
