#include "ploy/agent/save.hpp"

#include <algorithm>

#include "changes.hpp"
#include "checksum.hpp"
#include "counterparts.hpp"
#include "ploy/agent/detail/refusal.hpp"
#include "ploy/agent/detail/saved.hpp"
#include "ploy/core/text.hpp"
#include "refit.hpp"
#include "saving/mind_bytes.hpp"

// Saved bytes are the magic, the version, the Label, the Mind, the body's words, and a CRC-32 of all that.
namespace ploy {
namespace detail {
namespace {

constexpr std::string_view save_magic = "PLOYSAVE";
constexpr std::uint64_t save_version = 2;
constexpr std::size_t version_bytes = 2;
constexpr std::size_t crc_bytes = 4;

/// Says whose state follows.
struct Label {
    Refit refit;
    Signature signature;
    /// The Domain had all its tables, which decide between equally cheap plans.
    bool prepared = false;
};

void write_label(const Label& label, Output& out) {
    out.text(label.refit.agent);
    out.count(label.refit.parts.size());
    for (const Refit::Fitting& fitting : label.refit.parts) {
        out.text(fitting.slot);
        out.count(fitting.part.has_value());
        if (fitting.part) out.text(*fitting.part);
    }
    for (const auto* choices : {&label.refit.actions, &label.refit.goals}) {
        out.count(choices->size());
        for (const Refit::Choice& choice : *choices) {
            out.text(choice.name);
            out.count(choice.present);
        }
    }
    for (const std::uint64_t hash : label.signature.names) out.fixed(hash, sizeof(hash));
    out.fixed(label.signature.tuning, sizeof(label.signature.tuning));
    out.count(label.prepared);
}

Label read_label(Input& in) {
    Label label{.refit = {.agent = std::string(in.text())}};
    for (std::size_t left = in.length(); left > 0 && in.ok(); --left) {
        Refit::Fitting& fitting = label.refit.parts.emplace_back();
        fitting.slot = in.text();
        if (in.count() != 0) fitting.part = in.text();
    }
    for (auto* choices : {&label.refit.actions, &label.refit.goals}) {
        for (std::size_t left = in.length(); left > 0 && in.ok(); --left) {
            choices->push_back({std::string(in.text()), in.count() != 0});
        }
    }
    for (std::uint64_t& hash : label.signature.names) hash = in.fixed(sizeof(hash));
    label.signature.tuning = in.fixed(sizeof(label.signature.tuning));
    label.prepared = in.count() != 0;
    return label;
}

struct Opened {
    Label label;
    /// At the Mind.
    Input in;
};

Result<Opened> open_saved(std::span<const std::byte> bytes) {
    const auto magic = std::as_bytes(std::span(save_magic));
    const std::size_t compared = std::min(bytes.size(), magic.size());
    if (bytes.empty() || !std::ranges::equal(bytes.first(compared), magic.first(compared))) {
        return Error(bytes.empty() ? "there are no bytes to restore an agent from"
                                   : "these bytes are not a saved agent");
    }
    if (bytes.size() < magic.size() + version_bytes + crc_bytes) return damaged_save("it is cut short");
    const auto covered = bytes.first(bytes.size() - crc_bytes);
    Input in(covered.subspan(magic.size()));
    const std::uint64_t version = in.fixed(version_bytes);
    if (version > save_version) {
        return Error("the agent was saved in version " + std::to_string(version) +
                     " of the format, and this release of Ploy reads up to version " + std::to_string(save_version));
    }
    if (version == 0 || Input(bytes.last(crc_bytes)).fixed(crc_bytes) != crc32(covered)) {
        return damaged_save("its checksum is wrong, so it has been changed or cut short");
    }
    Label label = read_label(in);
    if (!in.ok()) return damaged_save(in.fault());
    return Opened{std::move(label), in};
}

Result<> check_match(const Label& label, const Blueprint& build) {
    const std::string saved = text::quote(label.refit.agent);
    if (label.refit.agent != build.domain().agent().name) {
        return Error("the saved agent is a " + saved + ", and cannot be restored into a " +
                     text::quote(build.domain().agent().name));
    }
    for (std::size_t kind = 0; kind < Signature::kinds.size(); ++kind) {
        if (label.signature.names[kind] == build.data().analysis->signature.names[kind]) continue;
        return Error("the saved " + saved + " has other " + std::string(Signature::kinds[kind]) + " than this one; " +
                     (label.refit == refit_of(build.domain())
                          ? "restore it under the file that it was saved with, and then reload"
                          : "give `restore` a BuildCache, so that it can swap what the game had swapped"));
    }
    return {};
}

/// Gives the Mind those of the receiver's rules that the saved agent had.
Result<> lend_rules(const Mind& receiver, const std::vector<ActionId>& ruled, Mind& mind) {
    if (ruled.empty()) return {};
    const Counterparts same(receiver.domain(), mind.domain());
    const auto rules =
        receiver.extras ? std::span<const GameRule>(receiver.extras->rules) : std::span<const GameRule>();
    for (const ActionId action : ruled) {
        const auto rule = std::ranges::find(rules, action, [&](const GameRule& each) { return same(each.action); });
        if (rule == rules.end()) {
            return Error("the saved agent had a rule on " + text::quote(mind.domain()[action].name) +
                         ", and code is not saved; call `set_rule` before `restore`");
        }
        mind.extras->rules.push_back({action, rule->rule, rule->home});
        mind.extras->overlay.set_rule(action, translate_rule(*rule, mind.domain()));
    }
    return {};
}

/// A search is deterministic, so running it again for as long gives the same open list, which can be megabytes.
void repeat_search(SavedSearch saved, Mind& mind) {
    for (const ActionId action : saved.ruled) {
        const Overlay::Entry* entry = mind.owner->overlay().find(action);
        if (entry) saved.overlay.set_rule(action, entry->rule);
    }
    // The agent's own limit bounds what any bytes can make this cost.
    const Query query{.start = saved.start,
                      .goal = mind.thought.searching,
                      .held = saved.held,
                      .overlay = &saved.overlay,
                      .origin = saved.origin,
                      .places = saved.places,
                      .max_nodes = std::min(saved.max_nodes, mind.options().max_nodes),
                      .weight = saved.weight,
                      .build_tables = saved.build_tables};
    PendingSearch& pending = mind.paused.emplace(mind.memory);
    pending.search.start(mind.domain(), query);
    pending.remember(query);
    pending.rival.assign(saved.rival.begin(), saved.rival.end());
    pending.spent = pending.search.run(saved.spent);
}

void think_over(Mind& mind) {
    mind.thought.searching = {};
    mind.thought.second_try = false;
    mind.thought.exhausted_until = 0;
    mind.touch();
    mark_all_stale(mind);
    const std::vector<Place> places = fixed_places(mind.domain());
    for (std::size_t index = 0; index < places.size(); ++index) {
        if (places[index].status == Place::Status::at_position) mind.extras->targets[index].given.place = places[index];
    }
}

Result<> restore_as(const Blueprint& build, Agent& agent, std::span<const std::byte> bytes) {
    Result<Restored> restored = read_saved(bytes, build, agent);
    if (!restored) return restored.error();
    if (!restored->body.empty()) return Error("the agent was saved with its body; restore it into a `body::Actor`");
    agent = std::move(restored->agent);
    return {};
}

}  // namespace

Error damaged_save(std::string_view why) { return Error("the saved agent is damaged: " + std::string(why)); }

Result<std::vector<std::byte>> save_with_body(const Agent& agent, std::span<const std::uint64_t> body) {
    const Mind& mind = *Mind::of(agent);
    if (mind.frame) return Error("an agent cannot be saved from inside its own tick; save it when the tick is over");
    Output out;
    out.append(std::as_bytes(std::span(save_magic)));
    out.fixed(save_version, version_bytes);
    write_label({refit_of(mind.domain()), mind.analysis().signature, mind.domain().prepare(0)}, out);
    write_mind(mind, out);
    out.count(body.size());
    for (const std::uint64_t word : body) out.count(word);
    out.fixed(crc32(out.bytes()), crc_bytes);
    return std::vector<std::byte>(out.bytes().begin(), out.bytes().end());
}

bool saved_as(std::span<const std::byte> bytes, const Blueprint& build) {
    const Result<Opened> opened = open_saved(bytes);
    return opened && check_match(opened->label, build);
}

Result<Restored> read_saved(std::span<const std::byte> bytes, const Blueprint& build, const Agent& receiver) {
    const Mind& old = *Mind::of(receiver);
    if (old.frame) return Error("an agent cannot be restored from inside its own tick");
    Result<Opened> opened = open_saved(bytes);
    if (!opened) return opened.error();
    auto& [label, in] = *opened;
    if (const Result<> matched = check_match(label, build); !matched) return matched.error();

    Restored restored{.agent = Agent(build.inheriting(old.blueprint), old.memory),
                      .retuned = label.signature.tuning != build.data().analysis->signature.tuning};
    Mind& mind = *Mind::of(restored.agent);
    Unfinished rest = read_mind(in, mind);
    for (std::size_t left = in.length(); left > 0 && in.ok(); --left) restored.body.push_back(in.count());
    if (in.left() > 0) in.fail("there are bytes after its end");
    if (!in.ok()) return damaged_save(in.fault());
    if (const Result<> lent = lend_rules(old, rest.ruled, mind); !lent) return lent.error();

    if (label.prepared) mind.domain().prepare();
    if (restored.retuned) {
        think_over(mind);
    } else if (rest.search) {
        repeat_search(std::move(*rest.search), mind);
    }
    return restored;
}

}  // namespace detail

Result<std::vector<std::byte>> save(const Agent& agent) { return detail::save_with_body(agent, {}); }

Result<> restore(Agent& agent, std::span<const std::byte> bytes) {
    return detail::noted(agent, detail::restore_as(agent.blueprint(), agent, bytes));
}

Result<> restore(Agent& agent, std::span<const std::byte> bytes, BuildCache& builds) {
    if (detail::saved_as(bytes, agent.blueprint())) return restore(agent, bytes);
    const Result<Blueprint> build = saved_build(bytes, builds);
    return detail::noted(agent, build ? detail::restore_as(*build, agent, bytes) : build.error());
}

Result<Blueprint> saved_build(std::span<const std::byte> bytes, BuildCache& builds) {
    const auto opened = detail::open_saved(bytes);
    if (!opened) return opened.error();
    const Result<model::Agent> build = detail::refitted(builds.document(), opened->label.refit);
    return build ? builds.get(*build) : build.error();
}

}  // namespace ploy
