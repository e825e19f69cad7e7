#pragma once

namespace ploy::cli {

/// From here on, Ctrl-C or a request to terminate only makes `interrupted` true. Another one, more than a second
/// later, ends the program.
void catch_interruptions();
[[nodiscard]] bool interrupted();

}  // namespace ploy::cli
