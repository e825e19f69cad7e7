#include "ploy/search/search.hpp"

#include "engine/engine.hpp"

namespace ploy {

Search::Search(std::pmr::memory_resource* memory) : engine_(std::make_unique<detail::Engine>(memory)) {}

Search::Search(const Search& other) { *this = other; }

Search::Search(Search&& other) noexcept = default;

Search& Search::operator=(const Search& other) {
    if (this == &other) return *this;
    if (!other.engine_) {
        engine_.reset();
        return *this;
    }
    if (!engine_) engine_ = std::make_unique<detail::Engine>(other.engine_->memory());
    *engine_ = *other.engine_;
    return *this;
}

Search& Search::operator=(Search&& other) noexcept = default;

Search::~Search() = default;

Result<> Search::start(const Domain& domain, const Query& query) { return engine_->start(domain, query); }
NodeCount Search::run(NodeCount budget) { return engine_->run(budget, false); }
NodeCount Search::run_until_plan(NodeCount budget) { return engine_->run(budget, true); }
bool Search::finished() const { return engine_->finished(); }
const Plan& Search::plan() const { return engine_->plan(); }
std::size_t Search::bytes() const { return engine_->bytes(); }
NodeId Search::expand_one() { return engine_->expand_one(); }
std::size_t Search::node_count() const { return engine_->node_count(); }
SearchNode Search::node(NodeId id) const { return engine_->node(id); }

}  // namespace ploy
