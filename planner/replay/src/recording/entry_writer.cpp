#include "recording/entry_writer.hpp"

#include "checksum.hpp"
#include "ploy/agent/recording.hpp"
#include "ploy/search/compile.hpp"
#include "recording/behaviour.hpp"

namespace ploy::detail::recording {

Output new_entry() {
    Output entry;
    entry.resize(head_bytes);
    return entry;
}

EntryWriter::EntryWriter(Recorder::Sink sink) : sink_(std::move(sink)) {
    if (!sink_) close(Error("a Recorder needs a sink to write to"));
    Output header;
    header.append(std::as_bytes(std::span(signature)));
    header.fixed(Recording::version, version_bytes);
    heads_checksum_ = crc32(header.bytes());
    Output names = new_entry();
    write_name_tables(names);
    fill_head(EntryKind::names, names);
    header.append(names.bytes());
    send(header.bytes());
}

void EntryWriter::send(Bytes bytes) {
    if (!status_) return;
    if (const Result<> sent = sink_(bytes); !sent) close(sent.error());
}

void EntryWriter::close(Error reason) {
    if (status_) status_ = std::move(reason);
    sink_ = nullptr;
}

void EntryWriter::write(EntryKind kind, Output& entry) {
    fill_head(kind, entry);
    send(entry.bytes());
}

void EntryWriter::fill_head(EntryKind kind, Output& entry) {
    const Bytes body = entry.bytes().subspan(head_bytes);
    if (body.size() > UINT32_MAX) return close(Error("one tick of a recording cannot hold more than 4 GiB"));
    entry.overwrite(0, static_cast<std::uint64_t>(kind), 1);
    entry.overwrite(1, body.size(), field_bytes);
    entry.overwrite(1 + field_bytes, crc32(body), field_bytes);
    heads_checksum_ = crc32(entry.bytes().first(checked_head_bytes), heads_checksum_);
    entry.overwrite(checked_head_bytes, heads_checksum_, field_bytes);
}

std::size_t EntryWriter::write_once(EntryKind kind, Output& entry, Numbers& known) {
    const std::string_view content(reinterpret_cast<const char*>(entry.bytes().data()), entry.size());
    const auto [found, is_new] = known.try_emplace(std::string(content), known.size());
    if (is_new) write(kind, entry);
    return found->second;
}

std::size_t EntryWriter::build_of(const Domain& domain) {
    // Without a bound, a day of reloads would keep every old Domain and its tables alive.
    constexpr std::size_t most_recent = 64;
    if (const auto found = recent_.find(&domain.data()); found != recent_.end()) return found->second.second;
    if (recent_.size() == most_recent) recent_.clear();

    Output entry = new_entry();
    write_behaviour(entry, behaviour_of(domain));
    const std::size_t behaviour = write_once(EntryKind::behaviour, entry, behaviours_);
    entry = new_entry();
    entry.count(behaviour);
    write_build(entry, domain.agent());
    const std::size_t build = write_once(EntryKind::build, entry, builds_);
    recent_.try_emplace(&domain.data(), domain, build);
    return build;
}

}  // namespace ploy::detail::recording
