#include "graph/graph.hpp"

#include <algorithm>

#include "document/names_in_scope.hpp"
#include "document/strings.hpp"
#include "graph/port_reader.hpp"
#include "graph/range_needs.hpp"

namespace ploy::editor {
namespace {

QString figure_text(const std::optional<model::Quantity>& quantity) {
    if (!quantity) return {};
    const auto* number = std::get_if<double>(&*quantity);
    return number != nullptr ? brief_number(*number) : "ƒ";
}

bool port_serves(const Port& give, const Port& need) {
    return std::ranges::any_of(give.clauses, [&](const Clause& effect) {
        return std::ranges::any_of(need.clauses, [&](const Clause& wanted) { return serves(effect, wanted); });
    });
}

/// The ports that name any of this one's facts, each once, in the order first met.
std::vector<PortId> ports_sharing(const std::map<std::string, std::vector<PortId>>& index, const Port& port) {
    std::vector<PortId> found;
    std::set<PortId> seen;
    for (const Clause& clause : port.clauses) {
        const auto entry = index.find(clause.fact);
        if (entry == index.end()) continue;
        for (const PortId other : entry->second) {
            if (seen.insert(other).second) found.push_back(other);
        }
    }
    return found;
}

/// "take[item]" for a family.
QString card_title(const std::string& name, const std::optional<std::string>& each) {
    return qt(each ? name + '[' + *each + ']' : name);
}

class NodeMaker {
public:
    NodeMaker(const model::Document& document, const model::Agent* agent, Path spare)
        : document_(document), agent_(agent), spare_(std::move(spare)), reader_(document, agent) {}

    std::vector<GraphNode> run() && {
        add_goals(document_.goals, {}, nullptr);
        each_part([&](const model::Part& part, const Path& path) { add_goals(part.goals, path, &part); });
        add_actions(document_.actions, {}, nullptr);
        each_part([&](const model::Part& part, const Path& path) { add_actions(part.actions, path, &part); });
        return std::move(nodes_);
    }

private:
    /// What no agent has yet is shown too, or new work would be out of sight.
    template <class Has>
    [[nodiscard]] bool is_shown(const Has& has) const {
        return agent_ == nullptr || has(*agent_) || std::ranges::none_of(document_.agents, has);
    }
    [[nodiscard]] bool is_listed(std::optional<std::vector<std::string>> model::Agent::* list,
                                 const std::string& name) const {
        return is_shown(
            [&](const model::Agent& agent) { return !(agent.*list) || std::ranges::count(*(agent.*list), name) > 0; });
    }
    template <class Visit>
    void each_part(const Visit& visit) const {
        const auto holds = [](const model::Agent& agent, const model::Part& part) {
            return std::ranges::count(agent.slots, part.name, &model::Slot::part) > 0;
        };
        const auto is_spare = [&](const model::Part& part) {
            return std::ranges::none_of(document_.agents,
                                        [&](const model::Agent& agent) { return holds(agent, part); });
        };
        // Up to three unfitted parts are probably being worked on. More are a catalogue, which would crowd out the
        // agent's own.
        const bool few_spares = std::ranges::count_if(document_.parts, is_spare) <= 3;
        for (const model::Part& part : document_.parts) {
            const Path path = Path() / "parts" / index_in(document_.parts, part);
            if (agent_ == nullptr || holds(*agent_, part) || (is_spare(part) && (few_spares || path == spare_)))
                visit(part, path);
        }
        for (const model::Part& type : reader_.thing_types()) {
            if (is_listed(&model::Agent::knows, type.name))
                visit(type, Path() / "thing_types" / index_in(reader_.thing_types(), type));
        }
    }
    void add_needs(GraphNode& node, const std::vector<std::string>& texts, const char* key, const model::Part* part,
                   const char* prefix = "") const {
        for (const std::string& text : texts) {
            node.needs.push_back(reader_.need(text, part));
            node.needs.back().path = node.path / key / index_in(texts, text);
            node.needs.back().text.prepend(prefix);
        }
    }

