#include <unordered_set>

#include "compile/build.hpp"
#include "compile/checks.hpp"
#include "compile/memory_estimate.hpp"
#include "ploy/search/compile.hpp"
#include "ploy/search/detail/compiler.hpp"

namespace ploy {
namespace {

using detail::Source;

template <class Item>
std::vector<std::string> unlisted(const std::vector<Item>& items, std::span<const model::Agent> agents,
                                  std::optional<std::vector<std::string>> model::Agent::* list) {
    std::unordered_set<std::string_view> listed;
    for (const model::Agent& agent : agents) {
        if (!(agent.*list)) return {};
        listed.insert((agent.*list)->begin(), (agent.*list)->end());
    }
    std::vector<std::string> names;
    for (const Item& item : items) {
        if (!listed.contains(item.name)) names.push_back(item.name);
    }
    return names;
}

/// Compiles what no agent has, on agents made up for the purpose, so that its mistakes show too.
void check_unused(const Source& source, std::span<const model::Agent> agents) {
    const model::Document& document = source.document;
    const model::Agent rest{.name = "unused",
                            .actions = unlisted(document.actions, agents, &model::Agent::actions),
                            .goals = unlisted(document.goals, agents, &model::Agent::goals)};
    const bool has_unknown_types = !unlisted(document.thing_types, agents, &model::Agent::knows).empty();
    if (!rest.actions->empty() || !rest.goals->empty() || has_unknown_types) (void)compile_agent(source, rest, {});

    std::unordered_set<std::string_view> fitted;
    for (const model::Agent& agent : agents) {
        for (const model::Slot& slot : agent.slots) {
            if (slot.part) fitted.insert(*slot.part);
        }
    }
    for (std::size_t i = 0; i < document.parts.size(); ++i) {
        const std::string& part = document.parts[i].name;
        if (fitted.contains(part)) continue;
        const model::Agent holder{.name = part,
                                  .slots = {{.name = "self", .part = part}},
                                  .actions = std::vector<std::string>(),
                                  .goals = std::vector<std::string>(),
                                  .knows = std::vector<std::string>()};
        (void)compile_agent(source, holder, Path() / "parts" / i);
    }
}

}  // namespace

Validation validate(const model::Document& document, const CompileOptions& options) {
    const auto agents = document.agents.empty() ? std::span(&detail::implicit_agent(), 1) : std::span(document.agents);
    detail::Reporter reporter;
    if (!detail::MemoryEstimate(document).within_limit(agents, detail::SpareParts::compiled, reporter))
        return {.diagnostics = reporter.take()};
    const Source source{document, detail::collect_vocabulary(detail::behaviour_in(document)), options, reporter};
    detail::check_declarations(document, reporter);
    if (!options.registry) detail::check_misspellings(document, reporter);

    std::vector<std::shared_ptr<detail::DomainData>> compiled;
    for (std::size_t i = 0; i < agents.size(); ++i) {
        const Path path = document.agents.empty() ? Path() : Path() / "agents" / i;
        detail::check_agent_declaration(agents[i], path, reporter);
        compiled.push_back(compile_agent(source, agents[i], path));
    }
    check_unused(source, agents);
    detail::check_situations(source, compiled);

    Validation result{.diagnostics = reporter.take()};
    if (reporter.errors() > 0) return result;
    for (auto& domain : compiled) result.domains.push_back(detail::finish_domain(std::move(domain), options));
    return result;
}

}  // namespace ploy
