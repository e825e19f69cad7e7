#pragma once

#include <map>
#include <string>

#include "ploy/agent/recorder.hpp"
#include "ploy/core/detail/bytes.hpp"
#include "recording/format.hpp"

namespace ploy::detail::recording {

/// Seals entries and hands them to the sink, and sees that each behaviour and build is written once.
class EntryWriter {
public:
    /// Writes the recording's header.
    explicit EntryWriter(Recorder::Sink sink);

    /// `entry` is `head_bytes` of room and then the body.
    void write(EntryKind kind, Output& entry);
    /// The number of the Domain's build, which is written first if it is new.
    std::size_t build_of(const Domain& domain);
    /// Drops the sink. Nothing more is written, and `status` gives this reason unless it had one.
    void close(Error reason);
    [[nodiscard]] const Result<>& status() const { return status_; }

private:
    using Numbers = std::map<std::string, std::size_t, std::less<>>;

    void send(Bytes bytes);
    std::size_t write_once(EntryKind kind, Output& entry, Numbers& known);

    Recorder::Sink sink_;
    Result<> status_;
    std::uint32_t heads_checksum_ = 0;
    /// By content, so that a file which is loaded many times is written once.
    Numbers behaviours_;
    Numbers builds_;
    /// A shortcut by address. Holding the Domain keeps another from taking that address.
    std::map<const void*, std::pair<Domain, std::size_t>> recent_;
};

}  // namespace ploy::detail::recording
