#include "ploy/search/search.hpp"

#include "engine/action_cases.hpp"
#include "engine/engine.hpp"
#include "things/scratch_state.hpp"
#include "things/thing_search.hpp"

namespace ploy {

struct Search::Methods {
    explicit Methods(std::pmr::memory_resource* memory) : engine(memory) {}

    Methods(const Methods&) = delete;
    ~Methods() = default;

    Methods& operator=(const Methods& other) {
        if (this == &other) return *this;
        is_among_things = other.is_among_things;
        cases = other.cases;
        if (is_among_things) {
            thing_search() = *other.among_things;
        } else {
            engine = other.engine;
        }
        return *this;
    }

    detail::ThingSearch& thing_search() {
        if (!among_things) among_things = std::make_unique<detail::ThingSearch>(engine.memory());
        return *among_things;
    }

    Result<> start(const Domain& domain, const Query& query);

    NodeCount run(NodeCount budget, bool until_plan) {
        const NodeCount used = is_among_things ? among_things->run(budget, until_plan) : engine.run(budget, until_plan);
        if (cases.is_active()) cases.read(own_plan());
        return used;
    }

    [[nodiscard]] const Plan& own_plan() const { return is_among_things ? among_things->plan() : engine.plan(); }

    detail::CaseAdapter cases;
    detail::Engine engine;
    /// Made when it is first needed.
    std::unique_ptr<detail::ThingSearch> among_things;
    bool is_among_things = false;
};

Search::Search(std::pmr::memory_resource* memory) : methods_(std::make_unique<Methods>(memory)) {}

Search::Search(const Search& other) { *this = other; }

Search::Search(Search&& other) noexcept = default;

Search& Search::operator=(const Search& other) {
    if (this == &other) return *this;
    if (!other.methods_) {
        methods_.reset();
        return *this;
    }
    if (!methods_) methods_ = std::make_unique<Methods>(other.methods_->engine.memory());
    *methods_ = *other.methods_;
    return *this;
}

Search& Search::operator=(Search&& other) noexcept = default;

Search::~Search() = default;

Result<> Search::Methods::start(const Domain& domain, const Query& query) {
    const Things* things = query.among.things;
    is_among_things = false;
    if (!things || detail::query_fault(domain, query)) return engine.start(domain, query);
    if (detail::chooses_things(domain, query)) {
        is_among_things = true;
        thing_search().start(domain, query);
        return {};
    }
    detail::ScratchState counted(query.start.empty() ? domain.initial_state().words() : query.start);
    things->recount(domain, counted.state, query.among.awareness, query.origin);
    Query plain = query;
    plain.start = counted.state;
    return engine.start(domain, plain);
}

Result<> Search::start(const Domain& domain, const Query& query) {
    if (domain.data().cases && !detail::query_fault(domain, query)) {
        if (Query of_cases = query; methods_->cases.adapt(domain, of_cases)) {
            Result<> started = methods_->start(detail::searched_domain(domain), of_cases);
            methods_->cases.read(methods_->own_plan());
            return started;
        }
    }
    methods_->cases.reset();
    return methods_->start(domain, query);
}

NodeCount Search::run(NodeCount budget) { return methods_->run(budget, false); }

NodeCount Search::run_until_plan(NodeCount budget) { return methods_->run(budget, true); }

void Search::heed(const detail::ClaimTable* claims) {
    if (is_among_things()) methods_->among_things->heed(claims);
}

bool Search::is_among_things() const { return methods_->is_among_things; }

bool Search::finished() const {
    return is_among_things() ? methods_->among_things->finished() : methods_->engine.finished();
}

const Plan& Search::plan() const { return methods_->cases.is_active() ? methods_->cases.plan() : methods_->own_plan(); }

std::size_t Search::bytes() const {
    return is_among_things() ? methods_->among_things->bytes() : methods_->engine.bytes();
}

NodeId Search::expand_one() {
    if (!is_among_things() && !methods_->cases.is_active()) return methods_->engine.expand_one();
    for (const NodeCount before = plan().expanded; !finished() && plan().expanded == before;) run(1);
    return {};
}

std::size_t Search::node_count() const { return is_among_things() ? 0 : methods_->engine.node_count(); }

SearchNode Search::node(NodeId id) const { return methods_->engine.node(id); }

}  // namespace ploy
