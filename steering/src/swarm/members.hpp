// Reaching a member of a flock or a crowd through its handle.
#pragma once

#include <vector>

#include "ploy/steering/swarm.hpp"
#include "swarm/input.hpp"

namespace ploy::steering::detail {

/// Calls `change(place)` if the handle is live and the new value passed its check.
template <class Handle, class Change>
Status change_member(const PackedHandles<Handle>& handles, Handle handle, const Check& checked, Change change) {
    const std::uint32_t* place = handles.places.find(handle);
    if (!place) return {StatusCode::stale_handle, "handle", {}};
    if (checked.passed()) change(*place);
    return checked.status();
}

template <class Handle, class Member>
StatusOr<Member> read_member(const PackedHandles<Handle>& handles, Handle handle, const std::vector<Member>& members) {
    StatusOr<Member> result;
    result.status = change_member(handles, handle, {}, [&](std::size_t place) { result.value = members[place]; });
    return result;
}

template <class Handle, class... Values>
Status remove_member(PackedHandles<Handle>& handles, Handle handle, std::vector<Values>&... arrays) {
    return change_member(handles, handle, {}, [&](std::size_t place) {
        handles.remove(place);
        ((arrays[place] = arrays.back(), arrays.pop_back()), ...);
    });
}

}  // namespace ploy::steering::detail
