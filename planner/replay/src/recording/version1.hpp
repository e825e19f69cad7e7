#pragma once

#include <string_view>
#include <vector>

#include "ploy/agent/recording.hpp"
#include "recording/format.hpp"

// Version 1 has no names and no lengths: everything is in a fixed order. This gives that order, and never changes.
namespace ploy::detail::recording::version1 {

[[nodiscard]] NameTables name_tables();
/// The keys of an object in a behaviour, such as "a slot", as "name, part, ...".
[[nodiscard]] std::string_view keys_of(std::string_view noun);
/// Reads the start of a record, and returns its track. `kinds` becomes the kinds of the bodies that follow.
std::uint64_t read_record_head(Input& in, std::vector<RecordKind>& kinds);
void read_decision(Input& in, const NameTables& names, Recording::Moment& moment);

}  // namespace ploy::detail::recording::version1
