// Both halves of converting in another process. The child answers in one file, and what it prints goes to another.
#include "worker.hpp"

#include "conversion.hpp"
#include "process.hpp"

#include <orrery/assets/archive.hpp>
#include <orrery/core/assert.hpp>
#include <orrery/core/parse.hpp>

#include <fstream>
#include <random>

namespace orrery {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view workerFlag = "--convert-one"; // FOLDER NAME ANSWER SECONDS

class TemporaryFolder {
public:
    TemporaryFolder() {
        std::random_device random;
        const Path path = fs::temp_directory_path(error_) / concat("orrery-", random(), "-", random());
        if (!error_ && fs::create_directory(path, error_)) path_ = path;
    }

    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    ~TemporaryFolder() {
        if (!path_.empty()) fs::remove_all(path_, error_);
    }

    /// Empty where it could not be made.
    const Path& path() const { return path_; }
    std::string fault() const { return error_.message(); }

private:
    Path path_;
    std::error_code error_;
};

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

/// The rest is the chatter of other people's libraries.
void passOnWarnings(const Path& output) {
    constexpr std::string_view prefix = "warning: ";
    const Bytes printed = readFile(textOf(output)).value_or(Bytes{});
    for (const std::string_view line : split(asText(printed), "\r\n")) {
        if (line.starts_with(prefix)) logWarning(line.substr(prefix.size()));
    }
}

} // namespace

Result<Converted> convertAssetApart(const Packer& packer, const std::string& folder, const std::string& name) {
    ORRERY_ASSERT(!packer.command.empty(), "A Packer needs a command");
    if (kindOfAsset(name) == AssetKind::none) return Converted{};
    const std::string label = labelOf(pathOf(folder), pathOf(name));
    const TemporaryFolder scratch;
    if (scratch.path().empty()) return fail(label, ": cannot make a temporary folder: ", scratch.fault());

    const std::string answer = textOf(scratch.path() / "answer");
    std::vector<std::string> command = packer.command;
    command.insert(command.end(), {std::string{workerFlag}, folder, name, answer, concat(packer.timeLimitSeconds)});
    const Result<ProcessEnd> end =
        runProcess(command, scratch.path() / "output", std::chrono::seconds{packer.timeLimitSeconds});
    if (!end) return fail(label, ": ", end.error().message);
    if (end->timedOut)
        return fail(label, ": its decoder was stopped after ", packer.timeLimitSeconds, " s; it may be damaged");
    if (!end->fault.empty()) return fail(label, ": its decoder crashed (", end->fault, "); it is probably damaged");

    const Result<Bytes> bytes = readFile(answer, maxArchiveBytes);
    if (!bytes) return fail(label, ": its decoder gave no answer: ", bytes.error().message);
    Result<Converted> converted = decodeAnswer(*bytes, label);
    if (converted) passOnWarnings(scratch.path() / "output");
    return converted;
}

std::optional<int> serveAsWorker(std::span<const std::string_view> arguments) {
    if (arguments.size() != 5 || arguments[0] != workerFlag) return std::nullopt;
    confineThisProcess(std::chrono::seconds{parseInteger(arguments[4]).value_or(0) + 5}); // after the parent gives up
    const Bytes answer = encodeAnswer(convertAsset(std::string{arguments[1]}, std::string{arguments[2]}));
    std::ofstream{pathOf(arguments[3]), std::ios::binary} << asText(answer); // `writeFile` would wait for the disk
    return 0;
}

} // namespace orrery
