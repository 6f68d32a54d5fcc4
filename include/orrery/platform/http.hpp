#pragma once

#include <orrery/core/bytes.hpp>
#include <orrery/core/result.hpp>

#include <memory>
#include <optional>
#include <string>

namespace orrery {

struct HttpRequest {
    std::string url{};           ///< http or https
    std::optional<Bytes> body{}; ///< with one it is a POST, and otherwise a GET
    std::size_t maxAnswerBytes = std::size_t{1} << 20;
};

struct HttpAnswer {
    int status = 0;
    std::string body{};
    double retryAfterSeconds = 0;
};

/// One request, which goes on in the background for a minute at most. Redirects are not followed. Destroying it gives
/// it up.
class HttpCall {
public:
    explicit HttpCall(HttpRequest request);
    HttpCall(const HttpCall&) = delete;
    HttpCall& operator=(const HttpCall&) = delete;
    ~HttpCall();

    /// Null until it has ended. It never waits. Any status is an answer; an error means that there was none.
    const Result<HttpAnswer>* result() const;

private:
    struct Transfer;
    std::unique_ptr<Transfer> transfer_;
};

} // namespace orrery
