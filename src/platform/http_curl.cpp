// libcurl is opened on first use, and off the main thread: it brings dozens of libraries that most runs never need.
#include <orrery/platform/http.hpp>

#include <curl/curl.h>

#include <atomic>
#include <mutex>
#include <thread>

#include <dlfcn.h>

namespace orrery {
namespace {

#ifdef __APPLE__
constexpr const char* libraryName = "libcurl.4.dylib";
#else
constexpr const char* libraryName = "libcurl.so.4";
#endif

struct Curl {
    void* library = dlopen(libraryName, RTLD_NOW | RTLD_LOCAL);
    bool whole = library != nullptr;

    template <class Function> Function find(const char* name) {
        void* address = library != nullptr ? dlsym(library, name) : nullptr;
        whole = whole && address != nullptr;
        return reinterpret_cast<Function>(address);
    }

// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a name
#define ORRERY_CURL(member, name) decltype(&(name)) member = find<decltype(&(name))>(#name)
    ORRERY_CURL(globalInit, curl_global_init);
    ORRERY_CURL(easyInit, curl_easy_init);
    ORRERY_CURL(set, curl_easy_setopt);
    ORRERY_CURL(get, curl_easy_getinfo);
    ORRERY_CURL(describe, curl_easy_strerror);
    ORRERY_CURL(easyCleanup, curl_easy_cleanup);
    ORRERY_CURL(multiInit, curl_multi_init);
    ORRERY_CURL(add, curl_multi_add_handle);
    ORRERY_CURL(perform, curl_multi_perform);
    ORRERY_CURL(poll, curl_multi_poll);
    ORRERY_CURL(wake, curl_multi_wakeup);
    ORRERY_CURL(nextMessage, curl_multi_info_read);
    ORRERY_CURL(remove, curl_multi_remove_handle);
    ORRERY_CURL(multiCleanup, curl_multi_cleanup);
#undef ORRERY_CURL

    bool ready = whole && globalInit(CURL_GLOBAL_DEFAULT) == CURLE_OK;
};

const Curl& curl() {
    static const Curl loaded;
    return loaded;
}

} // namespace

struct HttpCall::Transfer {
    HttpRequest request;
    Result<HttpAnswer> result{HttpAnswer{}};
    std::atomic<bool> ended = false;
    std::atomic<bool> abandoned = false;
    std::mutex mutex;
    CURLM* waiting = nullptr; ///< under the mutex, while there is one to wake
    std::thread thread;

    static std::size_t receive(const char* data, std::size_t, std::size_t size, void* to) {
        auto& transfer = *static_cast<Transfer*>(to);
        if (size > transfer.request.maxAnswerBytes - transfer.result->body.size()) return 0;
        transfer.result->body.append(data, size);
        return size;
    }

    void describeTo(CURL* easy) {
        const auto set = curl().set;
        set(easy, CURLOPT_URL, request.url.c_str());
        set(easy, CURLOPT_PROTOCOLS_STR, "http,https");
        set(easy, CURLOPT_USERAGENT, "Orrery");
        set(easy, CURLOPT_NOSIGNAL, 1L);
        set(easy, CURLOPT_QUICK_EXIT, 1L); // giving up does not wait for a name to resolve
        set(easy, CURLOPT_CONNECTTIMEOUT, 10L);
        set(easy, CURLOPT_TIMEOUT, 60L);
        set(easy, CURLOPT_WRITEFUNCTION, &receive);
        set(easy, CURLOPT_WRITEDATA, this);
        if (!request.body) return;
        set(easy, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.body->size()));
        set(easy, CURLOPT_POSTFIELDS, request.body->empty() ? asBytes("").data() : request.body->data());
    }

    void setWaiting(CURLM* multi) {
        const std::scoped_lock lock{mutex};
        waiting = multi;
    }

    CURLcode carryOut(CURL* easy) {
        CURLM* multi = curl().multiInit();
        curl().add(multi, easy);
        setWaiting(multi);
        int running = 1;
        while (!abandoned && curl().perform(multi, &running) == CURLM_OK && running > 0)
            curl().poll(multi, nullptr, 0, 1000, nullptr);
        setWaiting(nullptr);
        const CURLMsg* message = curl().nextMessage(multi, &running);
        const CURLcode code = message != nullptr ? message->data.result : CURLE_ABORTED_BY_CALLBACK;
        curl().remove(multi, easy);
        curl().multiCleanup(multi);
        return code;
    }

    void run() {
        CURL* easy = curl().ready ? curl().easyInit() : nullptr;
        if (easy == nullptr) {
            result = fail("libcurl is not installed");
            return;
        }
        describeTo(easy);
        const CURLcode code = carryOut(easy);
        long status = 0;
        curl_off_t retryAfter = 0;
        curl().get(easy, CURLINFO_RESPONSE_CODE, &status);
        curl().get(easy, CURLINFO_RETRY_AFTER, &retryAfter);
        curl().easyCleanup(easy);
        result->status = static_cast<int>(status);
        result->retryAfterSeconds = static_cast<double>(retryAfter);
        if (code != CURLE_OK)
            result = fail(code == CURLE_WRITE_ERROR ? "the answer is too large" : curl().describe(code));
    }
};

HttpCall::HttpCall(HttpRequest request) : transfer_(std::make_unique<Transfer>()) {
    transfer_->request = std::move(request);
    transfer_->thread = std::thread{[transfer = transfer_.get()] {
        transfer->run();
        transfer->ended = true;
    }};
}

HttpCall::~HttpCall() {
    transfer_->abandoned = true;
    if (const std::scoped_lock lock{transfer_->mutex}; transfer_->waiting != nullptr) curl().wake(transfer_->waiting);
    transfer_->thread.join();
}

const Result<HttpAnswer>* HttpCall::result() const {
    return transfer_->ended ? &transfer_->result : nullptr;
}

} // namespace orrery
