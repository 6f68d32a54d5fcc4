#pragma once

#include <orrery/core/transform.hpp>
#include <orrery/world/detail/type_info.hpp>
#include <orrery/world/entity.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace orrery::detail {

/// A hidden column beside every `Transform`: where the entity was when the tick began.
struct EarlierTransform {
    Transform value;
    static constexpr bool forShow = true;
};

/// The entities that have one set of component types, a row each, with no gaps.
///
/// Rows live in chunks, each of which holds an array for every column. A chunk never moves, so appending a row leaves
/// references good. Chunks are kept when they empty, so a table that has been this large before allocates nothing.
///
/// History is copy-on-write: the first time in a tick that a chunk's transforms are handed out for writing, they are
/// copied to its `EarlierTransform` column and the chunk is stamped. What stands still costs nothing.
class Table {
public:
    static constexpr std::uint32_t chunkRows = 512;

    struct Column {
        const TypeInfo* type;
        std::size_t offset; ///< of its array in a chunk; the entities' own array is at 0
        bool operator==(const Column&) const = default;
    };

    Table() = default;
    Table(const Table&) = delete;
    Table(Table&& other) noexcept = default;
    Table& operator=(const Table& other);
    Table& operator=(Table&&) = delete;
    ~Table() { clear(); }

    /// Empties the table and gives it these columns.
    void reset(std::span<const TypeInfo* const> types);
    void clear();

    std::span<const Column> columns() const { return columns_; }

    const Column* find(const TypeInfo* type) const {
        for (const Column& column : columns_) {
            if (column.type == type) return &column;
        }
        return nullptr;
    }

    std::uint32_t size() const { return size_; }

    /// The rows that queries visit: all but those appended since the last `settle`.
    std::uint32_t settledSize() const { return settledSize_; }
    void settle() { settledSize_ = size_; }

    std::byte* cell(const Column& column, std::uint32_t row) const {
        return chunkOf(row).bytes.get() + column.offset + row % chunkRows * column.type->size;
    }

    /// The value of a row's column, or null where the table has no such column.
    template <class T> T* find(std::uint32_t row) const {
        const Column* column = find(componentType<T>);
        return column != nullptr ? reinterpret_cast<T*>(cell(*column, row)) : nullptr;
    }

    Entity& entity(std::uint32_t row) const {
        return reinterpret_cast<Entity*>(chunkOf(row).bytes.get())[row % chunkRows];
    }

    /// Adds a row whose cells are raw memory, for the caller to construct.
    std::uint32_t append(Entity entity);

    /// Fills a row whose cells are raw memory with the last row. Returns the entity that moved, if one did.
    Entity closeGap(std::uint32_t row, std::uint32_t tick);

    /// Call before a row's transform is written, or the row is moved.
    void beforeMove(std::uint32_t row, std::uint32_t tick) {
        if (chunkOf(row).movedTick != tick) keepHistory(row / chunkRows, tick);
    }

    /// The transform that a row had when `tick`, the current one, began. The table has transforms.
    const Transform* earlierTransform(std::uint32_t row, std::uint32_t tick) const {
        return chunkOf(row).movedTick == tick ? &find<EarlierTransform>(row)->value : find<Transform>(row);
    }

    /// How many of the first `rows` rows are in the chunk that starts at `firstRow`.
    static std::uint32_t rowsInChunk(std::uint32_t firstRow, std::uint32_t rows) {
        if (rows <= firstRow) return 0;
        return rows - firstRow < chunkRows ? rows - firstRow : chunkRows;
    }

private:
    struct Chunk {
        Storage bytes;
        std::uint32_t movedTick = 0;
    };

    const Chunk& chunkOf(std::uint32_t row) const { return chunks_[row / chunkRows]; }
    void keepHistory(std::uint32_t chunk, std::uint32_t tick);
    void fitChunksToColumns();

    std::vector<Column> columns_;
    std::vector<Chunk> chunks_;
    std::size_t chunkBytes_ = 0;
    std::uint32_t size_ = 0;
    std::uint32_t settledSize_ = 0;
};

} // namespace orrery::detail
