#include "ploy/agent/build_cache.hpp"

#include <algorithm>
#include <map>

#include "ploy/core/text.hpp"
#include "ploy/search/detail/compiler.hpp"

namespace ploy {
namespace {

Result<> check_name(std::string_view kind, std::string_view name, std::span<const std::string_view> known) {
    if (std::ranges::find(known, name) != known.end()) return {};
    return Error("there is no " + std::string(kind) + " named " + text::quote(name) + text::suggest(name, known));
}

using Selection = std::optional<std::vector<std::string>>;

/// Writes each choice of items in one way, so that builds that are the same compare equal.
void make_canonical(Selection& chosen, std::span<const std::string_view> all) {
    if (!chosen) return;
    std::ranges::sort(*chosen);
    chosen->erase(std::unique(chosen->begin(), chosen->end()), chosen->end());
    const auto is_chosen = [&](std::string_view name) {
        return std::binary_search(chosen->begin(), chosen->end(), name);
    };
    if (chosen->size() == all.size() && std::ranges::all_of(all, is_chosen)) chosen.reset();
}

Result<> choose(Selection& chosen, std::span<const std::string_view> all, std::string_view kind, std::string_view name,
                bool present) {
    if (Result<> known = check_name(kind, name, all); !known) return known;
    if (!chosen) chosen.emplace(all.begin(), all.end());
    std::erase(*chosen, name);
    if (present) chosen->emplace_back(name);
    return {};
}

}  // namespace

struct BuildCache::Shelf {
    Shelf(model::Document from, const CompileOptions& options)
        : document(std::move(from)), compiler(document, options) {}

    const model::Document document;
    const std::vector<std::string_view> actions = text::names_of(document.actions);
    const std::vector<std::string_view> goals = text::names_of(document.goals);
    detail::Compiler compiler;
    /// By the agent's name.
    std::multimap<std::string, std::pair<model::Agent, Blueprint>> builds;
};

BuildCache::BuildCache(model::Document document, const CompileOptions& options)
    : shelf_(std::make_unique<Shelf>(std::move(document), options)) {}

BuildCache::BuildCache(BuildCache&& other) noexcept = default;
BuildCache& BuildCache::operator=(BuildCache&& other) noexcept = default;
BuildCache::~BuildCache() = default;

const model::Document& BuildCache::document() const { return shelf_->document; }

std::size_t BuildCache::size() const { return shelf_->builds.size(); }

std::size_t BuildCache::bytes() const { return shelf_->compiler.bytes(); }

Result<Blueprint> BuildCache::get(std::string_view agent) {
    const auto found = shelf_->compiler.find(agent);
    return found ? get(**found) : found.error();
}

Result<Blueprint> BuildCache::get(const model::Agent& build) {
    model::Agent key = build;
    make_canonical(key.actions, shelf_->actions);
    make_canonical(key.goals, shelf_->goals);
    for (auto [known, end] = shelf_->builds.equal_range(build.name); known != end; ++known) {
        if (known->second.first == key) return known->second.second;
    }
    const auto domain = shelf_->compiler.compile(build);
    if (!domain) return domain.error();
    const Blueprint blueprint(*domain);
    shelf_->builds.emplace(build.name, std::pair(std::move(key), blueprint));
    return blueprint;
}

Result<Blueprint> BuildCache::with_part(const Domain& from, std::string_view slot,
                                        std::optional<std::string_view> part) {
    model::Agent build = from.agent();
    if (const Result<> known = check_name("slot", slot, text::names_of(build.slots)); !known) return known.error();
    std::ranges::find(build.slots, slot, &model::Slot::name)->part = part;
    return get(build);
}

Result<Blueprint> BuildCache::with_action(const Domain& from, std::string_view action, bool present) {
    model::Agent build = from.agent();
    const Result<> chosen = choose(build.actions, shelf_->actions, "top-level action", action, present);
    return chosen ? get(build) : chosen.error();
}

Result<Blueprint> BuildCache::with_goal(const Domain& from, std::string_view goal, bool present) {
    model::Agent build = from.agent();
    const Result<> chosen = choose(build.goals, shelf_->goals, "top-level goal", goal, present);
    return chosen ? get(build) : chosen.error();
}

}  // namespace ploy
