#include "output_file.hpp"

#include <cerrno>
#include <cstring>
#include <iostream>

#include "input.hpp"
#include "output.hpp"
#include "platform.hpp"
#include "ploy/core/text.hpp"
#include "ploy/json/write.hpp"

namespace ploy::cli {

OutputFile::OutputFile(std::string name, std::string what) : name_(std::move(name)), what_(std::move(what)) {
    if (leads_to(stdout, to_path(name_))) {
        standard_ = &std::cout;
        print_to_error_stream();
    } else if (leads_to(stderr, to_path(name_))) {
        standard_ = &std::cerr;
    }
}

bool OutputFile::is_regular() const {
    std::error_code unknown;
    return standard_ == nullptr && !std::filesystem::is_other(to_path(name_), unknown);
}

Result<> OutputFile::open() {
    if (standard_ == nullptr) file_.open(to_path(name_), std::ios::binary);
    return outcome();
}

Result<> OutputFile::write(std::string_view bytes) {
    stream() << bytes;
    return outcome();
}

Result<> OutputFile::flush() {
    stream().flush();
    return outcome();
}

Result<> OutputFile::write_whole(std::string_view bytes) {
    if (is_regular()) return json::write_bytes(to_path(name_), bytes);
    Result<> done = open();
    if (done) done = write(bytes);
    return done ? flush() : done;
}

Result<> OutputFile::outcome() {
    if (stream()) return {};
    return Error("cannot write " + what_ + " to " + text::quote(name_) + ": " + std::strerror(errno));
}

}  // namespace ploy::cli
