#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace orrery::collision {

/// A list whose spare room can be written, for loops that store first and decide afterwards whether to keep. It grows
/// to twice what is asked, since counts differ from step to step. Copies leave the spare room out, so a buffer that is
/// used only as scratch memory costs a snapshot nothing.
template <class T> class Buffer {
public:
    Buffer() = default;
    Buffer(const Buffer& other) { *this = other; }
    Buffer(Buffer&&) noexcept = default;
    Buffer& operator=(Buffer&&) noexcept = default;
    ~Buffer() = default;

    Buffer& operator=(const Buffer& other) {
        if (this == &other) return *this;
        std::copy_n(other.storage_.data(), other.size_, room(other.size_));
        size_ = other.size_;
        return *this;
    }

    /// The start of the list, with room for at least `count`. What it held is kept.
    T* room(std::size_t count) {
        if (count > storage_.size()) storage_.resize(2 * count + 64);
        return storage_.data();
    }

    void push(const T& value) {
        room(size_ + 1)[size_] = value;
        ++size_;
    }

    std::size_t size() const { return size_; }

    /// Within the room that has been asked for.
    void setSize(std::size_t size) { size_ = size; }
    void clear() { size_ = 0; }

    std::span<T> items() { return {storage_.data(), size_}; }
    std::span<const T> items() const { return {storage_.data(), size_}; }

private:
    std::vector<T> storage_;
    std::size_t size_ = 0;
};

} // namespace orrery::collision
