#pragma once

#include <orrery/world/detail/type_info.hpp>

#include <vector>

namespace orrery::detail {

/// Values of any types, in the order that they came. It keeps its memory when it is cleared or assigned to.
class ValueList {
public:
    ValueList() = default;
    ValueList(const ValueList& other) { *this = other; }
    ValueList(ValueList&& other) noexcept { swap(other); }
    ValueList& operator=(const ValueList& other);
    ValueList& operator=(ValueList&& other) noexcept;
    ~ValueList() { clear(); }

    void reserve(std::size_t values, std::size_t bytes);

    /// Returns raw memory, in which the caller constructs the value.
    void* append(const TypeInfo* type);

    /// Moves a value out to raw memory, and leaves a gap.
    void take(std::size_t index, void* to);

    void clear();

    std::size_t size() const { return entries_.size(); }
    const TypeInfo* type(std::size_t index) const { return entries_[index].type; }
    const void* value(std::size_t index) const { return bytes_.get() + entries_[index].offset; }

private:
    struct Entry {
        const TypeInfo* type; ///< null for a gap
        std::size_t offset;
    };

    void swap(ValueList& other) noexcept;

    std::vector<Entry> entries_;
    Storage bytes_;
    std::size_t usedBytes_ = 0;
    std::size_t capacityBytes_ = 0;
};

} // namespace orrery::detail
