// The Android back end's HTTP, both its C++ and its Java, in the desktop's JVM and against the real server.
#include <server/tests/serving.hpp>

#include <orrery/platform/http.hpp>

#include <jni.h>

/// In place of SDL's. The JVM's checks end the test at any misuse of JNI.
extern "C" void* SDL_AndroidGetJNIEnv() { // NOLINT(readability-identifier-naming,misc-use-internal-linkage): SDL's
    static void* const env = [] {
        std::string classes = "-Djava.class.path=" ORRERY_JAR;
        std::string checks = "-Xcheck:jni";
        std::array options{JavaVMOption{classes.data(), nullptr}, JavaVMOption{checks.data(), nullptr}};
        JavaVMInitArgs arguments{JNI_VERSION_1_6, options.size(), options.data(), JNI_FALSE};
        JavaVM* machine = nullptr;
        void* made = nullptr;
        JNI_CreateJavaVM(&machine, &made, &arguments);
        return made;
    }();
    return env;
}

namespace orrery::test {
namespace {

Result<HttpAnswer> call(HttpRequest request) {
    const HttpCall pending{std::move(request)};
    if (!eventually([&] { return pending.result() != nullptr; })) return fail("it never ended");
    return *pending.result();
}

TEST(AndroidHttp, SendsAndFetchesBytesAndGivesEachStatusAndFault) {
    const Scratch scratch;
    const Server server{scratch.path("scores.db"), {"--rate-limit", "2"}};
    const std::string scores = server.url() + "/api/v1/scores";
    const Bytes replay = encodeReplay(ride(1));
    {
        const HttpCall abandoned{{server.url() + "/healthz"}};
    }

    EXPECT_EQ(must(call({scores + "?name=Zo%C3%AB", replay})).status, 201);
    EXPECT_EQ(must(call({scores + "/1/replay"})).body, asText(replay));
    EXPECT_TRUE(contains(must(call({scores + "?game=tisado"})).body, "Zoë"));
    const HttpAnswer refused = must(call({scores + "?name=A", Bytes{}}));
    EXPECT_TRUE(refused.status == 400 && contains(refused.body, "error"));
    const HttpAnswer later = must(call({scores + "?name=A", replay}));
    EXPECT_TRUE(later.status == 429 && later.retryAfterSeconds > 0);

    EXPECT_TRUE(failsWith(call({.url = scores + "/1/replay", .maxAnswerBytes = 9}), "too large"));
    EXPECT_TRUE(failsWith(call({"file://" + scratch.write("file", "text")}), "not http"));
    EXPECT_TRUE(failsWith(call({server.url() + "/a b"}), "Illegal character"));
}

} // namespace
} // namespace orrery::test
