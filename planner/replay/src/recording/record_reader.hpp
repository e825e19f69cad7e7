#pragma once

#include "ploy/agent/recording.hpp"
#include "ploy/core/detail/bytes.hpp"
#include "recording/format.hpp"
#include "recording/index.hpp"
#include "recording/name_tables.hpp"

// Reads the bodies of records. Opening reads each once to check it, and seeking reads it again with the same code.
namespace ploy::detail::recording {

/// An agent just after a `become` record. These are the defaults for all that a recording leaves out.
[[nodiscard]] Recording::Moment fresh_moment(const Domain& domain);

/// Null if the input fails.
[[nodiscard]] const Domain* read_build_number(Input& in, std::span<const Domain> builds);
/// Applies a record of one of the kinds that replace a part of a Moment.
void read_change(RecordKind kind, Input& in, const NameTables& names, Recording::Moment& moment);
/// Replaces the waits of the moment's overlay with those of the record, which was written `since` seconds before.
void read_waits(Input& in, double since, Recording::Moment& moment);
/// Fills in the event, its Domain, its steps and, as its text, its reason. False if this library lacks its kind.
bool read_event(Input& in, const RecordingData& data, Recording::Happening& happening);

}  // namespace ploy::detail::recording
