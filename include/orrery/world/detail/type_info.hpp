/// What storage needs to know about a type that it cannot name. The address of a `TypeInfo` is the type's identity,
/// so there is no registry, and nothing depends on link order.
#pragma once

#include <orrery/core/detail/show.hpp>
#include <orrery/core/transform.hpp>

#include <cstddef>
#include <cstring>
#include <memory>
#include <type_traits>

namespace orrery::detail {

/// Storage is aligned to a cache line.
inline constexpr std::size_t storageAlignment = 64;

struct TypeInfo {
    std::size_t size = 0;
    std::size_t alignment = 0;
    bool triviallyDestructible = false;

    /// Makes the `toCount` values at `to` a copy of the `fromCount` at `from`, reusing what those own.
    void (*assign)(void* to, std::size_t toCount, const void* from, std::size_t fromCount) = nullptr;

    /// Moves one value to raw memory, and leaves raw memory behind.
    void (*relocate)(void* to, void* from) = nullptr;

    void (*destroy)(void* values, std::size_t count) = nullptr;

    /// Null for a type that is not hashed.
    void (*hash)(Hasher& hasher, const void* values, std::size_t count) = nullptr;

    /// For the inspector. `show` is null where `hash` is, and both are where there is no inspector.
    const char* (*signature)() = nullptr;
    void (*show)(Shower& shower, const void* value) = nullptr;
};

template <class T, bool Hashed> constexpr TypeInfo describeType() {
    static_assert(std::is_copy_constructible_v<T> && std::is_copy_assignable_v<T>,
                  "Components and events must be copyable, because a simulation is.");
    static_assert(alignof(T) <= storageAlignment, "A component or event may be aligned to 64 bytes at most.");

    TypeInfo info{sizeof(T), alignof(T), std::is_trivially_destructible_v<T>};
    info.assign = [](void* to, std::size_t toCount, const void* from, std::size_t fromCount) {
        if constexpr (std::is_trivially_copyable_v<T>) {
            if (fromCount > 0) std::memcpy(to, from, fromCount * sizeof(T));
        } else {
            T* target = static_cast<T*>(to);
            const T* source = static_cast<const T*>(from);
            std::size_t i = 0;
            for (; i < toCount && i < fromCount; ++i) target[i] = source[i];
            for (; i < fromCount; ++i) std::construct_at(target + i, source[i]);
            for (; i < toCount; ++i) std::destroy_at(target + i);
        }
    };
    info.relocate = [](void* to, void* from) {
        std::construct_at(static_cast<T*>(to), std::move(*static_cast<T*>(from)));
        std::destroy_at(static_cast<T*>(from));
    };
    info.destroy = [](void* values, std::size_t count) { std::destroy_n(static_cast<T*>(values), count); };
    if constexpr (Hashed) {
        info.hash = [](Hasher& hasher, const void* values, std::size_t count) {
            for (std::size_t i = 0; i < count; ++i) hasher.add(static_cast<const T*>(values)[i]);
        };
    }
    if constexpr (inspectable) info.signature = signatureOf<T>;
    if constexpr (inspectable && Hashed)
        info.show = [](Shower& shower, const void* value) { shower.add(*static_cast<const T*>(value)); };
    return info;
}

// Not const, or a linker could fold two types with the same description into one.
template <class T> inline constinit TypeInfo componentInfo = describeType<T, !ForShow<T>>();
template <class T> inline constinit TypeInfo eventInfo = describeType<T, false>();

// Every file of a game uses this one, so it is compiled once, in the engine.
extern constinit TypeInfo transformInfo;

template <class T> inline constexpr const TypeInfo* plainComponentType = &componentInfo<T>;
template <> inline constexpr const TypeInfo* plainComponentType<Transform> = &transformInfo;
template <class T> inline constexpr const TypeInfo* componentType = plainComponentType<std::remove_cvref_t<T>>;

struct FreeStorage {
    void operator()(std::byte* bytes) const;
};

/// Raw, aligned memory.
using Storage = std::unique_ptr<std::byte, FreeStorage>;

Storage allocateStorage(std::size_t size);

} // namespace orrery::detail
