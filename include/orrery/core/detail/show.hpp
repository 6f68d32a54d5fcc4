/// Writes state as text, for the inspector. It takes every type that hash.hpp does.
#pragma once

#include <orrery/core/hash.hpp>
#include <orrery/core/text.hpp>

namespace orrery::detail {

/// Phones and the web have no inspector, so their builds leave this code out.
#if defined(__EMSCRIPTEN__) || defined(__ANDROID__)
inline constexpr bool inspectable = false;
#else
inline constexpr bool inspectable = true;
#endif

/// The compiler's own description of this function, which holds "T = " and the type's name.
template <class T> const char* signatureOf() {
    return __PRETTY_FUNCTION__;
}

/// Fields are listed in braces, as C++ would initialise them. A long text is cut.
class Shower {
public:
    static constexpr std::size_t maxBytes = 2000;

    template <class T> void add(const T& value) {
        if constexpr (ForShow<T>) {
            word("-");
        } else if constexpr (std::is_same_v<T, bool>) {
            word(value ? "true" : "false");
        } else if constexpr (std::is_same_v<T, Id> || std::is_same_v<T, std::string> || std::is_floating_point_v<T>) {
            word(value);
        } else if constexpr (std::is_unsigned_v<T>) {
            word(static_cast<std::uint64_t>(value));
        } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
            word(static_cast<std::int64_t>(value));
        } else if constexpr (NamesFields<T>) {
            add(value.fields());
        } else if constexpr (Optional<T>) {
            value.has_value() ? add(*value) : word("none");
        } else if constexpr (Variant<T>) {
            visit([this](const auto& held) { this->add(held); }, value);
        } else if (open()) {
            addParts(value);
            close();
        }
    }

    const std::string& text() const { return text_; }

private:
    template <class T> void addParts(const T& value) {
        if constexpr (GlmValue<T>) {
            for (typename T::length_type i = 0; i < T::length(); ++i) add(value[i]);
        } else if constexpr (Sequence<T>) {
            for (const auto& element : value) add(element);
        } else if constexpr (TupleLike<T>) {
            std::apply([&](const auto&... elements) { (this->add(elements), ...); }, value);
        } else {
            boost::pfr::for_each_field(value, [this](const auto& field) { this->add(field); });
        }
    }

    void word(const TextPiece& piece);
    bool open();
    void close();

    std::string text_;
};

} // namespace orrery::detail
