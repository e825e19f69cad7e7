#include "ploy/search/compile.hpp"

#include <algorithm>
#include <unordered_set>

#include "compile/build.hpp"
#include "compile/bulk.hpp"
#include "compile/declarations.hpp"
#include "compile/translator.hpp"
#include "engine/planning.hpp"

namespace ploy {
namespace {

using detail::DomainData;
using detail::Source;

model::Agent implicit_agent() { return {.name = "agent"}; }

/// Null if the agent, or the count of mistakes, passes a limit. After any other error the result is good only for
/// looking names up.
std::shared_ptr<DomainData> compile_agent(const Source& source, const model::Agent& agent, const Path& path) {
    if (source.reporter.full()) return nullptr;
    const auto build = detail::gather(source, agent, path);
    if (!build) return nullptr;
    auto domain = std::make_shared<DomainData>();
    domain->agent = agent;
    domain->vocabulary = source.vocabulary;
    detail::declare_facts(source, *build, *domain);
    detail::compile_behaviour(source, *build, *domain);
    return domain;
}

Domain seal(std::shared_ptr<DomainData> domain, const CompileOptions& options) {
    domain->planning = std::make_shared<const detail::Planning>(*domain, options.table_bytes);
    return Domain(std::move(domain));
}

Result<Domain> compile_one(const model::Document& document, const model::Agent& agent, const Path& path,
                           const CompileOptions& options) {
    detail::Reporter reporter;
    if (!check_bulk(document, std::span(&agent, 1), detail::SpareParts::skipped, reporter))
        return Error(reporter.take());
    const Source source{document,
                        std::make_shared<const detail::Vocabulary>(detail::collect_vocabulary(document, &agent)),
                        options, reporter};
    detail::check_declarations(document, reporter);
    detail::check_agent_declaration(agent, path, reporter);
    auto domain = compile_agent(source, agent, path);
    if (reporter.errors() == 0) return seal(std::move(domain), options);
    Diagnostics errors = reporter.take();
    std::erase_if(errors, [](const Diagnostic& one) { return one.severity != Severity::error; });
    return Error(std::move(errors));
}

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
    if (!rest.actions->empty() || !rest.goals->empty()) (void)compile_agent(source, rest, {});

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
                                  .goals = std::vector<std::string>()};
        (void)compile_agent(source, holder, Path() / "parts" / i);
    }
}

}  // namespace

Result<Domain> compile(const model::Document& document, std::string_view agent, const CompileOptions& options) {
    const auto& agents = document.agents;
    if (agents.empty() && (agent.empty() || agent == implicit_agent().name)) {
        return compile_one(document, implicit_agent(), {}, options);
    }
    const auto found = agent.empty() ? agents.begin() : std::ranges::find(agents, agent, &model::Agent::name);
    if (found == agents.end()) {
        return Error("there is no agent " + text::quote(agent) +
                     text::suggest(agent, detail::names_of(agents), agents.empty() ? "the file has no `agents`" : ""));
    }
    return compile(document, *found, options);
}

Result<Domain> compile(const model::Document& document, const model::Agent& agent, const CompileOptions& options) {
    const auto namesake = std::ranges::find(document.agents, agent.name, &model::Agent::name);
    return compile_one(document, agent,
                       Path() / "agents" / static_cast<std::size_t>(namesake - document.agents.begin()), options);
}

Validation validate(const model::Document& document, const CompileOptions& options) {
    const model::Agent implicit = implicit_agent();
    const auto agents = document.agents.empty() ? std::span(&implicit, 1) : std::span(document.agents);
    detail::Reporter reporter;
    if (!check_bulk(document, agents, detail::SpareParts::compiled, reporter)) return {.diagnostics = reporter.take()};
    const Source source{document,
                        std::make_shared<const detail::Vocabulary>(detail::collect_vocabulary(document, nullptr)),
                        options, reporter};
    detail::check_declarations(document, reporter);

    std::vector<std::shared_ptr<DomainData>> compiled;
    for (std::size_t i = 0; i < agents.size(); ++i) {
        const Path path = document.agents.empty() ? Path() : Path() / "agents" / i;
        detail::check_agent_declaration(agents[i], path, reporter);
        compiled.push_back(compile_agent(source, agents[i], path));
    }
    check_unused(source, agents);
    detail::check_situations(source, compiled);

    Validation result{.diagnostics = reporter.take()};
    if (reporter.errors() > 0) return result;
    for (auto& domain : compiled) result.domains.push_back(seal(std::move(domain), options));
    return result;
}

Result<Expression> Domain::compile(std::string_view text, ExpressionType type, SlotId slot) const {
    if (slot.valid() && slot.index() >= data_->slots.size()) return Error("the slot is not one of this Domain's");
    detail::Reporter reporter;
    std::size_t expansion = 0;
    detail::Scope scope{*data_, reporter, expansion};
    const Path nowhere;
    const bool is_condition = type == ExpressionType::condition;
    auto compiled = detail::Translator(scope, text, slot, {nowhere})
                        .expression(is_condition ? model::FactType::boolean : model::FactType::real,
                                    is_condition ? "a condition" : "this");
    if (!compiled) return Error(reporter.take());
    return std::move(*compiled);
}

}  // namespace ploy
