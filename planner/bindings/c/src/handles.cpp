#include "handles.hpp"

#include <utility>

#include "arguments.hpp"

namespace ploy::capi {
namespace {

constexpr unsigned generation_shift = 24;
constexpr unsigned kind_shift = 44;
constexpr unsigned tag_shift = 48;

Kind kind_of(std::uint64_t id) { return static_cast<Kind>((id >> kind_shift) & 15U); }

std::string type_name(Kind kind) { return *name_of(kind) ? std::string("ploy_") + name_of(kind) : "number"; }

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
    Object& added = *object;
    added.id = plain_id(kind, table_.next_index());
    added.id |= std::uint64_t{table_.add(std::move(object)).generation} << generation_shift;
    return added;
}

Object& Handles::get(std::uint64_t id, Kind kind, const char* argument) const {
    if (checked_index(id, kind, argument) >= table_.size()) refuse_foreign(argument);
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
    if (!std::exchange(object.listed, true)) object.next_destroyed = std::exchange(destroyed_, &object);
}

std::unique_ptr<Object> Handles::collect() {
    return table_.remove(index_of(std::exchange(destroyed_, destroyed_->next_destroyed)->id));
}

}  // namespace ploy::capi
