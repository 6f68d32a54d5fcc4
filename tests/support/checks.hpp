#pragma once

#include <orrery/core/math.hpp>
#include <orrery/core/result.hpp>

#include <gtest/gtest.h>

#include <cstdlib>
#include <optional>
#include <string>

namespace orrery::test {

/// The value of a result that a test cannot go on without.
template <class T> T must(Result<T> result) {
    if (!result) {
        ADD_FAILURE() << result.error().message;
        std::abort();
    }
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

template <class T> T must(const std::optional<T>& value) {
    if (!value) {
        ADD_FAILURE() << "there is no value";
        std::abort();
    }
    return *value;
}

testing::AssertionResult contains(std::string_view text, std::string_view part);

template <class T> testing::AssertionResult failsWith(const Result<T>& result, std::string_view part) {
    if (result) return testing::AssertionFailure() << "it succeeded";
    return contains(result.error().message, part);
}

testing::AssertionResult near(Vec3 actual, Vec3 expected, float tolerance = 1e-5f);

/// `text` with its first `from`, which must be there, changed to `to`.
std::string replaced(std::string text, std::string_view from, std::string_view to);

/// Whether `./run check --full` is running, which asks for the long searches.
bool fullCheck();

/// An empty folder that is removed afterwards.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    const std::string& folder() const { return folder_; }
    std::string path(std::string_view name) const { return concat(folder_, "/", name); }

    /// Returns the file's path.
    std::string write(std::string_view name, std::string_view contents) const;

private:
    std::string folder_;
};

std::string readText(const std::string& path);

} // namespace orrery::test
