#include <orrery/core/detail/show.hpp>

namespace orrery::detail {

void Shower::word(const TextPiece& piece) {
    if (text_.size() >= maxBytes) return;
    if (!text_.empty() && text_.back() != '{') text_ += ", ";
    text_ += printable(piece.view().substr(0, maxBytes));
    if (text_.size() >= maxBytes) text_ += "...";
}

bool Shower::open() {
    word("{");
    return text_.size() < maxBytes;
}

void Shower::close() {
    if (text_.size() < maxBytes) text_ += '}';
}

} // namespace orrery::detail
