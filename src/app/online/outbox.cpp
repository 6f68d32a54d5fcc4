#include "outbox.hpp"

#include "../sealed_file.hpp"

#include <orrery/core/id.hpp>

#include <algorithm>
#include <filesystem>

namespace orrery {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view tag = "OROB";
constexpr std::uint32_t formatVersion = 1;

} // namespace

std::deque<Outbox::Letter>::iterator Outbox::find(const std::string& id) {
    return std::find_if(letters_.begin(), letters_.end(), [&](const Letter& letter) { return letter.id == id; });
}

std::vector<std::string> Outbox::load() {
    std::vector<std::pair<fs::file_time_type, std::string>> found;
    std::error_code error;
    std::error_code ignored;
    for (fs::directory_iterator file{folder_, error}; !error && file != fs::directory_iterator{};
         file.increment(error)) {
        if (file->path().extension() == ".run")
            found.emplace_back(file->last_write_time(ignored), file->path().stem().string());
    }
    std::sort(found.begin(), found.end());

    std::vector<std::string> problems;
    for (const auto& [time, id] : found) {
        if (find(id) != letters_.end()) continue;
        Letter letter{id, "", {}};
        const Unsealed read = readSealed(pathOf(id), tag, formatVersion, [&](ByteReader& reader) {
            letter.name = asText(reader.block());
            const ByteSpan replay = reader.block();
            letter.replay.assign(replay.begin(), replay.end());
            return !replay.empty();
        });
        if (!read.result) problems.push_back(read.result.error().message);
        if (read.result && !letter.replay.empty()) letters_.push_back(std::move(letter));
    }
    return problems;
}

Result<> Outbox::add(std::string name, Bytes replay) {
    std::string id = toHex(Id::of(asText(replay)).hash());
    if (const auto same = find(id); same != letters_.end()) letters_.erase(same);
    const Letter& letter = letters_.emplace_front(Letter{std::move(id), std::move(name), std::move(replay)});
    if (folder_.empty()) return {};
    if (Result<> made = makeFolder(folder_); !made) return made;
    return writeSealed(pathOf(letter.id), tag, formatVersion, [&](ByteWriter& writer) {
        writer.block(asBytes(letter.name));
        writer.block(letter.replay);
    });
}

void Outbox::remove(const std::string& id) {
    std::error_code ignored; // it is then sent again, and the server knows it
    if (!folder_.empty()) fs::remove(pathOf(id), ignored);
    if (const auto letter = find(id); letter != letters_.end()) letters_.erase(letter);
}

void Outbox::moveToBack(const std::string& id) {
    if (const auto letter = find(id); letter != letters_.end()) std::rotate(letter, letter + 1, letters_.end());
}

} // namespace orrery
