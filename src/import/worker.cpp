// Converts an asset in a child process, so that a decoder's crash or hang is only an error. The child writes its result
// to standard output and its warnings to standard error.
#include "worker.hpp"

#include "conversion.hpp"
#include "process.hpp"

#include <orrery/core/assert.hpp>
#include <orrery/core/parse.hpp>

namespace orrery {
namespace {

constexpr std::string_view workerFlag = "--convert-one"; // FOLDER NAME SECONDS ALLOWED...
constexpr std::string_view unbakedWorkerFlag = "--convert-one-unbaked";

Bytes encodeAnswer(const Result<Converted>& converted) {
    Bytes bytes;
    ByteWriter writer{bytes};
    writer.block(converted ? ByteSpan{} : asBytes(converted.error().message));
    if (!converted) return bytes;
    writer.varint(converted->files.size());
    for (const Converted::File& file : converted->files) {
        writer.block(asBytes(file.name));
        writer.block(file.bytes);
    }
    writer.varint(converted->sources.size());
    for (const std::string& source : converted->sources) writer.block(asBytes(source));
    return bytes;
}

Result<Converted> decodeAnswer(ByteSpan bytes, std::string_view label) {
    ByteReader reader{bytes};
    if (const std::string_view error = asText(reader.block()); !error.empty()) return fail(error);
    Converted converted;
    for (std::uint64_t left = reader.varint(); left > 0 && reader.ok(); --left) {
        const std::string_view name = asText(reader.block());
        const ByteSpan contents = reader.block();
        converted.files.push_back({std::string{name}, {contents.begin(), contents.end()}});
    }
    for (std::uint64_t left = reader.varint(); left > 0 && reader.ok(); --left)
        converted.sources.emplace_back(asText(reader.block()));
    if (!reader.ok()) return fail(label, ": its decoder's answer is cut short");
    return converted;
}

/// Keeps the engine's own warnings, and drops the output of third-party libraries.
void passOnWarnings(ByteSpan printed) {
    constexpr std::string_view prefix = "warning: ";
    for (const std::string_view line : split(asText(printed), "\r\n")) {
        if (line.starts_with(prefix)) logWarning(line.substr(prefix.size()));
    }
}

Result<Converted> askWorker(const Packer& packer, std::string_view flag, const std::string& folder,
                            const std::string& name, const std::vector<std::string>& allowed) {
    ORRERY_ASSERT(!packer.command.empty(), "A Packer needs a command");
    if (kindOfAsset(name) == AssetKind::none) return Converted{};
    const std::string label = labelOf(pathOf(folder), pathOf(name));
    constexpr std::int64_t bakeFactor = 60; // a large level's light takes minutes to bake
    const std::int64_t seconds = packer.timeLimitSeconds * (kindOfAsset(name) == AssetKind::lighting ? bakeFactor : 1);
    std::vector<std::string> command = packer.command;
    command.insert(command.end(), {std::string{flag}, folder, name, concat(seconds)});
    command.insert(command.end(), allowed.begin(), allowed.end());
    const Result<ProcessEnd> end = runProcess(command, std::chrono::seconds{seconds});
    if (!end) return fail(label, ": ", end.error().message);
    if (end->timedOut) return fail(label, ": its decoder was stopped after ", seconds, " s; it may be damaged");
    if (!end->fault.empty()) return fail(label, ": its decoder crashed (", end->fault, "); it is probably damaged");

    Result<Converted> converted = decodeAnswer(end->output, label);
    if (converted) passOnWarnings(end->errorOutput);
    return converted;
}

} // namespace

Result<Converted> convertAssetApart(const Packer& packer, const std::string& folder, const std::string& name,
                                    const std::vector<std::string>& allowed) {
    return askWorker(packer, workerFlag, folder, name, allowed);
}

Result<Converted> convertUnbakedApart(const Packer& packer, const std::string& folder, const std::string& name,
                                      const std::vector<std::string>& allowed) {
    return askWorker(packer, unbakedWorkerFlag, folder, name, allowed);
}

std::optional<int> serveAsWorker(std::span<const std::string_view> arguments) {
    if (arguments.size() < 4 || (arguments[0] != workerFlag && arguments[0] != unbakedWorkerFlag)) return std::nullopt;
    confineThisProcess(std::chrono::seconds{parseInteger(arguments[3]).value_or(0) + 5}); // after the parent gives up
    std::FILE* output = takeStandardOutput();
    if (output == nullptr) return 1;
    const std::vector<std::string> allowed(arguments.begin() + 4, arguments.end());
    Conversion conversion{std::string{arguments[1]}, std::string{arguments[2]}, allowed};
    conversion.bakes = arguments[0] == workerFlag;
    const Bytes answer = encodeAnswer(convert(conversion));
    const bool written = std::fwrite(answer.data(), 1, answer.size(), output) == answer.size();
    return std::fclose(output) == 0 && written ? 0 : 1;
}

} // namespace orrery
