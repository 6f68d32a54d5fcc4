#pragma once

#include <orrery/core/text.hpp>

#include <tl/expected.hpp>

#include <string>

namespace orrery {

struct Error {
    /// One line for a person to read, which names the file, the place and the cause.
    std::string message;
};

/// A value, or the `Error` that prevented it. The engine reports bad data this way, and throws nothing.
///
///     Result<Image> image = decodeImage(bytes, "sky.png");
///     if (!image) return fail(image.error());
template <class T = void> class [[nodiscard]] Result : public tl::expected<T, Error> {
public:
    using tl::expected<T, Error>::expected;
};

/// Converts to any failed `Result`. The pieces are joined as by `concat`.
template <class... Pieces> tl::unexpected<Error> fail(const Pieces&... pieces) {
    return tl::unexpected<Error>(Error{concat(pieces...)});
}

inline tl::unexpected<Error> fail(const Error& error) {
    return tl::unexpected<Error>(error);
}

} // namespace orrery
