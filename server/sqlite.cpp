#include "sql.hpp"

#include <sqlite3.h>

#include <map>

namespace orrery::scores {
namespace {

struct CloseSqlite {
    void operator()(sqlite3* database) const { sqlite3_close_v2(database); }
    void operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }
};

int bindValue(sqlite3_stmt* statement, int place, const Value& value) {
    if (const auto* number = std::get_if<std::int64_t>(&value)) return sqlite3_bind_int64(statement, place, *number);
    if (const auto* bytes = std::get_if<ByteSpan>(&value))
        return sqlite3_bind_blob64(statement, place, bytes->data(), bytes->size(), SQLITE_STATIC);
    const std::string_view text = *std::get_if<std::string_view>(&value);
    return sqlite3_bind_text64(statement, place, text.empty() ? "" : text.data(), text.size(), SQLITE_STATIC,
                               SQLITE_UTF8);
}

Value valueOf(sqlite3_stmt* statement, int column) {
    const int type = sqlite3_column_type(statement, column);
    if (type != SQLITE_TEXT && type != SQLITE_BLOB) return std::int64_t{sqlite3_column_int64(statement, column)};
    const auto* data = static_cast<const std::uint8_t*>(sqlite3_column_blob(statement, column));
    const ByteSpan bytes{data, static_cast<std::size_t>(sqlite3_column_bytes(statement, column))};
    return type == SQLITE_TEXT ? Value{asText(bytes)} : bytes;
}

class Sqlite final : public Connection {
public:
    Result<> open(const std::string& path) {
        // SQLite gives "", ":memory:" and "file:…" meanings that would lose the scores.
        path_ = path;
        sqlite3* opened = nullptr;
        const int status = sqlite3_open_v2((path.starts_with('/') ? path : "./" + path).c_str(), &opened,
                                           SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
        database_.reset(opened);
        if (status != SQLITE_OK) return fault();
        sqlite3_busy_timeout(opened, 5000);
        // Of two programs that find a new file at once, SQLite fails one here rather than have it wait.
        Result<> logged = run("PRAGMA journal_mode = WAL");
        for (int tries = 0; !logged && sqlite3_errcode(opened) == SQLITE_BUSY && tries < 5; ++tries) {
            sqlite3_sleep(20 << tries);
            logged = run("PRAGMA journal_mode = WAL");
        }
        if (!logged) return logged;
        return run("PRAGMA synchronous = FULL"); // a commit is on the disk when it returns
    }

    Result<> query(const std::string& sql, const Values& values, FunctionRef<void(const Row&)> each) override {
        std::unique_ptr<sqlite3_stmt, CloseSqlite>& known = statements_[sql];
        sqlite3_stmt* statement = known.get();
        if (!known) {
            if (sqlite3_prepare_v2(database_.get(), sql.c_str(), -1, &statement, nullptr) != SQLITE_OK) return fault();
            known.reset(statement);
        }
        for (std::size_t i = 0; i < values.size(); ++i) {
            const int place = sqlite3_bind_parameter_index(statement, concat("$", i + 1).c_str());
            if (bindValue(statement, place, values[i]) != SQLITE_OK) return fault();
        }

        Values row(static_cast<std::size_t>(sqlite3_column_count(statement)));
        while (sqlite3_step(statement) == SQLITE_ROW) {
            for (std::size_t i = 0; i < row.size(); ++i) row[i] = valueOf(statement, static_cast<int>(i));
            each(Row{row});
        }
        if (sqlite3_reset(statement) != SQLITE_OK) return fault();
        return {};
    }

    const Dialect& dialect() const override {
        static constexpr Dialect sqlite{
            "INTEGER PRIMARY KEY AUTOINCREMENT", "BLOB", "BEGIN IMMEDIATE", "BEGIN", "SELECT 1", "SELECT 1"};
        return sqlite;
    }

private:
    tl::unexpected<Error> fault() const { return fail(path_, ": ", sqlite3_errmsg(database_.get())); }

    std::string path_;
    std::unique_ptr<sqlite3, CloseSqlite> database_;
    std::map<std::string, std::unique_ptr<sqlite3_stmt, CloseSqlite>> statements_;
};

} // namespace

Result<std::unique_ptr<Connection>> openSqlite(const std::string& path) {
    auto connection = std::make_unique<Sqlite>();
    if (const Result<> opened = connection->open(path); !opened) return fail(opened.error());
    return std::unique_ptr<Connection>{std::move(connection)};
}

} // namespace orrery::scores
