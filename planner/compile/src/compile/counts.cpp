#include <algorithm>
#include <set>

#include "compile/build.hpp"
#include "ploy/model/key_table.hpp"

namespace ploy::detail {
namespace {

/// A State needs room for each `count` before any expression is compiled.
class CountFinder {
public:
    explicit CountFinder(const DomainData& domain) : domain_(domain) {}

    void look_in(model::ConstRef record, Self self) {
        self_ = self;
        const auto may_count = [](const model::Key& key) {
            using enum model::Refers;
            return key.refers == expression || key.refers == condition || key.refers == effect ||
                   key.shape->innermost == model::ValueKind::component;
        };
        model::for_each_value(record, {}, may_count,
                              [&](const model::Key&, model::ConstRef value, const model::Trail&) {
                                  if (value.kind() == model::ValueKind::component)
                                      look_in(value.get<model::Component>().parameters);
                                  if (const std::string* text = value.text()) look_in_text(*text);
                              });
    }

    std::vector<std::string> names;

private:
    void look_in(const Value& value) {
        look_in_text(value.text());
        for (const Value& item : value.items()) look_in(item);
        for (const Member& member : value.members()) {
            if (member.key != "description" && member.key != "extras") look_in(member.value);
        }
    }

    void look_in_text(std::string_view text) {
        if (text.find("count") == std::string_view::npos) return;
        if (const auto tree = syntax::parse_expression(text)) return look_in_tree(*tree, text);
        if (const auto effect = syntax::parse_effect(text)) look_in_tree(effect->value, text);
    }

    void look_in_tree(std::span<const syntax::Node> tree, std::string_view text) {
        for (std::size_t i = 0; i < tree.size(); ++i) {
            if (tree[i].kind != syntax::Kind::thing_type) continue;
            std::string name = count_name(domain_, text, syntax::whole_count(tree.subspan(i)), self_);
            if (seen_.insert(name).second) names.push_back(std::move(name));
        }
    }

    const DomainData& domain_;
    Self self_;
    std::set<std::string> seen_;
};

}  // namespace

std::vector<std::string> find_counts(const Build& build, const DomainData& domain) {
    if (domain.thing_types.empty()) return {};
    CountFinder finder(domain);
    for (const auto& fact : build.facts) finder.look_in(model::ref_to(*fact.item), fact.owner);
    for (const auto& action : build.actions) finder.look_in(model::ref_to(*action.item), action.owner);
    for (const auto& goal : build.goals) finder.look_in(model::ref_to(*goal.item), goal.owner);
    finder.look_in(model::ref_to(build.agent), {});
    return std::move(finder.names);
}

}  // namespace ploy::detail
