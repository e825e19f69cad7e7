#include "session/session.hpp"

#include "document/include_cache.hpp"
#include "document/names_in_scope.hpp"
#include "document/operations.hpp"
#include "ploy/body/library.hpp"
#include "ploy/json/manifest.hpp"
#include "session/agent_snapshot.hpp"
#include "session/analysis.hpp"
#include "session/live_analysis.hpp"
#include "session/renames.hpp"
#include "session/step_focus.hpp"

namespace ploy::editor {

Session::Session()
    : library_(std::make_shared<const body::Library>(body::Library::builtin())),
      request_(std::make_unique<AnalysisRequest>()),
      analysis_(std::make_shared<const Analysis>()),
      live_analysis_(std::make_unique<LiveAnalysis>(*this)) {
    connect(&document_, &EditorDocument::behaviour_changed, this, &Session::follow_edit);
    connect(&document_, &EditorDocument::changed, this, [this] {
        if (breakpoints() != analysed_breakpoints_) start_analysis();
    });
    connect(&document_, &EditorDocument::selection_changed, this, &Session::follow_selection);
    connect(&document_, &EditorDocument::refused, this, &Session::status_message);
    connect(this, &Session::analysed, this, [this] {
        if (!live_analysis_->answer()) Q_EMIT answered();
    });
    connect(&document_, &EditorDocument::replaced, this, [this] {
        clear_snapshot();
        latest_ = document_.shared_model();
        *request_ = {.damage_report = request_->damage_report};
        analysis_ = std::make_shared<const Analysis>();
        Q_EMIT request_changed();
        Q_EMIT analysed();
    });
    start_analysis();
}

Session::~Session() = default;

const Registry& Session::registry() const { return library_->registry(); }

Result<> Session::use_manifest(const QString& path) {
    Registry registry;
    Result<> read;
    if (!path.isEmpty()) read = json::read_manifest_file(path.toStdU16String(), registry);
    body::Library library = body::Library::builtin();
    for (const ComponentSpec& spec : registry.all()) library.describe(spec);
    library_ = std::make_shared<const body::Library>(std::move(library));
    start_analysis();
    Q_EMIT registry_changed();
    return read;
}

void Session::ask(const std::function<void(AnalysisRequest&)>& change) {
    const AnalysisRequest before = *request_;
    change(*request_);
    if (*request_ == before) return;
    // Choosing another agent or other starting facts switches from the snapshot back to the file.
    if (request_->agent != before.agent || request_->set != before.set || request_->position != before.position)
        request_->at_snapshot = false;
    start_analysis();
    live_analysis_->restart();
    Q_EMIT request_changed();
}

const model::Agent* Session::agent() const {
    const auto& agents = document_.model().agents;
    const model::Agent* named = find_named(agents, request_->agent);
    return named != nullptr || agents.empty() ? named : &agents.front();
}

void Session::choose_agent(const std::string& name) {
    ask([&](AnalysisRequest& asked) { asked.agent = name; });
    const Path selected = enclosing(document_.current(), ItemKind::agent);
    if (selected == Path()) return;
    const Path chosen = Path() / "agents" / index_in(document_.model().agents, *agent());
    if (selected != chosen) document_.select({chosen});
}

void Session::set_scene(Path scene) {
    if (scene == scene_) return;
    scene_ = std::move(scene);
    if (const auto index = last_index(scene_)) plan_in(index);
}

void Session::plan_in(std::optional<std::size_t> scene) {
    if (scene == request_->scene) return;
    ask([&](AnalysisRequest& asked) {
        asked.scene = scene;
        asked.spawn = 0;
        asked.position.reset();
        asked.why_not_thing.clear();
    });
}

void Session::ask_why_not(const std::string& thing) {
    ask([&](AnalysisRequest& asked) {
        asked.why_not.clear();
        asked.why_not_thing = thing;
    });
}

Path Session::place_for(ItemKind kind) const {
    Path current = document_.current();
    if (kind == ItemKind::slot && agent() != nullptr && enclosing(current, ItemKind::agent) == Path())
        return Path() / "agents" / index_in(document_.model().agents, *agent());
    const bool in_scene = std::ranges::count(type_of(ItemKind::scene).children, kind) > 0;
    return in_scene && enclosing(current, ItemKind::scene) == Path() ? scene_ : current;
}

std::string Session::renamed(ItemKind kind, const std::string& name) const {
    const std::string later_agent = name_after_edit({*earlier_}, {*latest_}, ItemKind::agent, earlier_agent_);
    return name_after_edit({*earlier_, earlier_agent_, request_->scene}, {*latest_, later_agent, request_->scene}, kind,
                           name);
}

void Session::suppose(const std::string& fact, const std::optional<model::Literal>& value) {
    ask([&](AnalysisRequest& asked) { assign(asked.set, fact, value); });
}

void Session::show_snapshot(AgentSnapshot snapshot) {
    const AgentSnapshot* last = live_analysis_->snapshot();
    const bool same_agent = last != nullptr && last->name == snapshot.name;
    auto shared = std::make_shared<const AgentSnapshot>(std::move(snapshot));
    if (same_agent) return live_analysis_->follow(std::move(shared));

    const AnalysisRequest before = *request_;
    const std::string& kind = shared->domain.agent().name;
    *request_ = {.agent = find_named(document_.model().agents, kind) != nullptr ? kind : request_->agent,
                 .set = request_->set,
                 .why_not = request_->why_not,
                 .why_not_thing = request_->why_not_thing,
                 .scene = request_->scene,
                 .spawn = request_->spawn,
                 .position = request_->position,
                 .damage_report = request_->damage_report,
                 .at_snapshot = true};
    // Start again even if the last analysis fits the new request, since one that is under way would not.
    if (*request_ != before) start_analysis();
    live_analysis_->follow(std::move(shared));
    live_analysis_->restart();
    Q_EMIT request_changed();
    Q_EMIT snapshot_agent_changed();
}

void Session::clear_snapshot() {
    if (live_analysis_->snapshot() == nullptr) return;
    live_analysis_->follow(nullptr);
    ask([](AnalysisRequest& asked) {
        asked.at_snapshot = false;
        asked.set_at_snapshot.clear();
    });
    Q_EMIT snapshot_agent_changed();
}

const AgentSnapshot* Session::snapshot() const { return live_analysis_->snapshot(); }

const std::shared_ptr<const Analysis>& Session::answer() const {
    return live_analysis_->answer() ? live_analysis_->answer() : analysis_;
}

void Session::try_facts(const std::vector<model::Assignment>& set) {
    const AgentSnapshot* live = request_->at_snapshot ? snapshot() : nullptr;
    // The suggestion assumed the present what-if facts, so those are applied with it.
    std::vector<model::Assignment> all = request_->what_if_facts();
    for (const model::Assignment& one : set) assign(all, one.fact, one.value);
    const bool for_real = live != nullptr && can_change(*live, all);
    ask([&](AnalysisRequest& asked) { asked.what_if_facts() = for_real ? std::vector<model::Assignment>() : all; });
    if (for_real) Q_EMIT change_requested(std::string(live->name), all);
}

void Session::show_step(std::shared_ptr<const StepFocus> step) {
    if (step && step_ ? *step == *step_ : step == step_) return;
    step_ = std::move(step);
    Q_EMIT step_changed();
}

bool Session::is_busy() const {
    return !is_analysis_current() || !analysis_->complete || live_analysis_->is_busy() || busy_.use_count() > 1;
}

bool Session::is_analysis_current() const {
    return analysis_->document == document_.shared_model() && analysis_->request == *request_ &&
           analysis_->breakpoints == breakpoints();
}

void Session::reveal(const Path& path) {
    document_.select({item_holding(path)});
    Q_EMIT revealed(path);
}

void Session::add_and_name(ItemKind kind, const Path& near) { reveal(add_item(document_, kind, near) / "name"); }

const Value& Session::breakpoints() const { return document_.root()["editor"]["breakpoints"]; }

void Session::start_analysis() {
    analysed_breakpoints_ = breakpoints();
    const Analysis blank{.document = document_.shared_model(),
                         .sources = document_.merged()->sources,
                         .breakpoints = analysed_breakpoints_,
                         .request = *request_,
                         .diagnostics = document_.merged()->problems};
    job_.start([this, blank, library = library_](const LatestJob::Ticket& ticket) {
        analyse(
            blank, library, [&] { return ticket.wanted(); },
            [&](const Analysis& findings) {
                ticket.deliver([this, shared = std::make_shared<const Analysis>(findings)] {
                    analysis_ = shared;
                    Q_EMIT analysed();
                });
            });
    });
}

void Session::follow_edit() {
    earlier_ = std::exchange(latest_, document_.shared_model());
    const bool is_first = request_->agent.empty() && !earlier_->agents.empty();
    earlier_agent_ = is_first ? earlier_->agents.front().name : request_->agent;
    start_analysis();
    ask([this](AnalysisRequest& asked) {
        const model::Agent* same = find_named(latest_->agents, renamed(ItemKind::agent, earlier_agent_));
        if (same != nullptr && (same != agent() || !asked.agent.empty())) asked.agent = same->name;
        asked.goal = renamed(ItemKind::goal, asked.goal);
        asked.why_not = renamed(ItemKind::action, asked.why_not);
        asked.why_not_thing = renamed(ItemKind::thing, asked.why_not_thing);
        for (model::Assignment& supposed : asked.set) supposed.fact = renamed(ItemKind::fact, supposed.fact);
    });
}

void Session::follow_selection() {
    const auto& agents = document_.model().agents;
    const Path item = document_.current();
    const model::Agent* wanted = agent();
    if (const auto index = last_index(enclosing(item, ItemKind::agent)); index && *index < agents.size()) {
        wanted = &agents[*index];
    } else if (kind_at(item) == ItemKind::action || kind_at(item) == ItemKind::goal) {
        // A part's action is shown on an agent that has the part.
        const std::string part(kind_at(owner_of(item)) != ItemKind::part ? ""
                                                                         : document_.at(owner_of(item))["name"].text());
        const auto has_part = [&](const model::Agent& one) {
            return std::ranges::count(one.slots, part, &model::Slot::part) > 0;
        };
        const auto holder = std::ranges::find_if(agents, has_part);
        if (holder != agents.end() && !has_part(*wanted)) wanted = &*holder;
    }
    if (wanted != agent()) ask([&](AnalysisRequest& asked) { asked.agent = wanted->name; });
    if (kind_at(item) == ItemKind::spawn && !document_.model().thing_types.empty()) plan_from(item);
}

void Session::plan_from(const Path& spawn) {
    plan_in(last_index(owner_of(spawn)));
    // A running agent that is selected keeps the panels.
    if (request_->at_snapshot) return;
    const auto& agents = document_.model().agents;
    const model::Agent* made = find_named(
        agents, document_.at(spawn)["agent"].text(agents.empty() ? "" : std::string_view(agents.front().name)));
    ask([&](AnalysisRequest& asked) {
        if (made != nullptr && made != agent()) asked.agent = made->name;
        asked.spawn = last_index(spawn).value_or(0);
        asked.position.reset();
    });
}

}  // namespace ploy::editor
