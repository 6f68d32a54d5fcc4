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
/// Chunks are allocated in slabs, each as large as all before it up to a limit, in which a column's arrays lie end to
/// end. Processors read such long runs about twice as fast as they read a chunk's worth here and there.
///
/// History is copy-on-write: the first time in a tick that a chunk's transforms are handed out for writing, they are
/// copied to its `EarlierTransform` column and the chunk is stamped. What stands still costs nothing.
/// A second stamp marks the last tick in which its rows came or went, or its renderables were handed out.
class Table {
public:
    static constexpr std::uint32_t chunkRows = 512;

    struct Column {
        const TypeInfo* type;
        std::size_t offset; ///< of its array in a slab of one chunk; the entities' own array is at 0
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
        return chunkOf(row).cell(column.offset, column.type->size, row);
    }

    /// The value of a row's column, or null where the table has no such column.
    template <class T> T* find(std::uint32_t row) const {
        const std::size_t offset = offsetOf<T>();
        return offset != 0 ? reinterpret_cast<T*>(chunkOf(row).cell(offset, sizeof(T), row)) : nullptr;
    }

    Entity& entity(std::uint32_t row) const {
        return *reinterpret_cast<Entity*>(chunkOf(row).cell(0, sizeof(Entity), row));
    }

    /// Adds a row whose cells are raw memory, for the caller to construct.
    std::uint32_t append(Entity entity, std::uint32_t tick);

    /// Fills a row whose cells are raw memory with the last row. Returns the entity that moved, if one did.
    Entity closeGap(std::uint32_t row, std::uint32_t tick);

    /// Makes a row's cells raw memory.
    void destroyCells(std::uint32_t row) const {
        if (trivial_) return;
        for (const Column& column : columns_) column.type->destroy(cell(column, row), 1);
    }

    /// Call before a row's transform is written, or the row is moved.
    void beforeMove(std::uint32_t row, std::uint32_t tick) {
        if (chunkOf(row).movedTick != tick) keepHistory(row / chunkRows, tick);
    }

    /// Call before a row's renderable is written.
    void beforeChange(std::uint32_t row, std::uint32_t tick) { chunks_[row / chunkRows].changedTick = tick; }

    std::uint32_t movedTick(std::uint32_t row) const { return chunkOf(row).movedTick; }
    std::uint32_t changedTick(std::uint32_t row) const { return chunkOf(row).changedTick; }

    /// The transform that a row had when `tick`, the current one, began. The table has transforms.
    const Transform* earlierTransform(std::uint32_t row, std::uint32_t tick) const {
        return chunkOf(row).movedTick == tick ? &at<EarlierTransform>(row)->value : at<Transform>(row);
    }

    /// The memory that `beforeMove` copies from and to.
    struct History {
        const Transform* transforms;
        const EarlierTransform* earlier;
    };

    /// Of the chunk after the one that starts at `firstRow`, or of that one where it is the last.
    History historyAfter(std::uint32_t firstRow) const {
        const std::uint32_t next = firstRow + chunkRows < size_ ? firstRow + chunkRows : firstRow;
        return {at<Transform>(next), at<EarlierTransform>(next)};
    }

    /// How many of the first `rows` rows are in the chunk that starts at `firstRow`.
    static std::uint32_t rowsInChunk(std::uint32_t firstRow, std::uint32_t rows) {
        if (rows <= firstRow) return 0;
        return rows - firstRow < chunkRows ? rows - firstRow : chunkRows;
    }

private:
    static constexpr std::size_t maxSlabChunks = 32;

    struct Chunk {
        std::byte* slab;
        std::uint32_t slabChunks; ///< a power of two, which the number of the slab's first chunk is a multiple of
        std::uint32_t movedTick = 0;
        std::uint32_t changedTick = 0;

        std::byte* cell(std::size_t offset, std::size_t size, std::uint32_t row) const {
            return slab + offset * slabChunks + (row & (slabChunks * chunkRows - 1)) * size;
        }
    };

    const Chunk& chunkOf(std::uint32_t row) const { return chunks_[row / chunkRows]; }

    /// As `find`, for a column that the table is known to have.
    template <class T> T* at(std::uint32_t row) const {
        return reinterpret_cast<T*>(chunkOf(row).cell(offsetOf<T>(), sizeof(T), row));
    }

    /// 0 where there is no such column.
    template <class T> std::size_t offsetOf() const {
        if constexpr (std::is_same_v<T, Transform>) return transformOffset_;
        if constexpr (std::is_same_v<T, EarlierTransform>) return earlierOffset_;
        return offsetOf(componentType<T>);
    }

    std::size_t offsetOf(const TypeInfo* type) const {
        const Column* column = find(type);
        return column != nullptr ? column->offset : 0;
    }

    void keepHistory(std::uint32_t chunk, std::uint32_t tick);
    void fitToColumns();
    void addSlab();

    std::vector<Column> columns_;
    std::vector<Chunk> chunks_;
    std::vector<Storage> slabs_;
    std::size_t chunkBytes_ = 0;
    std::size_t transformOffset_ = 0; ///< the two columns that are most often looked for
    std::size_t earlierOffset_ = 0;
    bool trivial_ = true; ///< no column has a destructor
    std::uint32_t size_ = 0;
    std::uint32_t settledSize_ = 0;
};

} // namespace orrery::detail
