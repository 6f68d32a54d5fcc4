#pragma once

#include <orrery/sim/replay.hpp>

#include <map>
#include <optional>

namespace orrery {

struct Score {
    std::string name{};
    std::int64_t score = 0;
    int level = 1;
    std::uint64_t seed = 0;
    std::uint32_t ticks = 0;
    Outcome outcome = Outcome::playing;
    std::uint32_t rulesVersion = 1;
    std::int64_t date = 0; ///< in seconds since 1970

    std::string id{}; ///< of its files

    /// Such as 2026-12-25, in the local time zone.
    ShortText day() const;
};

/// One game's high scores and progress. Each change is on disk before its call returns. A crash loses nothing that was,
/// and any number of programs may share the folder. docs/formats.md specifies the files.
///
/// Nothing here fails. What cannot be written is kept in memory and tried again, and `takeProblems` says why.
class Saves {
public:
    static constexpr std::uint32_t formatVersion = 1;
    static constexpr std::size_t scoresPerLevel = 100;
    static constexpr std::size_t extraSeedsPerLevel = 20; ///< below those, the newest that are the best of their seeds

    /// With no folder, all is kept in memory.
    explicit Saves(std::string folder = {});
    Saves(const Saves&) = delete;
    Saves& operator=(const Saves&) = delete;
    ~Saves();

    /// Takes in what other programs have saved.
    void reload();

    /// By level, and then highest first; the earlier of two equal ones is ahead.
    std::span<const Score> scores() const { return scores_; }
    std::span<const Score> scores(int level) const;

    /// Of a level, or of one seed on it. Null where there is none.
    const Score* best(int level, std::optional<std::uint64_t> seed = {}) const;

    /// Returns its rank on its level, from 1; or 0 where it is too low to keep.
    int add(std::string name, const Replay& replay, std::int64_t date);

    Result<Replay> replayOf(const Score& score) const;
    std::string replayPath(const Score& score) const;

    /// A number that only ever rises, and starts at 0: levels won, stars, a thing unlocked. The app keeps "levels-won".
    std::int64_t progress(std::string_view key) const;
    void raise(std::string_view key, std::int64_t value);

    /// What has gone wrong since the last call, for the player to read.
    std::vector<std::string> takeProblems() { return std::exchange(problems_, {}); }

private:
    const Score* surplus(int level) const;
    void loadScores();
    bool loadProgress();
    void flush();
    Result<> writeScores();
    Result<> writeProgress();
    void report(const Result<>& result);

    std::string folder_;
    std::vector<Score> scores_;
    std::map<std::string, Bytes> unsavedReplays_; ///< by id
    std::map<std::string, std::int64_t, std::less<>> progress_;
    bool progressUnsaved_ = false;
    std::vector<std::string> problems_;
    std::vector<std::string> reported_;
};

} // namespace orrery
