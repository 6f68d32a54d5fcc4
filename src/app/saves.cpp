// Each score is two files of its own, which never change. So there is no table for a crash to tear or for two programs
// to overwrite. Progress is one file, and is merged under a lock.
#include <orrery/app/saves.hpp>

#include "sealed_file.hpp"

#include <orrery/core/log.hpp>
#include <orrery/platform/storage.hpp>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <random>

namespace orrery {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view scoreTag = "ORSC";
constexpr std::string_view progressTag = "ORPR";

bool isAhead(const Score& a, const Score& b) {
    return std::tie(a.level, b.score, a.date, a.id) < std::tie(b.level, a.score, b.date, b.id);
}

void writeScore(ByteWriter& writer, const Score& score) {
    writer.block(asBytes(score.name));
    writer.signedVarint(score.score);
    for (const std::uint64_t field : {static_cast<std::uint64_t>(score.level), score.seed, std::uint64_t{score.ticks},
                                      static_cast<std::uint64_t>(score.outcome), std::uint64_t{score.rulesVersion}})
        writer.varint(field);
    writer.signedVarint(score.date);
}

Score readScore(ByteReader& reader) {
    // Braces evaluate in order.
    return {std::string{asText(reader.block())},
            reader.signedVarint(),
            static_cast<int>(reader.varint(INT32_MAX)),
            reader.varint(maxSeed),
            static_cast<std::uint32_t>(reader.varint(UINT32_MAX)),
            static_cast<Outcome>(reader.varint(2)),
            static_cast<std::uint32_t>(reader.varint(UINT32_MAX)),
            reader.signedVarint()};
}

} // namespace

ShortText Score::day() const {
    const auto seconds = static_cast<std::time_t>(date);
    std::tm local{};
    std::array<char, 32> text{};
#ifdef _WIN32
    const bool known = localtime_s(&local, &seconds) == 0;
#else
    const bool known = localtime_r(&seconds, &local) != nullptr;
#endif
    if (known) std::strftime(text.data(), text.size(), "%Y-%m-%d", &local);
    return ShortText{text.data()};
}

Saves::Saves(std::string folder) : folder_(std::move(folder)) {
    reload();
}

Saves::~Saves() {
    flush();
    for (const std::string& problem : problems_) logWarning(problem);
}

void Saves::report(const Result<>& result) {
    if (result || std::find(reported_.begin(), reported_.end(), result.error().message) != reported_.end()) return;
    reported_.push_back(result.error().message);
    problems_.push_back(result.error().message);
}

// ---- Reading

void Saves::reload() {
    if (folder_.empty()) return;
    loadScores();
    loadProgress();
}

void Saves::loadScores() {
    std::vector<std::string> ids;
    std::error_code error;
    for (fs::directory_iterator file{folder_ + "/scores", error}; !error && file != fs::directory_iterator{};
         file.increment(error)) {
        if (file->path().extension() == ".score") ids.push_back(file->path().stem().string());
    }
    if (error && error != std::errc::no_such_file_or_directory)
        report(fail("cannot read ", folder_, "/scores: ", error.message()));

    std::sort(ids.begin(), ids.end());
    std::erase_if(scores_, [&](const Score& score) { return !unsavedReplays_.contains(score.id); });
    for (const std::string& id : ids) {
        if (unsavedReplays_.contains(id)) continue;
        report(readSealed(concat(folder_, "/scores/", id, ".score"), scoreTag, formatVersion, [&](ByteReader& reader) {
                   Score score = readScore(reader);
                   score.id = id;
                   if (reader.ok()) scores_.push_back(std::move(score));
                   return true;
               }).result);
    }
    std::sort(scores_.begin(), scores_.end(), isAhead);
}

/// Returns whether the file may be replaced.
bool Saves::loadProgress() {
    const Unsealed file = readSealed(folder_ + "/progress.save", progressTag, formatVersion, [&](ByteReader& reader) {
        auto merged = progress_;
        while (reader.remaining() > 0) {
            std::int64_t& value = merged[std::string{asText(reader.block())}];
            value = std::max(value, reader.signedVarint());
        }
        if (reader.ok()) progress_ = std::move(merged); // nothing of a damaged file counts
        return true;
    });
    report(file.result);
    return file.replaceable;
}

std::span<const Score> Saves::scores(int level) const {
    const auto startOf = [&](std::int64_t wanted) {
        return std::partition_point(scores_.begin(), scores_.end(),
                                    [&](const Score& score) { return score.level < wanted; });
    };
    return {startOf(level), startOf(std::int64_t{level} + 1)};
}