    void add_goals(const std::vector<model::Goal>& goals, const Path& owner, const model::Part* part) {
        for (const model::Goal& goal : goals) {
            if (part == nullptr && !is_listed(&model::Agent::goals, goal.name)) continue;
            GraphNode node{owner / "goals" / index_in(goals, goal), true, card_title(goal.name, goal.each),
                           part != nullptr ? qt(part->name) : "", figure_text(goal.priority)};
            add_needs(node, goal.conditions, "conditions", part);
            for (const std::string& action : goal.perform) {
                const std::string& key = *performed_.insert(reader_.performed_key(action, part)).first;
                node.needs.push_back({"perform " + qt(action),
                                      node.path / "perform" / index_in(goal.perform, action),
                                      {{key}},
                                      ConditionSource::missing});
            }
            // No plan tries to make a goal wanted, so nothing leads to these.
            for (const std::string& text : goal.when) {
                node.needs.push_back({"when " + qt(text),
                                      node.path / "when" / index_in(goal.when, text),
                                      {},
                                      ConditionSource::from_start});
            }
            nodes_.push_back(std::move(node));
        }
    }

    void add_actions(const std::vector<model::Action>& actions, const Path& owner, const model::Part* part) {
        for (const model::Action& action : actions) {
            if (part == nullptr && !is_listed(&model::Agent::actions, action.name)) continue;
            GraphNode node{owner / "actions" / index_in(actions, action), false, card_title(action.name, action.each),
                           part != nullptr ? qt(part->name) : "", figure_text(action.cost)};
            add_needs(node, action.preconditions, "preconditions", part);
            for (const std::string& text : action.effects) {
                node.gives.push_back(reader_.give(text, part));
                node.gives.back().path = node.path / "effects" / index_in(action.effects, text);
                for (Port& need : range_needs(reader_, text, part, node.needs)) {
                    need.path = node.gives.back().path;
                    node.needs.push_back(std::move(need));
                }
            }
            if (const std::string key = reader_.performed_key(action.name, part); performed_.contains(key)) {
                node.gives.push_back({"(performed)", node.path, {{key}}});
            }
            nodes_.push_back(std::move(node));
        }
    }

    const model::Document& document_;
    const model::Agent* agent_;
    Path spare_;
    PortReader reader_;
    std::set<std::string> performed_;
    std::vector<GraphNode> nodes_;
};

}  // namespace

Graph::Graph(std::shared_ptr<const model::Document> document, const std::string& agent, const Path& spare)
    : document_(std::move(document)), nodes_(NodeMaker(*document_, find_named(document_->agents, agent), spare).run()) {
    index_ports();
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
        by_path_.emplace(nodes_[node].path, node);
        for (const GraphEdge& edge : edges_into(node))
            nodes_[node].needs[edge.need.port].source = ConditionSource::by_action;
    }
    drop_idle_range_needs();
}

/// Nearly every number has a range, so a condition from a range gets a row only if an action helps to meet it, or if it
/// is unmet and nothing does.
void Graph::drop_idle_range_needs() {
    std::size_t dropped = 0;
    for (GraphNode& node : nodes_) {
        dropped += std::erase_if(node.needs, [](const Port& need) {
            return need.from_range && need.source != ConditionSource::by_action &&
                   need.source != ConditionSource::missing;
        });
    }
    if (dropped > 0) index_ports();
}

void Graph::index_ports() {
    writers_.clear();
    readers_.clear();
    const auto enter = [](Index& index, const std::vector<Port>& ports, std::size_t node) {
        for (std::size_t port = 0; port < ports.size(); ++port) {
            for (const Clause& clause : ports[port].clauses) {
                auto& list = index[clause.fact];
                if (list.empty() || list.back() != PortId{node, port}) list.push_back({node, port});
            }
        }
    };
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
        enter(writers_, nodes_[node].gives, node);
        enter(readers_, nodes_[node].needs, node);
    }
}

std::optional<std::size_t> Graph::find(const Path& item) const {
    const auto found = by_path_.find(item);
    return found != by_path_.end() ? std::optional(found->second) : std::nullopt;
}

std::vector<GraphEdge> Graph::edges_into(std::size_t node) const {
    std::vector<GraphEdge> edges;
    for (std::size_t port = 0; port < nodes_[node].needs.size(); ++port) {
        const Port& need = nodes_[node].needs[port];
        for (const PortId give : ports_sharing(writers_, need)) {
            if (give.node != node && port_serves(nodes_[give.node].gives[give.port], need))
                edges.push_back({give, {node, port}});
        }
    }
    return edges;
}

std::vector<GraphEdge> Graph::edges_out_of(std::size_t node) const {
    std::vector<GraphEdge> edges;
    for (std::size_t port = 0; port < nodes_[node].gives.size(); ++port) {
        const Port& give = nodes_[node].gives[port];
        for (const PortId need : ports_sharing(readers_, give)) {
            if (need.node != node && port_serves(give, nodes_[need.node].needs[need.port]))
                edges.push_back({{node, port}, need});
        }
    }
    return edges;
}

}  // namespace ploy::editor
