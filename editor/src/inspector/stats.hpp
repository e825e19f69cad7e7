#pragma once

#include <span>

#include "session/session.hpp"

namespace ploy::editor {

/// The stats that the file names, and those that the simulation reads.
[[nodiscard]] QStringList stat_names(const model::Document& document);

/// Gives a stat another name in these `stats` objects. Taking the name of a stat that is already known makes it
/// that stat; any other name renames it throughout the file.
Result<> rename_stat(Session& session, std::span<const Path> holders, const std::string& from, const std::string& to);

/// Changes one key of an object, keeping its place.
void change_key(Edit& edit, const Path& object, const std::string& from, const std::string& to);

/// Whether nothing outside `place` gives this stat.
[[nodiscard]] bool is_only_source(const Value& root, const Path& place, const std::string& stat);

}  // namespace ploy::editor
