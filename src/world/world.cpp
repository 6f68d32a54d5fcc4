#include <orrery/world/world.hpp>

#include <algorithm>
#include <atomic>
#include <functional>

namespace orrery {
namespace {

using detail::componentType;
using detail::EarlierTransform;
using detail::Table;

template <class Range, class Value> bool contains(const Range& range, const Value& value) {
    return std::find(range.begin(), range.end(), value) != range.end();
}

std::uint64_t newTimeline() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

} // namespace

// Room for a busy tick, so that the first thing to be destroyed in a game does not allocate.
World::World() : timeline_(newTimeline()) {
    deadRows_.reserve(64);
    changes_.reserve(64);
    stagedValues_.reserve(64, 2048);
    scratchTypes_.reserve(32);
}

World::World(const World& other) : World() {
    *this = other;
}

World& World::operator=(const World& other) {
    if (this == &other) return *this;
    ORRERY_ASSERT(queryDepth_ == 0, "A world cannot be assigned to during one of its queries");
    ORRERY_ASSERT(!other.unsettled_, "A world cannot be copied inside a query that has changed it");

    slots_ = other.slots_;
    firstFreeSlot_ = other.firstFreeSlot_;
    size_ = other.size_;
    links_ = other.links_;
    types_ = other.types_;
    tick_ = other.tick_;
    timeline_ = newTimeline();
    events_ = other.events_;
    lastSpawnTable_ = none;

    tableCount_ = other.tableCount_;
    if (tables_.size() < tableCount_) tables_.resize(tableCount_);
    for (std::size_t t = 0; t < tableCount_; ++t) tables_[t] = other.tables_[t];
    for (std::size_t t = tableCount_; t < tables_.size(); ++t) tables_[t].clear();
    return *this;
}

void World::beginTick() {
    ORRERY_ASSERT(queryDepth_ == 0, "A tick cannot begin during a query");
    ++tick_;
    events_.clear();
}

void World::assertNotShared() const {
    ORRERY_ASSERT(!shared_, "The function of World::eachInParallel cannot change the world or start a query");
}

void World::beginQuery() {
    assertNotShared();
    ++queryDepth_;
}

void World::endQuery() {
    if (--queryDepth_ == 0 && unsettled_) settle();
}

/// A task is some chunks in a row, so that a thread can fetch ahead, and two seldom stamp the same cache line.
void World::shareChunks(std::uint32_t rows, FunctionRef<void(std::uint32_t firstRow)> visit) {
    constexpr std::uint32_t taskRows = 16 * Table::chunkRows;
    const auto visitTask = [&](std::size_t task, std::size_t) {
        const auto begin = static_cast<std::uint32_t>(task) * taskRows;
        for (std::uint32_t first = begin; first < std::min(begin + taskRows, rows); first += Table::chunkRows)
            visit(first);
    };
    Workers alone{1};
    shared_ = true;
    (workers_ != nullptr && rows >= fewestToShare ? *workers_ : alone).run((rows + taskRows - 1) / taskRows, visitTask);
    shared_ = false;
}

Entity World::createEntity(Types types) {
    assertNotShared();
    const auto* identity = static_cast<const void*>(types.data());
    if (lastSpawnTable_ == none || lastSpawnTypes_ != identity) {
        scratchTypes_.assign(types.begin(), types.end());
        lastSpawnTable_ = tableForScratchTypes();
        lastSpawnTypes_ = identity;
    }

    if (firstFreeSlot_ == none) {
        firstFreeSlot_ = static_cast<std::uint32_t>(slots_.size());
        slots_.emplace_back();
    }
    Slot& slot = slots_[firstFreeSlot_];
    const Entity entity{firstFreeSlot_, slot.generation};
    firstFreeSlot_ = slot.row;

    Table& table = tables_[lastSpawnTable_];
    slot.table = lastSpawnTable_;
    slot.row = table.append(entity, tick_);
    ++size_;
    if (queryDepth_ > 0) {
        unsettled_ = true;
    } else {
        table.settle();
    }
    return entity;
}

/// Finds or makes the table for the types in `scratchTypes_`.
std::uint32_t World::tableForScratchTypes() {
    std::erase(scratchTypes_, componentType<EarlierTransform>);
    if (contains(scratchTypes_, componentType<Transform>)) scratchTypes_.push_back(componentType<EarlierTransform>);

    for (std::uint32_t t = 0; t < tableCount_; ++t) {
        const auto columns = tables_[t].columns();
        const auto wanted = [&](const Table::Column& column) { return contains(scratchTypes_, column.type); };
        if (columns.size() == scratchTypes_.size() && std::all_of(columns.begin(), columns.end(), wanted)) return t;
    }

    for (const TypeInfo* type : scratchTypes_) {
        if (!contains(types_, type)) types_.push_back(type);
    }
    auto unsorted = scratchTypes_.begin();
    for (const TypeInfo* type : types_) {
        const auto found = std::find(unsorted, scratchTypes_.end(), type);
        if (found != scratchTypes_.end()) std::iter_swap(unsorted++, found);
    }
    if (tableCount_ == tables_.size()) tables_.emplace_back();
    tables_[tableCount_].reset(scratchTypes_);
    return tableCount_++;
}

void World::destroy(Entity entity) {
    assertNotShared();
    if (!alive(entity)) return;
    if (entity.index < links_.size()) {
        while (const Entity child = links_[entity.index].firstChild) destroy(child);
        unlink(entity);
    }

    const Slot slot = slots_[entity.index];
    const std::uint32_t nextGeneration = slot.generation == UINT32_MAX ? 1 : slot.generation + 1;
    slots_[entity.index] = {nextGeneration, none, firstFreeSlot_};
    firstFreeSlot_ = entity.index;
    --size_;

    if (queryDepth_ > 0) {
        tables_[slot.table].entity(slot.row) = {};
        deadRows_.emplace_back(slot.table, slot.row);
        unsettled_ = true;
    } else {
        eraseRow(slot.table, slot.row);
    }
}

void World::eraseRow(std::uint32_t table, std::uint32_t row) {
    tables_[table].destroyCells(row);
    closeGap(table, row);
}

void World::closeGap(std::uint32_t table, std::uint32_t row) {
    if (const Entity moved = tables_[table].closeGap(row, tick_)) slots_[moved.index].row = row;
}

void World::change(Change change) {
    assertNotShared();
    if (queryDepth_ > 0) {
        changes_.push_back(change);
        unsettled_ = true;
    } else {
        apply(change);
        stagedValues_.clear();
    }
}

void World::apply(const Change& change) {
    if (!alive(change.entity)) return;
    const Slot& slot = slots_[change.entity.index];
    const bool adding = change.value != none;
    const bool had = tables_[slot.table].find(change.type) != nullptr;

    if (adding != had) {
        scratchTypes_.clear();
        for (const Table::Column& column : tables_[slot.table].columns()) {
            if (column.type != change.type) scratchTypes_.push_back(column.type);
        }
        if (adding) scratchTypes_.push_back(change.type);
        moveToTable(change.entity, tableForScratchTypes());
    }
    if (!adding) return;

    Table& table = tables_[slot.table];
    const bool isTransform = change.type == componentType<Transform>;
    void* cell = table.cell(*table.find(change.type), slot.row);
    if (isTransform) table.beforeMove(slot.row, tick_);
    table.beforeChange(slot.row, tick_);
    if (had) change.type->destroy(cell, 1);
    stagedValues_.take(change.value, cell);
    if (isTransform && !had) {
        std::construct_at(table.find<EarlierTransform>(slot.row))->value = *table.find<Transform>(slot.row);
    }
}

/// Cells of the new table that the old one lacks are left as raw memory.
void World::moveToTable(Entity entity, std::uint32_t table) {
    const Slot old = slots_[entity.index];
    Table& from = tables_[old.table];
    Table& to = tables_[table];
    const std::uint32_t row = to.append(entity, tick_);
    to.settle();
    from.beforeMove(old.row, tick_);
    to.beforeMove(row, tick_);

    for (const Table::Column& column : from.columns()) {
        if (const Table::Column* target = to.find(column.type)) {
            column.type->relocate(to.cell(*target, row), from.cell(column, old.row));
        } else {
            column.type->destroy(from.cell(column, old.row), 1);
        }
    }
    slots_[entity.index] = {old.generation, table, row};
    closeGap(old.table, old.row);
}

void World::settle() {
    unsettled_ = false;
    for (std::uint32_t t = 0; t < tableCount_; ++t) tables_[t].settle();

    // From the end, so that the row which fills a gap is never a dead one.
    std::sort(deadRows_.begin(), deadRows_.end(), std::greater{});
    for (const auto& [table, row] : deadRows_) eraseRow(table, row);
    deadRows_.clear();

    for (const Change& change : changes_) apply(change);
    changes_.clear();
    stagedValues_.clear();
}

void World::eachComponent(Entity entity, FunctionRef<void(const TypeInfo&, const void*)> function) const {
    if (!alive(entity)) return;
    const Slot& slot = slots_[entity.index];
    for (const detail::Table::Column& column : tables_[slot.table].columns()) {
        if (column.type != detail::componentType<detail::EarlierTransform>)
            function(*column.type, tables_[slot.table].cell(column, slot.row));
    }
}

void World::hash(Hasher& hasher) const {
    ORRERY_ASSERT(!unsettled_, "A world cannot be hashed inside a query that has changed it");

    // Free slots decide which handles come next.
    for (std::uint32_t index = firstFreeSlot_; index != none; index = slots_[index].row) {
        hasher.add(index, slots_[index].generation);
    }
    for (std::size_t index = 0; index < links_.size(); ++index) {
        if (links_[index].parent) hasher.add(index, links_[index].parent, links_[index].nextSibling);
    }

    for (std::uint32_t t = 0; t < tableCount_; ++t) {
        const Table& table = tables_[t];
        if (table.size() == 0) continue;
        hasher.add(table.size());
        for (std::uint32_t row = 0; row < table.size(); ++row) hasher.add(table.entity(row));

        std::uint32_t typeNumber = 0;
        for (const TypeInfo* type : types_) {
            if (type->hash == nullptr) continue;
            ++typeNumber;
            const Table::Column* column = table.find(type);
            if (column == nullptr) continue;
            hasher.add(typeNumber);
            for (std::uint32_t first = 0; first < table.size(); first += Table::chunkRows) {
                type->hash(hasher, table.cell(*column, first), Table::rowsInChunk(first, table.size()));
            }
        }
    }
}

} // namespace orrery
