#include "trace.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "known_things.hpp"

namespace ploy::explain::detail {
namespace {

constexpr std::size_t no_line = SIZE_MAX;
/// Links shown at each end of a long chain.
constexpr std::size_t chain_ends = 3;

class Outline {
public:
    explicit Outline(std::vector<Line> lines)
        : lines_(std::move(lines)), children_(lines_.size()), kept_(lines_.size()) {
        for (std::size_t i = 0; i < lines_.size(); ++i) {
            if (lines_[i].parent != no_line) children_[lines_[i].parent].push_back(i);
        }
    }

    /// A cycle of needs is a root cause only if nothing else explains it. Rooms behind a locked door lead to each
    /// other in cycles too, but there the cause is the door.
    void find_closed_circles(const Domain& domain, const Query& query) {
        std::vector<bool> has_root(lines_.size());
        std::vector<std::size_t> earliest_reference(lines_.size(), no_line);
        for (std::size_t i = lines_.size(); i-- > 0;) {
            if (lines_[i].same_as != no_line) lines_[i].reason.message += ", as above";
            const bool closed = !has_root[i] && earliest_reference[i] == i;
            if (closed) close_circle(i, domain, query);
            has_root[i] = has_root[i] || closed || lines_[i].kind == Line::Kind::root;
            earliest_reference[i] = std::min(earliest_reference[i], lines_[i].same_as);
            if (const std::size_t parent = lines_[i].parent; parent != no_line) {
                has_root[parent] = has_root[parent] || has_root[i];
                earliest_reference[parent] = std::min(earliest_reference[parent], earliest_reference[i]);
            }
        }
    }

    void prune() {
        for (std::size_t i = 0; i < lines_.size(); ++i) {
            if (lines_[i].kind == Line::Kind::root || lines_[i].parent == no_line) keep(i);
        }
        while (!unfinished_.empty()) {
            const std::size_t line = *unfinished_.begin();
            unfinished_.erase(unfinished_.begin());
            if (lines_[line].same_as != no_line) keep(lines_[line].same_as);
            std::map<ActionId, std::size_t> chosen;
            for (const std::size_t child : children_[line]) {
                std::size_t& best = chosen.try_emplace(lines_[child].reason.action, child).first->second;
                if (kept_[child]) best = child;
            }
            for (const auto& [action, child] : chosen) keep(child);
        }
    }

    Trace take() && {
        Trace trace;
        std::set<FactId> blamed;
        for (std::size_t i = 0; i < lines_.size(); ++i) {
            const Line& line = lines_[i];
            if (kept_[i]) trace.reasons.push_back(line.reason);
            if (line.kind != Line::Kind::root) continue;
            trace.reasons.back().root = true;
            const Thing thing = line.reason.thing;
            for (const Expression& condition : line.lacking) trace.lacking.push_back({condition, thing});
            if (line.facts.empty()) trace.blockers.push_back({{}, chain_to(i), line.reason.path, thing});
            for (const FactId fact : line.facts) {
                if (blamed.insert(fact).second) trace.blockers.push_back({fact, chain_to(i), line.reason.path, thing});
            }
        }
        return trace;
    }

private:
    /// Marks the first line that leads back to `top` as a root cause. Meeting any need on the cycle would break it,
    /// so all of them are blamed.
    void close_circle(std::size_t top, const Domain& domain, const Query& query) {
        std::set<std::size_t> members{top};
        std::size_t closing = no_line;
        for (std::size_t i = top + 1; i < lines_.size() && lines_[i].reason.depth > lines_[top].reason.depth; ++i) {
            if (!members.contains(lines_[i].same_as)) continue;
            if (closing == no_line) closing = i;
            for (std::size_t above = lines_[i].parent; members.insert(above).second;) above = lines_[above].parent;
        }
        std::set<FactId> facts;
        for (const std::size_t member : members) facts.insert(lines_[member].facts.begin(), lines_[member].facts.end());

        Line& line = lines_[closing];
        line.kind = Line::Kind::root;
        line.facts.assign(facts.begin(), facts.end());
        line.reason.message += ", so these needs go round in a circle with no way in: " +
                               values_among(domain, query, line.facts, line.reason.thing);
    }

    void keep(std::size_t line) {
        for (; line != no_line && !kept_[line]; line = lines_[line].parent) {
            kept_[line] = true;
            unfinished_.insert(line);
        }
    }

    [[nodiscard]] std::string chain_to(std::size_t last) const {
        std::vector<std::size_t> chain;
        for (std::size_t i = last; i != no_line; i = lines_[i].parent) chain.push_back(i);
        std::ranges::reverse(chain);
        std::string message;
        for (std::size_t i = 0; i < chain.size(); ++i) {
            if (i == chain_ends && chain.size() > 2 * chain_ends + 1) {
                message += "; and so on through " + std::to_string(chain.size() - 2 * chain_ends) + " more needs";
                i = chain.size() - chain_ends;
            }
            message += (i == 0 ? "" : "; ") + lines_[chain[i]].reason.message;
        }
        return message;
    }

    std::vector<Line> lines_;
    std::vector<std::vector<std::size_t>> children_;
    std::vector<bool> kept_;
    /// Lines that are kept, but whose children are not chosen yet.
    std::set<std::size_t> unfinished_;
};

}  // namespace

Trace summarise(const Domain& domain, const Query& query, std::vector<Line> lines) {
    Outline outline(std::move(lines));
    outline.find_closed_circles(domain, query);
    outline.prune();
    return std::move(outline).take();
}

}  // namespace ploy::explain::detail
