#include <orrery/platform/http.hpp>

#include "web_host.hpp"

namespace orrery {

struct HttpCall::Transfer {
    int call = 0;
    std::optional<Result<HttpAnswer>> result;
};

HttpCall::HttpCall(HttpRequest request) : transfer_(std::make_unique<Transfer>()) {
    const std::string_view body = request.body ? asText(*request.body) : std::string_view{};
    const char* start = request.body && body.empty() ? "" : body.data();
    transfer_->call = hostStartCall(request.url.c_str(), start, body.size(), request.maxAnswerBytes);
}

HttpCall::~HttpCall() {
    hostEndCall(transfer_->call);
}

const Result<HttpAnswer>* HttpCall::result() const {
    std::optional<Result<HttpAnswer>>& result = transfer_->result;
    if (const int size = result ? -1 : hostAnswerBytes(transfer_->call); size >= 0) {
        HttpAnswer answer{.body = std::string(static_cast<std::size_t>(size), ' ')};
        answer.status = hostReadAnswer(transfer_->call, answer.body.data(), &answer.retryAfterSeconds);
        result = answer.status != 0 ? Result<HttpAnswer>{std::move(answer)} : fail(answer.body);
    }
    return result ? &*result : nullptr;
}

} // namespace orrery
