#include "commands.hpp"

#include "http.hpp"
#include "routes.hpp"
#include "schema.hpp"

#include <orrery/core/detail/json_object.hpp>
#include <orrery/core/log.hpp>

#include <csignal>
#include <filesystem>

#include <unistd.h>

namespace orrery::scores {
namespace {

namespace fs = std::filesystem;

/// Opening a file that is not there would make an empty database, and hide the mistake.
Result<> checkExists(const std::string& database) {
    std::error_code ignored;
    if (isPostgresUrl(database) || (fs::is_regular_file(database, ignored) && fs::file_size(database, ignored) > 0))
        return {};
    return fail(database, ": there is no such database");
}

/// PostgreSQL may come up after the server does. Any other fault will not mend itself.
Result<> checkAtStart(const std::string& database) {
    const bool remote = isPostgresUrl(database);
    if (Result<> readable = remote ? checkPostgresUrl(database) : Result<>{}; !readable) return readable;
    const Result<std::unique_ptr<Connection>> connection = connect(database);
    if (connection) return migrate(**connection, migrations((*connection)->dialect()));
    if (!remote) return fail(connection.error());
    logWarning(connection.error().message, "; requests get 503 until it is there");
    return {};
}

Result<std::int64_t> copy(const std::string& from, const std::string& to) {
    if (const Result<> there = checkExists(from); !there) return fail(there.error());
    const Result<std::unique_ptr<Connection>> source = openDatabase(from);
    if (!source) return fail(source.error());
    const Result<std::unique_ptr<Connection>> target = openDatabase(to);
    if (!target) return fail(target.error());
    return copyDatabase(**source, **target);
}

} // namespace

Result<> serve(std::span<const RulesDescriptor> games, const Options& options) {
    std::error_code ignored;
    if (!options.site.empty() && !fs::is_directory(options.site, ignored))
        return fail(options.site, ": there is no such folder");
    if (Result<> usable = checkAtStart(options.database); !usable) return usable;
    std::signal(SIGPIPE, SIG_IGN); // or a reader of the log that goes away would end the server

    Store store{options.database};
    Routes routes{games, options, store};
    return serveHttp(options, routes, [](const std::string& url) {
        detail::printLine("Listening on " + url);
        std::fflush(stdout);
    });
}

Result<> removeEntry(const std::string& database, std::int64_t id) {
    if (Result<> there = checkExists(database); !there) return there;
    const Result<std::optional<std::string>> removed = Store{database}.remove(id);
    if (!removed) return fail(removed.error());
    const std::optional<std::string>& name = *removed;
    if (!name) return fail("there is no entry ", id);
    detail::printLine(concat("Removed entry ", id, ", by ", *name));
    return {};
}

Result<> backUp(const std::string& database, const std::string& path) {
    std::error_code error;
    if (fs::exists(path, error)) return fail(path, ": it is there already, and is left as it is");
    const std::string partial = concat(path, ".", getpid(), ".tmp");
    const Result<std::int64_t> copied = copy(database, partial);
    if (copied) fs::rename(partial, path, error);
    const std::string cause = copied ? concat(path, ": ", error.message()) : copied.error().message;
    if (!copied || error) {
        fs::remove(partial, error);
        return fail(cause);
    }
    detail::printLine(concat("Copied ", *copied, *copied == 1 ? " entry" : " entries", " to ", path));
    return {};
}

Result<> restore(const std::string& database, const std::string& path) {
    const Result<std::int64_t> copied = copy(path, database);
    if (!copied) return fail(copied.error());
    detail::printLine(concat("Restored ", *copied, *copied == 1 ? " entry" : " entries"));
    return {};
}

} // namespace orrery::scores
