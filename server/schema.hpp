#pragma once

#include "sql.hpp"

namespace orrery::scores {

/// The statements that take a database from one version to the next.
using Migration = std::vector<std::string>;

/// From nothing to the present version. One that has been released never changes: add another.
std::vector<Migration> migrations(const Connection::Dialect& dialect);

/// Runs those that are due, all or none. Any number of servers may do it at once. A newer database is left as it is.
Result<> migrate(Connection& connection, const std::vector<Migration>& steps);

/// Connects, and migrates.
Result<std::unique_ptr<Connection>> openDatabase(const std::string& database);

/// Copies all of one database, as it is at one moment, into an empty one. Returns the number of entries.
Result<std::int64_t> copyDatabase(Connection& from, Connection& to);

} // namespace orrery::scores
