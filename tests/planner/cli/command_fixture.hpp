#pragma once

#include <gtest/gtest.h>
#include <sys/wait.h>

#include <cstdlib>
#include <string>

#include "ploy/json/load.hpp"
#include "ploy/json/write.hpp"
#include "support/scratch_folder.hpp"

namespace ploy::cli {

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;

    [[nodiscard]] Value json() const { return json::read_value(out).value(); }
};

/// Runs the real program, through a shell, in a folder of its own.
class CommandTest : public testing::Test {
protected:
    void write(const std::string& name, std::string_view text) const {
        ASSERT_TRUE(json::write_bytes(folder_.path() / name, text));
    }
    [[nodiscard]] std::string read(const std::string& name) const {
        return json::read_bytes(folder_.path() / name).value();
    }

    [[nodiscard]] Outcome ploy(const std::string& arguments) const { return shell("\"$ploy\" " + arguments); }

    /// In the script, `$ploy` is the program.
    [[nodiscard]] Outcome shell(const std::string& script) const {
        const std::string line =
            "cd '" + folder_.path().string() + "' && ploy='" PLOY_COMMAND "' && { " + script + "\n} >.out 2>.err";
        const int status = std::system(line.c_str());
        return {WEXITSTATUS(status), read(".out"), read(".err")};
    }

private:
    json::ScratchFolder folder_;
};

inline testing::AssertionResult has(const std::string& text, std::string_view part) {
    if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << '"' << part << "\" is not in:\n" << text;
}

}  // namespace ploy::cli
