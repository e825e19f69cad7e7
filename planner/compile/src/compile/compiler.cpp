#include "ploy/search/detail/compiler.hpp"

#include "compile/build.hpp"
#include "compile/checks.hpp"
#include "compile/memory_estimate.hpp"
#include "compile/translator.hpp"

namespace ploy::detail {
namespace {

Error errors_in(Reporter& reporter) {
    Diagnostics errors = reporter.take();
    std::erase_if(errors, [](const Diagnostic& one) { return one.severity != Severity::error; });
    return Error(std::move(errors));
}

}  // namespace

struct Compiler::Common {
    Common(const model::Document& from, const CompileOptions& how)
        : document(from), options(how), estimate(from), agent_indices(index_names(from.agents)) {
        check_declarations(document, mistakes);
    }

    /// An agent with slots or stats that its namesake lacks can bring names of its own.
    [[nodiscard]] std::shared_ptr<const Vocabulary> vocabulary_for(const model::Agent& agent,
                                                                   const model::Agent& namesake) {
        if (!behaviour) behaviour = behaviour_in(document);
        const auto collect = [&](const model::Agent* extra) {
            bytes += estimate.names();
            return collect_vocabulary(behaviour, extra);
        };
        if (agent.slots != namesake.slots || agent.stats != namesake.stats) return collect(&agent);
        if (!vocabulary) vocabulary = collect(nullptr);
        return vocabulary;
    }

    const model::Document& document;
    CompileOptions options;
    MemoryEstimate estimate;
    NameIndex agent_indices;
    Reporter mistakes;
    std::shared_ptr<const model::Document> behaviour;
    std::shared_ptr<const Vocabulary> vocabulary;
    ByteCount bytes = 0;
};

Compiler::Compiler(const model::Document& document, const CompileOptions& options)
    : common_(std::make_unique<Common>(document, options)) {}

Compiler::~Compiler() = default;

Result<const model::Agent*> Compiler::find(std::string_view agent) const {
    const auto& agents = common_->document.agents;
    if (agents.empty() && (agent.empty() || agent == implicit_agent().name)) return &implicit_agent();
    if (agent.empty()) return &agents.front();
    if (const std::size_t* index = look_up(common_->agent_indices, agent)) return &agents[*index];
    return Error("there is no agent " + text::quote(agent) +
                 text::suggest(agent, names_of(agents), agents.empty() ? "the file has no `agents`" : ""));
}

Result<Domain> Compiler::compile(const model::Agent& agent) {
    Common& common = *common_;
    const auto& agents = common.document.agents;
    Reporter reporter = common.mistakes;
    if (!common.estimate.within_limit(std::span(&agent, 1), SpareParts::skipped, reporter)) return errors_in(reporter);
    const std::size_t* index = look_up(common.agent_indices, agent.name);
    const Path path = &agent == &implicit_agent() ? Path() : Path() / "agents" / (index ? *index : agents.size());
    const Source source{common.document, common.vocabulary_for(agent, index ? agents[*index] : implicit_agent()),
                        common.options, reporter};
    check_agent_declaration(agent, path, reporter);
    auto domain = compile_agent(source, agent, path);
    if (reporter.errors() > 0) return errors_in(reporter);
    common.bytes += common.estimate.compiled(agent);
    return finish_domain(std::move(domain), common.options);
}

std::size_t Compiler::bytes() const { return static_cast<std::size_t>(common_->bytes); }

const model::Agent& implicit_agent() {
    static const model::Agent agent{.name = "agent"};
    return agent;
}

const Path& agent_path(const Domain& domain) { return domain.data().path; }

}  // namespace ploy::detail

namespace ploy {

Result<Domain> compile(const model::Document& document, std::string_view agent, const CompileOptions& options) {
    detail::Compiler compiler(document, options);
    const auto found = compiler.find(agent);
    Result<Domain> domain = found ? compiler.compile(**found) : found.error();
    // Not in `Compiler`, which also serves further builds and recordings of a document that a registry has passed.
    detail::Reporter misspellings;
    if (domain && !options.registry) detail::check_misspellings(document, misspellings);
    return misspellings.errors() > 0 ? Error(misspellings.take()) : std::move(domain);
}

Result<Domain> compile(const model::Document& document, const model::Agent& agent, const CompileOptions& options) {
    return detail::Compiler(document, options).compile(agent);
}

Result<Expression> Domain::compile(std::string_view text, ExpressionType type, SlotId slot,
                                   ThingTypeId thing_type) const {
    if (thing_type.valid() && !id_of(thing_type).valid()) return Error("the thing type is not one of this Domain's");
    if (slot.valid() && !id_of(slot).valid()) return Error("the slot is not one of this Domain's");
    slot = id_of(slot);
    detail::Reporter reporter;
    std::size_t expansion = 0;
    detail::Scope scope{*data_, reporter, expansion};
    const Path nowhere;
    const bool is_condition = type == ExpressionType::condition;
    auto compiled = detail::Translator(scope, text, {slot, id_of(thing_type)}, {nowhere})
                        .expression(is_condition ? model::FactType::boolean : model::FactType::real,
                                    is_condition ? "a condition" : "this");
    if (!compiled) return Error(reporter.take());
    return std::move(*compiled);
}

}  // namespace ploy
