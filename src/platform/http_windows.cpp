// Through WinHTTP, which brings the system's certificates and proxy.
#include <orrery/platform/http.hpp>

#include <array>
#include <atomic>
#include <chrono>
#include <filesystem>
#include <thread>

#include <windows.h>
#include <winhttp.h>

namespace orrery {
namespace {

using Handle = std::unique_ptr<void, decltype(&WinHttpCloseHandle)>;

Handle own(HINTERNET handle) {
    return {handle, WinHttpCloseHandle};
}

auto lastFailure() {
    switch (const DWORD code = GetLastError()) {
    case ERROR_WINHTTP_NAME_NOT_RESOLVED: return fail("the host's name is not known");
    case ERROR_WINHTTP_CANNOT_CONNECT: return fail("the server cannot be reached");
    case ERROR_WINHTTP_TIMEOUT: return fail("the server took too long");
    case ERROR_WINHTTP_SECURE_FAILURE: return fail("the server's certificate is not trusted");
    default: return fail("WinHTTP gave error ", code);
    }
}

DWORD numberIn(HINTERNET call, DWORD header) {
    DWORD number = 0;
    DWORD size = sizeof number;
    WinHttpQueryHeaders(call, header | WINHTTP_QUERY_FLAG_NUMBER, nullptr, &number, &size, nullptr);
    return number;
}

Result<HttpAnswer> readAnswer(HINTERNET call, std::size_t maxBytes, const std::atomic<bool>& abandoned) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{30};
    HttpAnswer answer{.status = static_cast<int>(numberIn(call, WINHTTP_QUERY_STATUS_CODE)),
                      .retryAfterSeconds = static_cast<double>(numberIn(call, WINHTTP_QUERY_RETRY_AFTER))};
    std::array<char, 16384> block{};
    for (DWORD size = 1; size > 0;) {
        if (abandoned || std::chrono::steady_clock::now() > deadline) return fail("the server took too long");
        if (WinHttpReadData(call, block.data(), block.size(), &size) == 0) return lastFailure();
        if (size > maxBytes - answer.body.size()) return fail("the answer is too large");
        answer.body.append(block.data(), size);
    }
    return answer;
}

Result<HttpAnswer> carryOut(HttpRequest& request, const std::atomic<bool>& abandoned) {
    if (printable(request.url) != request.url) return fail("the address is not valid");
    const std::wstring url = std::filesystem::path{request.url}.native();
    URL_COMPONENTS parts{};
    parts.dwStructSize = sizeof parts;
    parts.dwHostNameLength = parts.dwUrlPathLength = static_cast<DWORD>(-1); // the path then has the query too
    if (WinHttpCrackUrl(url.c_str(), 0, 0, &parts) == 0) return fail("the address is not valid");
    const std::wstring host{parts.lpszHostName, parts.dwHostNameLength};
    const std::wstring path{parts.lpszUrlPath, parts.dwUrlPathLength};

    const Handle session = own(WinHttpOpen(L"Orrery", WINHTTP_ACCESS_TYPE_DEFAULT_PROXY, nullptr, nullptr, 0));
    if (!session) return lastFailure();
    WinHttpSetTimeouts(session.get(), 5000, 5000, 10000, 10000);
    const Handle connection = own(WinHttpConnect(session.get(), host.c_str(), parts.nPort, 0));
    if (!connection) return lastFailure();
    const DWORD flags = WINHTTP_FLAG_ESCAPE_DISABLE | WINHTTP_FLAG_ESCAPE_DISABLE_QUERY |
                        (parts.nScheme == INTERNET_SCHEME_HTTPS ? WINHTTP_FLAG_SECURE : 0);
    const Handle call = own(WinHttpOpenRequest(connection.get(), request.body ? L"POST" : L"GET", path.c_str(), nullptr,
                                               nullptr, nullptr, flags));
    if (!call) return lastFailure();
    DWORD off = WINHTTP_DISABLE_REDIRECTS | WINHTTP_DISABLE_COOKIES;
    WinHttpSetOption(call.get(), WINHTTP_OPTION_DISABLE_FEATURE, &off, sizeof off);

    const auto size = static_cast<DWORD>(request.body ? request.body->size() : 0);
    if (WinHttpSendRequest(call.get(), nullptr, 0, request.body ? request.body->data() : nullptr, size, size, 0) == 0 ||
        WinHttpReceiveResponse(call.get(), nullptr) == 0)
        return lastFailure();
    return readAnswer(call.get(), request.maxAnswerBytes, abandoned);
}

struct Shared {
    HttpRequest request;
    Result<HttpAnswer> result{HttpAnswer{}};
    std::atomic<bool> ended = false;
    std::atomic<bool> abandoned = false;
};

} // namespace

/// WinHTTP's waits cannot safely be broken off, so a call that is given up is left to end by itself.
struct HttpCall::Transfer {
    std::shared_ptr<Shared> shared = std::make_shared<Shared>();
};

HttpCall::HttpCall(HttpRequest request) : transfer_(std::make_unique<Transfer>()) {
    transfer_->shared->request = std::move(request);
    std::thread{[shared = transfer_->shared] {
        shared->result = carryOut(shared->request, shared->abandoned);
        shared->ended = true;
    }}.detach();
}

HttpCall::~HttpCall() {
    transfer_->shared->abandoned = true;
}

const Result<HttpAnswer>* HttpCall::result() const {
    return transfer_->shared->ended ? &transfer_->shared->result : nullptr;
}

} // namespace orrery
