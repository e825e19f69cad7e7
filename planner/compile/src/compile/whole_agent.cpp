#include "compile/whole_agent.hpp"

#include "engine/search_data.hpp"

namespace ploy::detail {

std::shared_ptr<DomainData> compile_agent(const Source& source, const model::Agent& agent, const Path& path) {
    if (source.reporter.full()) return nullptr;
    const auto build = gather(source, agent, path);
    if (!build) return nullptr;
    auto domain = std::make_shared<DomainData>();
    domain->agent = agent;
    domain->path = path;
    domain->vocabulary = source.vocabulary;
    declare_facts(source, *build, *domain);
    compile_behaviour(source, *build, *domain);
    return domain;
}

Domain seal(std::shared_ptr<DomainData> domain, const CompileOptions& options) {
    give_keys(*domain);
    domain->search_data = std::make_shared<const SearchData>(*domain, options.table_bytes);
    return Domain(std::move(domain));
}

}  // namespace ploy::detail
