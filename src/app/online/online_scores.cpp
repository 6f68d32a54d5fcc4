#include <orrery/app/online_scores.hpp>

#include "outbox.hpp"
#include "protocol.hpp"

#include <orrery/app/run.hpp>
#include <orrery/app/seeds.hpp>

namespace orrery {
namespace {

constexpr double firstBackOffSeconds = 4;
constexpr double longestBackOffSeconds = 15 * 60;
constexpr double longestRetryAfterSeconds = 24 * 60 * 60;

} // namespace

struct OnlineScores::Work {
    Outbox outbox;
    std::optional<HttpCall> sending{};
    std::optional<HttpCall> reading{};
    std::optional<HttpCall> downloading{};
    std::string sentId{};
    std::string rankedId{}; ///< of the run whose rank is wanted
    double sendAt = 0;
    double backOffSeconds = firstBackOffSeconds;
    Random random{freshSeed()};
};

OnlineScores::OnlineScores(std::string game, const std::string& savesFolder)
    : game_(std::move(game)), work_(new Work{Outbox{savesFolder.empty() ? "" : savesFolder + "/outbox"}}) {}

OnlineScores::~OnlineScores() = default;

void OnlineScores::useServer(const std::string& url) {
    if (url == server_) return;
    server_ = url;
    forgetBoard();
    work_->sending.reset();
    work_->downloading.reset();
    work_->sendAt = 0;
    work_->backOffSeconds = firstBackOffSeconds;
    if (!on()) return;
    for (std::string& problem : work_->outbox.load()) problems_.push_back(std::move(problem));
}

void OnlineScores::update(double now) {
    if (!on()) return;
    send(now);
    if (const Result<HttpAnswer>* answer = work_->reading ? work_->reading->result() : nullptr) {
        readBoard(*answer, board_);
        board_.loading = false;
        work_->reading.reset();
    }
}

void OnlineScores::submit(const std::string& name, const Replay& replay) {
    if (!on()) return;
    if (const Result<> kept = work_->outbox.add(name, encodeReplay(replay)); !kept)
        problems_.push_back("the run cannot wait on the disk to be sent: " + kept.error().message);
    rank_ = 0;
    work_->rankedId = work_->outbox.letters().front().id;
}

std::size_t OnlineScores::waiting() const {
    return work_->outbox.letters().size();
}

void OnlineScores::forgetRank() {
    rank_ = 0;
    work_->rankedId.clear();
}

void OnlineScores::send(double now) {
    Work& work = *work_;
    if (!work.sending) {
        if (waiting() == 0 || now < work.sendAt) return;
        const auto& [id, name, replay] = work.outbox.letters().front();
        work.sentId = id;
        work.sending.emplace(submission(server_, name, replay));
        return;
    }
    const Result<HttpAnswer>* answer = work.sending->result();
    if (answer == nullptr) return;
    const Receipt receipt = readReceipt(*answer);
    work.sending.reset();

    if (receipt.kind == Receipt::Kind::later) {
        // By chance, so that all who lost the server at once do not come back at once.
        work.sendAt = now + std::clamp(receipt.retryAfterSeconds, 0.0, longestRetryAfterSeconds) +
                      work.backOffSeconds * work.random.between(0.5f, 1.f);
        work.backOffSeconds = std::min(2 * work.backOffSeconds, longestBackOffSeconds);
        work.outbox.moveToBack(work.sentId);
        return;
    }
    work.backOffSeconds = firstBackOffSeconds;
    work.outbox.remove(work.sentId);
    if (work.sentId == work.rankedId) rank_ = receipt.rank;
    if (receipt.kind == Receipt::Kind::refused)
        problems_.push_back("the score server refused a run: " + receipt.reason);
    if (receipt.kind == Receipt::Kind::added) forgetBoard();
}

const OnlineScores::Board& OnlineScores::board(int level, std::optional<std::uint64_t> seed) {
    if (asked_ != std::pair{level, seed}) {
        forgetBoard();
        asked_ = {level, seed};
        loadMore();
    }
    return board_;
}

void OnlineScores::loadMore() {
    if (!on() || !asked_ || board_.loading || (!board_.entries.empty() && board_.next.empty())) return;
    board_.loading = true;
    board_.error.clear();
    work_->reading.emplace(boardRequest(server_, game_, asked_->first, asked_->second, board_.next));
}

void OnlineScores::forgetBoard() {
    work_->reading.reset();
    board_ = {};
    asked_.reset();
}

void OnlineScores::askForReplay(std::int64_t id) {
    if (on()) work_->downloading.emplace(replayRequest(server_, id));
}

std::optional<Result<Replay>> OnlineScores::takeReplay() {
    const Result<HttpAnswer>* answer = work_->downloading ? work_->downloading->result() : nullptr;
    if (answer == nullptr) return std::nullopt;
    Result<Replay> replay = readReplay(*answer);
    work_->downloading.reset();
    return replay;
}

} // namespace orrery
