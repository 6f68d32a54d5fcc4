/// Streams of little-endian fields, which is what every binary file of the engine is made of.
#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace orrery {

using Bytes = std::vector<std::uint8_t>;
using ByteSpan = std::span<const std::uint8_t>;

inline ByteSpan asBytes(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

inline std::string_view asText(ByteSpan bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Appends to a buffer, which must outlive it.
class ByteWriter {
public:
    explicit ByteWriter(Bytes& out) : out_(&out) {}

    template <std::unsigned_integral T> void fixed(T value) {
        for (std::size_t i = 0; i < sizeof(T); ++i) out_->push_back(static_cast<std::uint8_t>(value >> (8 * i)));
    }

    /// Seven bits a byte, lowest first (LEB128).
    void varint(std::uint64_t value);

    /// 0, -1, 1, -2, ... as the varints 0, 1, 2, 3, ...
    void signedVarint(std::int64_t value);

    void raw(ByteSpan bytes);

    /// The size as a varint, then the bytes.
    void block(ByteSpan bytes);

private:
    Bytes* out_;
};

/// Reads what `ByteWriter` wrote. After a fault every read gives zero or nothing, so a caller reads a group of fields
/// and then asks once whether they were there.
class ByteReader {
public:
    enum class Fault { none, cutShort, badNumber };

    explicit ByteReader(ByteSpan bytes) : rest_(bytes) {}

    template <std::unsigned_integral T> T fixed() {
        std::uint64_t value = 0;
        const ByteSpan bytes = raw(sizeof(T));
        for (std::size_t i = 0; i < bytes.size(); ++i) value |= std::uint64_t{bytes[i]} << (8 * i);
        return static_cast<T>(value);
    }

    /// A number above `limit`, or one written longer than it need be, is a fault: a value has one encoding.
    std::uint64_t varint(std::uint64_t limit = UINT64_MAX);
    std::int64_t signedVarint();
    ByteSpan raw(std::uint64_t size);
    ByteSpan block() { return raw(varint()); }

    std::size_t remaining() const { return rest_.size(); }
    Fault fault() const { return fault_; }
    bool ok() const { return fault_ == Fault::none; }

private:
    void stop(Fault fault);

    ByteSpan rest_;
    Fault fault_ = Fault::none;
};

} // namespace orrery
