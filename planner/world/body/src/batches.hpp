#pragma once

#include <vector>

#include "roster.hpp"

namespace ploy::body {

/// The batches of a step, each with its living agents.
class Batches {
public:
    /// Follows any change to the roster, or to which of its members are wrecks.
    void fill(Roster& roster);
    void run(Batch::Phase phase, const Setting& setting, const SchedulerOptions& options);

private:
    struct Active {
        /// Keeps `source` alive.
        Species species;
        const Batch* source;
        Batch batch;
        std::vector<Actor*> actors;
        bool is_of_one_kind = true;
    };

    std::vector<Active> active_;
};

}  // namespace ploy::body
