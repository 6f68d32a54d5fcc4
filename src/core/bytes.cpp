#include <orrery/core/bytes.hpp>

namespace orrery {

void ByteWriter::varint(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) out_->push_back(static_cast<std::uint8_t>(value | 0x80));
    out_->push_back(static_cast<std::uint8_t>(value));
}

void ByteWriter::signedVarint(std::int64_t value) {
    varint((static_cast<std::uint64_t>(value) << 1) ^ static_cast<std::uint64_t>(value >> 63));
}

void ByteWriter::raw(ByteSpan bytes) {
    out_->insert(out_->end(), bytes.begin(), bytes.end());
}

void ByteWriter::block(ByteSpan bytes) {
    varint(bytes.size());
    raw(bytes);
}

std::uint64_t ByteReader::varint(std::uint64_t limit) {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const auto byte = fixed<std::uint8_t>();
        value |= std::uint64_t{byte & 0x7fu} << shift;
        if (byte >= 0x80) continue;

        const bool padded = byte == 0 && shift > 0;
        const bool overflows = shift == 63 && byte > 1;
        if (padded || overflows || value > limit) break;
        return value;
    }
    stop(Fault::badNumber);
    return 0;
}

std::int64_t ByteReader::signedVarint() {
    const std::uint64_t folded = varint();
    return static_cast<std::int64_t>((folded >> 1) ^ (0 - (folded & 1)));
}

ByteSpan ByteReader::raw(std::uint64_t size) {
    if (size > rest_.size()) {
        stop(Fault::cutShort);
        return {};
    }
    const ByteSpan bytes = rest_.first(static_cast<std::size_t>(size));
    rest_ = rest_.subspan(bytes.size());
    return bytes;
}

void ByteReader::stop(Fault fault) {
    if (ok()) fault_ = fault;
    rest_ = {};
}

} // namespace orrery