const Score* Saves::best(int level, std::optional<std::uint64_t> seed) const {
    const std::span<const Score> table = scores(level);
    const auto found =
        std::find_if(table.begin(), table.end(), [&](const Score& score) { return !seed || score.seed == *seed; });
    return found != table.end() ? &*found : nullptr;
}

/// The next to fall off a level's table, or null.
const Score* Saves::surplus(int level) const {
    const std::span<const Score> table = scores(level);
    const std::span<const Score> extra = table.subspan(std::min(table.size(), scoresPerLevel));
    for (const Score& score : extra) {
        if (best(level, score.seed) != &score) return &score;
    }
    if (extra.size() <= extraSeedsPerLevel) return nullptr;
    return &*std::min_element(extra.begin(), extra.end(),
                              [](const Score& a, const Score& b) { return a.date < b.date; });
}

std::string Saves::replayPath(const Score& score) const {
    return concat(folder_, "/scores/", score.id, ".replay");
}

Result<Replay> Saves::replayOf(const Score& score) const {
    const auto unsaved = unsavedReplays_.find(score.id);
    return unsaved != unsavedReplays_.end() ? decodeReplay(unsaved->second, "the replay")
                                            : loadReplay(replayPath(score));
}

std::int64_t Saves::progress(std::string_view key) const {
    const auto found = progress_.find(key);
    return found != progress_.end() ? found->second : 0;
}

// ---- Writing

int Saves::add(std::string name, const Replay& replay, std::int64_t date) {
    const Setup& setup = replay.setup;
    std::random_device random;
    const std::uint64_t half = random();
    const Score score{std::move(name),
                      replay.end.score,
                      setup.level,
                      setup.seed,
                      replay.end.ticks,
                      replay.end.outcome,
                      setup.rulesVersion,
                      date,
                      concat("level-", setup.level, "-", toHex(half << 32 | random()))};
    if (!folder_.empty()) loadScores();

    const std::span<const Score> rivals = scores(setup.level);
    const auto ahead =
        std::count_if(rivals.begin(), rivals.end(), [&](const Score& other) { return other.score >= score.score; });
    const Score* rival = best(setup.level, setup.seed);
    if (std::cmp_greater_equal(ahead, scoresPerLevel) && rival != nullptr && rival->score >= score.score) return 0;
    scores_.insert(std::upper_bound(scores_.begin(), scores_.end(), score, isAhead), score);
    unsavedReplays_[score.id] = encodeReplay(replay);
    flush();

    // One falls off the table only once what pushed it off is safe.
    while ((unsavedReplays_.empty() || folder_.empty()) && surplus(setup.level) != nullptr) {
        const Score& last = *surplus(setup.level);
        std::error_code ignored;
        if (unsavedReplays_.erase(last.id) == 0 && fs::remove(concat(folder_, "/scores/", last.id, ".score"), ignored))
            fs::remove(replayPath(last), ignored);
        scores_.erase(scores_.begin() + (&last - scores_.data()));
    }
    return static_cast<int>(ahead) + 1;
}

void Saves::raise(std::string_view key, std::int64_t value) {
    if (value <= progress(key)) return;
    progress_[std::string{key}] = value;
    progressUnsaved_ = true;
    flush();
}

void Saves::flush() {
    if (folder_.empty()) return;
    if (!unsavedReplays_.empty()) report(writeScores());
    if (progressUnsaved_) report(writeProgress());
}

Result<> Saves::writeScores() {
    Result<> written = makeFolder(folder_ + "/scores");
    for (const Score& score : scores_) {
        const auto replay = unsavedReplays_.find(score.id);
        if (!written || replay == unsavedReplays_.end()) continue;
        written = writeFile(replayPath(score), replay->second); // first, so that no score is ever without it
        if (written)
            written = writeSealed(concat(folder_, "/scores/", score.id, ".score"), scoreTag, formatVersion,
                                  [&](ByteWriter& writer) { writeScore(writer, score); });
        if (written) unsavedReplays_.erase(replay);
    }
    if (!written) return fail("a score is not saved: ", written.error().message);
    return {};
}

Result<> Saves::writeProgress() {
    Result<> written = makeFolder(folder_);
    const FolderLock lock{folder_};
    if (written) written = lock.status();
    if (written && !loadProgress())
        return fail("progress is not saved, since that would replace ", folder_, "/progress.save");
    if (written) {
        written = writeSealed(folder_ + "/progress.save", progressTag, formatVersion, [&](ByteWriter& writer) {
            for (const auto& [key, value] : progress_) {
                writer.block(asBytes(key));
                writer.signedVarint(value);
            }
        });
    }
    if (!written) return fail("progress is not saved: ", written.error().message);
    progressUnsaved_ = false;
    return {};
}

} // namespace orrery
