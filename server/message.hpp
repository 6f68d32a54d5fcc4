// HTTP as the routes see it, with nothing of the library that carries it.
#pragma once

#include <orrery/core/result.hpp>

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace orrery::scores {

struct Request {
    std::string method{}; ///< HEAD comes as GET
    std::string path{};   ///< decoded
    std::map<std::string, std::string, std::less<>> query{};
    std::string client{}; ///< its address; for IPv6, the network
    std::string ifNoneMatch{};
    std::string body{};

    /// Fills in `path` and `query`.
    Result<> setTarget(std::string_view target);
};

struct Response {
    int status = 200;
    std::string body{};
    const char* type = "application/json";
    std::vector<std::pair<const char*, std::string>> headers{};
    std::string file{}; ///< to send in place of `body`

    static Response error(int status, std::string_view message);

    /// A 429 or a 503.
    static Response later(int status, std::string_view message, int seconds);
};

class Service {
public:
    Service() = default;
    Service(const Service&) = delete;
    Service& operator=(const Service&) = delete;
    virtual ~Service() = default;

    /// Asked before the body is read. An answer refuses the request.
    virtual std::optional<Response> admit(const Request& request) = 0;

    /// It must not block. `reply` is called once, on any thread.
    virtual void handle(Request request, std::function<void(Response)> reply) = 0;

    // For the metrics.
    virtual void answered(int status) = 0;
    virtual void connectionsAre(std::size_t count) = 0;
};

} // namespace orrery::scores
