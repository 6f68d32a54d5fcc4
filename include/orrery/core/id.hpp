#pragma once

#include <cstdint>
#include <string_view>
#include <tuple>

namespace orrery {

/// A hashed name (64-bit FNV-1a). Rules name art by id, and never see the art itself.
///
/// A string literal converts to an id at compile time. The default id names nothing.
class Id {
public:
    constexpr Id() = default;
    consteval Id(const char* literal) : hash_(hashOf(literal)), label_(literal) {}

    /// For a name that is only known at run time.
    static constexpr Id of(std::string_view name) {
        Id id;
        id.hash_ = hashOf(name);
        return id;
    }

    constexpr std::uint64_t hash() const { return hash_; }

    /// The literal that the id came from, so that a message can name a missing asset; empty for one made by `of`.
    /// It takes no part in comparing or hashing.
    constexpr std::string_view label() const { return label_ != nullptr ? label_ : ""; }

    constexpr explicit operator bool() const { return hash_ != 0; }
    constexpr bool operator==(const Id& other) const { return hash_ == other.hash_; }

    auto fields() const { return std::tie(hash_); }

private:
    static constexpr std::uint64_t hashOf(std::string_view name) {
        if (name.empty()) return 0;
        std::uint64_t hash = 0xcbf29ce484222325;
        for (const char letter : name) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
        return hash;
    }

    std::uint64_t hash_ = 0;
    const char* label_ = nullptr;
};

} // namespace orrery
