#include <orrery/world/detail/value_list.hpp>

#include <utility>

namespace orrery::detail {

ValueList& ValueList::operator=(const ValueList& other) {
    if (this == &other) return *this;
    clear();
    reserve(other.entries_.capacity(), other.capacityBytes_);
    for (std::size_t i = 0; i < other.size(); ++i) {
        if (const TypeInfo* type = other.type(i)) type->assign(append(type), 0, other.value(i), 1);
    }
    return *this;
}

ValueList& ValueList::operator=(ValueList&& other) noexcept {
    swap(other);
    return *this;
}

void ValueList::swap(ValueList& other) noexcept {
    std::swap(entries_, other.entries_);
    std::swap(bytes_, other.bytes_);
    std::swap(usedBytes_, other.usedBytes_);
    std::swap(capacityBytes_, other.capacityBytes_);
}

void ValueList::reserve(std::size_t values, std::size_t bytes) {
    entries_.reserve(values);
    if (bytes <= capacityBytes_) return;
    Storage larger = allocateStorage(bytes);
    for (const Entry& entry : entries_) {
        if (entry.type != nullptr) entry.type->relocate(larger.get() + entry.offset, bytes_.get() + entry.offset);
    }
    bytes_ = std::move(larger);
    capacityBytes_ = bytes;
}

void* ValueList::append(const TypeInfo* type) {
    const std::size_t offset = (usedBytes_ + type->alignment - 1) / type->alignment * type->alignment;
    usedBytes_ = offset + type->size;
    if (usedBytes_ > capacityBytes_) reserve(0, usedBytes_ * 2);
    entries_.push_back({type, offset});
    return bytes_.get() + offset;
}

void ValueList::take(std::size_t index, void* to) {
    Entry& entry = entries_[index];
    std::exchange(entry.type, nullptr)->relocate(to, bytes_.get() + entry.offset);
}

void ValueList::clear() {
    for (const Entry& entry : entries_) {
        if (entry.type != nullptr) entry.type->destroy(bytes_.get() + entry.offset, 1);
    }
    entries_.clear();
    usedBytes_ = 0;
}

} // namespace orrery::detail
