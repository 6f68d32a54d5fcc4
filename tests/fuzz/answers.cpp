// The body of a score server's answer, as the client reads it.
#include "target.hpp"

#include <app/online/protocol.hpp>

namespace orrery::fuzz {
namespace {

bool isSafeToShow(std::string_view text) {
    return text.size() <= 2000 && printable(text) == text;
}

bool readAnswer(ByteSpan input) {
    const auto answer = [&](int status) { return HttpAnswer{status, std::string{asText(input)}}; };
    const Receipt added = readReceipt(answer(201));
    const Receipt refusal = readReceipt(answer(422));
    ORRERY_PROMISE(isSafeToShow(added.reason) && isSafeToShow(refusal.reason));
    ORRERY_PROMISE(added.kind == Receipt::Kind::later || added.id > 0);
    ORRERY_PROMISE(!readReplay(answer(404)));

    OnlineScores::Board board;
    readBoard(answer(200), board);
    ORRERY_PROMISE(isSafeToShow(board.error) && isSafeToShow(board.next));
    for (const OnlineScores::Entry& entry : board.entries) {
        ORRERY_PROMISE(isSafeToShow(entry.score.name) && entry.score.level >= 1);
        ORRERY_PROMISE(entry.score.day().view().size() < ShortText::capacity);
    }
    return added.kind == Receipt::Kind::added || refusal.kind == Receipt::Kind::refused || board.error.empty();
}

Seeds answerSeeds() {
    return {bytesOf(R"({"id":7,"score":1200,"rank":3})"), bytesOf(R"({"error":"the run is unranked"})"),
            bytesOf(R"({"scores":[{"id":7,"name":"Zoë","score":1200,"seed":5,"level":1,"device":"phone",)"
                    R"("date":"2026-12-25T13:05:00Z","ticks":600}],"next":"1200_7"})")};
}

const Registered answersTarget{{"answers", readAnswer, answerSeeds}};

} // namespace
} // namespace orrery::fuzz
