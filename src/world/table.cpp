#include <orrery/world/detail/table.hpp>

#include <algorithm>
#include <cstring>

namespace orrery::detail {

// Chunk::earlierTransforms and keepHistory treat the one array as the other.
static_assert(sizeof(EarlierTransform) == sizeof(Transform) && std::is_trivially_copyable_v<Transform>);

// Every array then starts on a cache line, whatever the size of its values.
static_assert(Table::chunkRows % storageAlignment == 0);

Table& Table::operator=(const Table& other) {
    if (this == &other) return *this;
    if (columns_ != other.columns_) {
        clear();
        columns_ = other.columns_;
    }
    fitToColumns();

    for (std::uint32_t first = 0; first < std::max(size_, other.size_); first += chunkRows) {
        const std::uint32_t had = rowsInChunk(first, size_);
        const std::uint32_t rows = rowsInChunk(first, other.size_);
        if (first / chunkRows == chunks_.size()) addSlab();
        for (const Column& column : columns_) {
            column.type->assign(cell(column, first), had, rows > 0 ? other.cell(column, first) : nullptr, rows);
        }
        if (rows == 0) continue;
        std::memcpy(&entity(first), &other.entity(first), rows * sizeof(Entity));
        chunks_[first / chunkRows].movedTick = other.movedTick(first);
        chunks_[first / chunkRows].changedTick = other.changedTick(first);
    }
    size_ = other.size_;
    settledSize_ = other.settledSize_;
    return *this;
}

void Table::reset(std::span<const TypeInfo* const> types) {
    clear();
    columns_.clear();
    std::size_t offset = sizeof(Entity) * chunkRows;
    for (const TypeInfo* type : types) {
        columns_.push_back({type, offset});
        offset += type->size * chunkRows;
    }
    fitToColumns();
}

/// Chunks that are too small are dropped. That can only be so after the columns have changed, with no rows left.
void Table::fitToColumns() {
    trivial_ = std::all_of(columns_.begin(), columns_.end(),
                           [](const Column& column) { return column.type->triviallyDestructible; });
    transformOffset_ = offsetOf(componentType<Transform>);
    earlierOffset_ = offsetOf(componentType<EarlierTransform>);
    const std::size_t needed =
        columns_.empty() ? sizeof(Entity) * chunkRows : columns_.back().offset + columns_.back().type->size * chunkRows;
    if (needed <= chunkBytes_) return;
    chunks_.clear();
    slabs_.clear();
    chunkBytes_ = needed;
}

void Table::addSlab() {
    const std::size_t count = std::clamp<std::size_t>(chunks_.size(), 1, maxSlabChunks);
    const Chunk chunk{slabs_.emplace_back(allocateStorage(count * chunkBytes_)).get(),
                      static_cast<std::uint32_t>(count)};
    for (std::size_t i = 0; i < count; ++i) chunks_.push_back(chunk);
}

void Table::clear() {
    for (const Column& column : columns_) {
        for (std::uint32_t first = 0; first < size_; first += chunkRows) {
            column.type->destroy(cell(column, first), rowsInChunk(first, size_));
        }
    }
    size_ = 0;
    settledSize_ = 0;
}

std::uint32_t Table::append(Entity entity, std::uint32_t tick) {
    if (size_ / chunkRows == chunks_.size()) addSlab();
    if (size_ % chunkRows == 0) chunks_[size_ / chunkRows].movedTick = 0; // a stamp from before a rewind
    beforeChange(size_, tick);
    std::construct_at(&this->entity(size_), entity);
    return size_++;
}

Entity Table::closeGap(std::uint32_t row, std::uint32_t tick) {
    const std::uint32_t last = size_ - 1;
    beforeChange(row, tick);
    beforeChange(last, tick);
    Entity moved{};
    if (row != last) {
        // The row takes its history along, so that must be up to date on both sides.
        if (transformOffset_ != 0) {
            beforeMove(row, tick);
            beforeMove(last, tick);
        }
        const Chunk to = chunkOf(row);
        const Chunk from = chunkOf(last);
        for (const auto& [type, offset] : columns_)
            type->relocate(to.cell(offset, type->size, row), from.cell(offset, type->size, last));
        moved = entity(last);
        entity(row) = moved;
    }
    size_ = last;
    settledSize_ = last;
    return moved;
}

void Table::keepHistory(std::uint32_t chunk, std::uint32_t tick) {
    chunks_[chunk].movedTick = tick;
    const std::uint32_t first = chunk * chunkRows;
    if (const Transform* transforms = find<Transform>(first)) {
        void* history = find<EarlierTransform>(first);
        std::memcpy(history, transforms, rowsInChunk(first, size_) * sizeof(Transform));
    }
}

} // namespace orrery::detail
