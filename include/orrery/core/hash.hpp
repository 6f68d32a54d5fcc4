/// Hashes state field by field, so that padding, byte order and the width of `long` never show.
///
/// These need no help: numbers, enums, GLM types, strings, arrays, vectors, optionals, variants, and aggregates of
/// them (with no base class, and `std::array` in place of C arrays). Any other type names its fields:
///
///     auto fields() const { return std::tie(speed_, lives_); }
///
/// A type that cannot affect play is left out by `static constexpr bool forShow = true;`.
#pragma once

#include <orrery/core/math.hpp>

#include <boost/pfr/core.hpp>

#include <bit>
#include <cmath>
#include <cstdint>
#include <tuple>
#include <type_traits>
#include <utility>

namespace orrery {

template <class T>
concept ForShow = T::forShow;

template <class T>
concept NamesFields = requires(const T& value) { value.fields(); };

namespace detail {

template <class T>
concept GlmValue = requires(const T& value) {
    typename T::length_type;
    value[T::length() - 1];
};

template <class T>
concept Sequence = requires(const T& value) {
    value.begin();
    value.size();
};

template <class T>
concept Unordered = requires { typename T::hasher; };

template <class T>
concept Optional = requires(const T& value) { value.has_value(); };

template <class T>
concept Variant = requires(const T& value) { value.valueless_by_exception(); };

template <class T>
concept TupleLike = requires { sizeof(std::tuple_size<T>); };

template <class T>
concept PointerLike = std::is_pointer_v<T> || requires { typename T::element_type; };

} // namespace detail

class Hasher {
public:
    template <class... Values> Hasher& add(const Values&... values) {
        (addOne(values), ...);
        return *this;
    }

    std::uint64_t value() const { return state_; }

private:
    /// Each step can be undone, so changing any one word is certain to change the result.
    void mix(std::uint64_t word) {
        state_ = (state_ ^ word) * 0x9e3779b97f4a7c15;
        state_ = (state_ ^ (state_ >> 29)) + 1;
    }

    template <class T> void addNumber(T value) {
        if constexpr (std::is_floating_point_v<T>) {
            using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
            mix(std::isnan(value) ? UINT64_MAX : std::bit_cast<Bits>(value)); // processors make different NaNs
        } else if constexpr (std::is_same_v<T, char>) {
            mix(static_cast<unsigned char>(value)); // signed on x86, unsigned on Arm
        } else {
            mix(static_cast<std::uint64_t>(value));
        }
    }

    template <class T> void addOne(const T& value) {
        static_assert(!detail::PointerLike<T>,
                      "State cannot hold a pointer or a span. Hold an Entity, an Id or an index.");
        static_assert(!detail::Unordered<T>, "State cannot hold an unordered container: its order differs by machine.");

        if constexpr (ForShow<T>) {
            static_cast<void>(value);
        } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
            addNumber(value);
        } else if constexpr (NamesFields<T>) {
            addOne(value.fields());
        } else if constexpr (detail::GlmValue<T>) {
            for (typename T::length_type i = 0; i < T::length(); ++i) addOne(value[i]);
        } else if constexpr (detail::Sequence<T>) {
            mix(value.size());
            for (const auto& element : value) addOne(element);
        } else if constexpr (detail::Optional<T>) {
            addNumber(value.has_value());
            if (value.has_value()) addOne(*value);
        } else if constexpr (detail::Variant<T>) {
            mix(value.index());
            visit([this](const auto& held) { this->addOne(held); }, value);
        } else if constexpr (detail::TupleLike<T>) {
            std::apply([this](const auto&... elements) { this->add(elements...); }, value);
        } else {
            static_assert(std::is_aggregate_v<T>,
                          "This type is not an aggregate, so it must name its fields to be hashed: "
                          "auto fields() const { return std::tie(a, b); }");
            boost::pfr::for_each_field(value, [this](const auto& field) { this->addOne(field); });
        }
    }

    std::uint64_t state_ = 0x6f72726572792121;
};

template <class... Values> std::uint64_t hashOf(const Values&... values) {
    return Hasher{}.add(values...).value();
}

} // namespace orrery
