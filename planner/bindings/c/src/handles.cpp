#include "handles.hpp"

#include <array>

#include "arguments.hpp"

namespace ploy::capi {
namespace {

constexpr unsigned generation_shift = 24;
constexpr unsigned kind_shift = 44;
constexpr unsigned tag_shift = 48;
constexpr std::uint32_t last_generation = (1U << 20U) - 1;

Kind kind_of(std::uint64_t id) { return static_cast<Kind>((id >> kind_shift) & 15U); }

std::string type_name(Kind kind) {
    constexpr std::array names{"name",     "file",  "blueprint",    "agent", "scheduler", "explanation",
                               "recorder", "flock", "crowd_solver", "chain", "tail"};
    const std::size_t index = static_cast<std::size_t>(kind) - 1;
    return index < names.size() ? std::string("ploy_") + names[index] : "number";
}

[[noreturn]] void refuse_foreign(const char* argument) {
    refuse_argument(PLOY_ERROR_WRONG_HANDLE, argument, "was not made by this context");
}

}  // namespace

// An address is all that tells two contexts apart without a global counter.
Handles::Handles(const void* owner)
    : tag_((std::uint64_t{reinterpret_cast<std::uintptr_t>(owner)} * 0x9E3779B97F4A7C15U) >> tag_shift) {}

std::uint64_t Handles::plain_id(Kind kind, std::size_t index) const {
    if (index > last_index) refuse(PLOY_ERROR_OUT_OF_MEMORY, "a context holds at most 16,777,216 objects, or names");
    return tag_ << tag_shift | static_cast<std::uint64_t>(kind) << kind_shift | index;
}

std::uint32_t Handles::checked_index(std::uint64_t id, Kind kind, const char* argument) const {
    if (id == 0) refuse_argument(PLOY_ERROR_NULL, argument, "is a null " + type_name(kind));
    if (id >> tag_shift != tag_) refuse_foreign(argument);
    if (kind_of(id) != kind) {
        refuse_argument(PLOY_ERROR_WRONG_HANDLE, argument,
                        "is a " + type_name(kind_of(id)) + ", not a " + type_name(kind));
    }
    return index_of(id);
}

Object& Handles::add(Kind kind, std::unique_ptr<Object> object) {
    const std::size_t index = free_ == none ? entries_.size() : free_;
    const std::uint64_t id = plain_id(kind, index);
    if (index == entries_.size()) entries_.emplace_back();
    Entry& entry = entries_[index];
    free_ = std::exchange(entry.next, none);
    object->id = id | std::uint64_t{entry.generation} << generation_shift;
    entry.object = std::move(object);
    return *entry.object;
}

Object& Handles::get(std::uint64_t id, Kind kind, const char* argument) const {
    if (checked_index(id, kind, argument) >= entries_.size()) refuse_foreign(argument);
    Object* object = find(id);
    if (!object) refuse_argument(PLOY_ERROR_STALE_HANDLE, argument, "has been destroyed");
    return *object;
}

Object* Handles::find(std::uint64_t id) const {
    Object* object = at(index_of(id));
    return object && object->id == id && !object->destroyed ? object : nullptr;
}

Object* Handles::live_at(std::size_t index, Kind kind) const {
    Object* object = at(index);
    return object && kind_of(object->id) == kind && !object->destroyed ? object : nullptr;
}

void Handles::destroy(Object& object) {
    object.destroyed = true;
    Entry& entry = entries_[index_of(object.id)];
    if (!std::exchange(entry.listed, true)) entry.next = std::exchange(destroyed_, index_of(object.id));
}

std::unique_ptr<Object> Handles::collect() {
    if (destroyed_ == none) return nullptr;
    const std::uint32_t index = destroyed_;
    Entry& entry = entries_[index];
    destroyed_ = entry.next;
    entry.listed = false;
    // An index whose generations have run out is never used again, so a stale handle stays stale.
    if (entry.generation++ < last_generation) entry.next = std::exchange(free_, index);
    return std::move(entry.object);
}

}  // namespace ploy::capi
