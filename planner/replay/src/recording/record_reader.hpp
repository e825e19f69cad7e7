#pragma once

#include "ploy/agent/recording.hpp"
#include "ploy/core/detail/bytes.hpp"

// The bodies of records. Opening reads each once to check it, and seeking reads it again with the same code.
namespace ploy::detail::recording {

/// What a reader knows of an agent that has just become this build.
[[nodiscard]] Recording::Moment fresh_moment(const Domain& domain);
/// About how much memory a copy takes.
[[nodiscard]] std::size_t footprint(const Recording::Moment& moment);

/// Null if the input fails.
[[nodiscard]] const Domain* read_build_number(Input& in, std::span<const Domain> builds);
void read_change(Input& in, Recording::Moment& moment);
/// Replaces the waits of the moment's overlay with those of the record, which was written `since` seconds before.
void read_waits(Input& in, double since, Recording::Moment& moment);
/// Fills in the event, its Domain and its steps, and as its text the reason for a refusal.
void read_event(Input& in, std::span<const Domain> builds, Recording::Happening& happening);

}  // namespace ploy::detail::recording
