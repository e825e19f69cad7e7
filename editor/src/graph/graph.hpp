#pragma once

#include <QString>
#include <map>
#include <memory>
#include <vector>

#include "document/clause.hpp"
#include "ploy/model/diagnostic.hpp"
#include "ploy/model/document.hpp"

/// Which effects can serve which conditions, read from the text alone, so that it is there while the file has mistakes.
namespace ploy::editor {

/// For a condition, how it can come to hold.
enum class ConditionSource { by_action, by_world, from_start, missing };

/// A row of a node that edges attach to: a condition that it needs, or an effect that it gives.
struct Port {
    QString text;
    Path path;
    /// What it needs or gives, with facts under keys that are the same wherever they are named. An empty operator
    /// stands for any change.
    std::vector<Clause> clauses;
    ConditionSource source = ConditionSource::by_action;
    /// A condition that is not written in the file: it keeps the effect at `path` within its fact's range.
    bool from_range = false;
};

/// An action or a goal.
struct GraphNode {
    Path path;
    bool is_goal = false;
    QString title;
    /// The part or the thing type that brings it, if any.
    QString part;
    /// Its cost or its priority.
    QString figure;
    std::vector<Port> needs;
    std::vector<Port> gives;
};

struct PortId {
    std::size_t node = 0;
    std::size_t port = 0;
    auto operator<=>(const PortId&) const = default;
};

struct GraphEdge {
    PortId give;
    PortId need;
    auto operator<=>(const GraphEdge&) const = default;
};

class Graph {
public:
    Graph() = default;
    /// Leaves out what only other agents than the named one have, and a catalogue's spare parts other than `spare`.
    Graph(std::shared_ptr<const model::Document> document, const std::string& agent, const Path& spare = {});

    [[nodiscard]] const std::shared_ptr<const model::Document>& document() const { return document_; }
    [[nodiscard]] const std::vector<GraphNode>& nodes() const { return nodes_; }
    [[nodiscard]] std::optional<std::size_t> find(const Path& item) const;
    [[nodiscard]] std::vector<GraphEdge> edges_into(std::size_t node) const;
    [[nodiscard]] std::vector<GraphEdge> edges_out_of(std::size_t node) const;

private:
    using Index = std::map<std::string, std::vector<PortId>>;
    void index_ports();
    void drop_idle_range_needs();

    std::shared_ptr<const model::Document> document_;
    std::vector<GraphNode> nodes_;
    std::map<Path, std::size_t> by_path_;
    Index writers_;
    Index readers_;
};

}  // namespace ploy::editor
