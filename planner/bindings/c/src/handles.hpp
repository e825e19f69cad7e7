#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <utility>

#include "ploy/c/context.h"
#include "ploy/core/detail/handle_table.hpp"

namespace ploy::capi {

enum class Kind {
    name = 1,
    file,
    blueprint,
    agent,
    scheduler,
    explanation,
    recorder,
    flock,
    crowd_solver,
    chain,
    tail,
    things
};

/// The C type's name without `ploy_`. Empty for a number that is no Kind.
constexpr const char* name_of(Kind kind) {
    constexpr std::array names{"",         "name",  "file",         "blueprint", "agent", "scheduler", "explanation",
                               "recorder", "flock", "crowd_solver", "chain",     "tail",  "things"};
    return kind <= Kind::things ? names[static_cast<std::size_t>(kind)] : "";
}

/// What the API's functions call such a handle.
constexpr const char* usual_argument(Kind kind) { return kind == Kind::crowd_solver ? "solver" : name_of(kind); }

/// What a handle names. Each has a `static constexpr Kind kind`.
struct Object {
    Object() = default;
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    virtual ~Object() = default;

    /// Called just before it is freed, when no call is using it.
    virtual void take_leave(ploy_context& /*context*/) {}

    std::uint64_t id = 0;
    /// Its handle is stale, and it waits for the outermost call to end.
    bool destroyed = false;
    /// It is in the list of those that wait. `destroyed` cannot say so, since a last `stop` callback clears it.
    bool listed = false;
    /// Links that list, so that destroying never allocates.
    Object* next_destroyed = nullptr;
};

/// An object that is only a value.
template <Kind K, class T>
struct Record : Object {
    static constexpr Kind kind = K;
    explicit Record(T made) : value(std::move(made)) {}

    T value;
};

/// An id holds, from the top: 16 bits that tell contexts apart, 4 of kind, 20 of generation and 24 of index.
class Handles {
public:
    explicit Handles(const void* owner);

    /// For ids that are not of objects, and so have no generation.
    [[nodiscard]] std::uint64_t plain_id(Kind kind, std::size_t index) const;
    /// Refuses an id that is null, of another kind or of another context.
    [[nodiscard]] std::uint32_t checked_index(std::uint64_t id, Kind kind, const char* argument) const;
    [[nodiscard]] static std::uint32_t index_of(std::uint64_t id) {
        return static_cast<std::uint32_t>(id & last_index);
    }

    Object& add(Kind kind, std::unique_ptr<Object> object);
    /// Refuses any id but that of a live object of this kind.
    [[nodiscard]] Object& get(std::uint64_t id, Kind kind, const char* argument) const;
    /// Null if the id, which was once right, is stale.
    [[nodiscard]] Object* find(std::uint64_t id) const;
    /// Makes the handle stale, and keeps the object, which a callback's caller may be using, for `collect`.
    void destroy(Object& object);
    /// Hands over one destroyed object, of which there must be some, and frees its index.
    [[nodiscard]] std::unique_ptr<Object> collect();
    [[nodiscard]] bool has_destroyed() const { return destroyed_ != nullptr; }

    [[nodiscard]] std::size_t size() const { return table_.size(); }
    /// Live or destroyed; null for a free index.
    [[nodiscard]] Object* at(std::size_t index) const { return table_[index].get(); }
    /// Null unless a live object of this kind is there.
    [[nodiscard]] Object* live_at(std::size_t index, Kind kind) const;

private:
    static constexpr std::uint32_t last_index = (1U << 24U) - 1;
    static constexpr std::uint32_t last_generation = (1U << 20U) - 1;

    struct Key {
        std::uint32_t index;
        std::uint32_t generation;
    };

    std::uint64_t tag_;
    HandleTable<Key, std::unique_ptr<Object>, last_generation> table_;
    Object* destroyed_ = nullptr;
};

}  // namespace ploy::capi
