#include <orrery/core/url.hpp>

namespace orrery {

std::string percentEncoded(std::string_view text) {
    constexpr std::string_view plain = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-._~";
    std::string encoded;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (plain.find(letter) != std::string_view::npos) {
            encoded += letter;
        } else {
            encoded += {'%', plain[byte / 16], plain[byte % 16]};
        }
    }
    return encoded;
}

} // namespace orrery
