#pragma once

#include <map>
#include <string>

#include "ploy/agent/recorder.hpp"
#include "ploy/core/detail/bytes.hpp"
#include "recording/format.hpp"

namespace ploy::detail::recording {

/// Room for an entry's head. Append the body to it.
[[nodiscard]] Output new_entry();

/// Fills in the heads of entries and hands them to the sink. It writes each behaviour and build only once.
class EntryWriter {
public:
    /// Writes the recording's header and its tables of names.
    explicit EntryWriter(Recorder::Sink sink);

    /// `entry` starts as `new_entry` does.
    void write(EntryKind kind, Output& entry);
    /// The number of the Domain's build, which is written first if it is new.
    std::size_t build_of(const Domain& domain);
    /// Drops the sink. Nothing more is written, and `status` gives this reason unless it had one.
    void close(Error reason);
    [[nodiscard]] const Result<>& status() const { return status_; }

private:
    using Numbers = std::map<std::string, std::size_t, std::less<>>;

    void fill_head(EntryKind kind, Output& entry);
    void send(Bytes bytes);
    std::size_t write_once(EntryKind kind, Output& entry, Numbers& known);

    Recorder::Sink sink_;
    Result<> status_;
    std::uint32_t heads_checksum_ = 0;
    /// By content, so that a file which is loaded many times is written once.
    Numbers behaviours_;
    Numbers builds_;
    /// Build numbers by the address of the Domain. Holding the Domain keeps another from taking that address.
    std::map<const void*, std::pair<Domain, std::size_t>> recent_;
};

}  // namespace ploy::detail::recording
