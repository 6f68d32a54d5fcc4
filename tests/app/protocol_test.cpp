#include <support/allocations.hpp>
#include <support/checks.hpp>

#include <app/online/protocol.hpp>

namespace orrery::test {
namespace {

TEST(ServersAnswer, APageOfMoreRowsThanAnyServerGivesIsNotTaken) {
    const auto boardOf = [](int rows) {
        std::string body = R"({"scores":[{"id":1})";
        for (int row = 1; row < rows; ++row) body += ",0";
        OnlineScores::Board board;
        readBoard(HttpAnswer{200, body + "]}"}, board);
        return board;
    };
    EXPECT_EQ(boardOf(100).entries.size(), 100);
    EXPECT_EQ(boardOf(101).entries.size(), 0);
    EXPECT_TRUE(contains(boardOf(101).error, "is not a score server's"));
}

TEST(ServersAnswer, AnErrorAsLargeAsAReplayIsNotParsed) {
    const Result<HttpAnswer> answer = HttpAnswer{404, std::string(2 * mebibyte, '[')};
    const AllocationCounter allocations;
    EXPECT_TRUE(failsWith(readReplay(answer), "of status 404, is not a score server's"));
    EXPECT_LT(allocations.bytes(), mebibyte);
}

} // namespace
} // namespace orrery::test
