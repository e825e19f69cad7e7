#include "ploy/agent/save.hpp"

#include <algorithm>

#include "execution/action_hub.hpp"
#include "ploy/agent/detail/refusal.hpp"
#include "ploy/agent/detail/saved.hpp"
#include "ploy/core/text.hpp"
#include "ploy/search/compile.hpp"
#include "rebuild.hpp"
#include "saving/envelope.hpp"
#include "saving/label.hpp"
#include "scheduling/tick.hpp"

// The content is an Archive with the fields `label`, `agent` and `body`. Adding a field needs no new version.
namespace ploy {
namespace detail {

static void serialize(Archive& archive, Refit::Fitting& fitting) {
    archive("slot", fitting.slot);
    archive("part", fitting.part);
}

static void serialize(Archive& archive, Refit::Choice& choice) {
    archive("name", choice.name);
    archive("present", choice.present);
}

void SaveLabel::fields(Archive& archive) {
    archive("agent", refit.agent);
    archive("parts", refit.parts);
    archive("actions", refit.actions);
    archive("goals", refit.goals);
    archive("names", signature.names);
    archive("tuning", signature.tuning);
    archive("body", signature.body);
    archive("run", run);
}

namespace {

constexpr Envelope saved_agent{.magic = "PLOYSAVE",
                               .version = 2,
                               .restored = "an agent",
                               .saved = "a saved agent",
                               .was_saved = "the agent was saved",
                               .is_damaged = "the saved agent is damaged"};

Error damaged_save(std::string_view why) { return saved_agent.damaged(why); }

struct OpenedSave {
    std::uint64_t version = 0;
    SaveLabel label;
    /// The Archive, or in version 1 what follows the label.
    Bytes content;
};

Result<OpenedSave> open_saved(Bytes bytes) {
    const Result<Envelope::Opened> envelope = saved_agent.open(bytes);
    if (!envelope) return envelope.error();
    Input in(envelope->content);
    OpenedSave opened{.version = envelope->version};
    if (opened.version == 1) {
        opened.label = read_version1_label(in);
    } else {
        Archive archive(in.rest());
        archive("label", opened.label);
        if (!archive.ok()) in.fail(archive.fault());
    }
    if (!in.ok()) return damaged_save(in.fault());
    opened.content = in.rest();
    return opened;
}

/// Whether the document has the part, and that slot of the agent accepts it.
bool can_fit(const model::Document& document, const model::Agent& agent, const Refit::Fitting& fitting) {
    if (!fitting.part) return true;
    const auto part = std::ranges::find(document.parts, *fitting.part, &model::Part::name);
    const auto slot = std::ranges::find(agent.slots, fitting.slot, &model::Slot::name);
    if (part == document.parts.end() || slot == agent.slots.end()) return false;
    return slot->accepts.empty() || (part->kind && std::ranges::count(slot->accepts, *part->kind) > 0);
}

/// The document's agent with the saved agent's changes, but for any part that can no longer be fitted.
Result<model::Agent> saved_agent_in(const model::Document& document, Refit refit) {
    if (const model::Agent* agent = written_agent(document, refit.agent))
        std::erase_if(refit.parts, [&](const Refit::Fitting& fitting) { return !can_fit(document, *agent, fitting); });
    return refitted(document, refit);
}

Result<> check_match(const OpenedSave& save, const Blueprint& build) {
    const Domain& domain = build.domain();
    const std::string name = text::quote(save.label.refit.agent);
    if (save.label.refit.agent != domain.agent().name) {
        return Error("the saved agent is a " + name + ", and cannot be restored into a " +
                     text::quote(domain.agent().name));
    }
    const auto& names = save.label.signature.names;
    const auto differing = std::ranges::mismatch(names, build.data().analysis->signature.names).in1;
    if (differing == names.end()) return {};
    const std::string differs = "the saved " + name + " has other " +
                                std::string(Signature::kinds[static_cast<std::size_t>(differing - names.begin())]) +
                                " than this one; ";
    const model::Document& document = behaviour_of(domain);
    const Result<model::Agent> saved = saved_agent_in(document, save.label.refit);
    if (saved && refit_of(document, *saved) != refit_of(document, domain.agent())) {
        return Error(differs + "give `restore` a BuildCache, so that it can swap what the game had swapped");
    }
    if (save.version > 1) return {};
    return Error(differs +
                 "version 1 holds no names, so restore it under the file that it was saved with, and save it again");
}

/// Gives what the save has that the agent's Domain lacks.
Result<Diagnostics> read_fields(const OpenedSave& save, AgentParts& agent, const BodyFields& body) {
    Output migrated;
    if (save.version == 1) {
        Input in(save.content);
        Archive writer(Archive::Mode::write);
        writer.use(agent.domain());
        migrate_version1(in, writer);
        if (!in.ok()) return damaged_save(in.fault());
        writer.write_to(migrated);
    }
    Archive archive(save.version == 1 ? migrated.bytes() : save.content);
    archive.use(agent.domain(), save.label.signature.names == agent.analysis().signature.names);
    bool has_agent = false;
    bool has_body = false;
    archive.field("agent", [&] {
        has_agent = true;
        agent.fields(archive);
    });
    archive.field("body", [&] {
        has_body = true;
        if (body) body(archive);
    });
    if (!archive.require(has_agent, "it holds no agent")) return damaged_save(archive.fault());
    if (has_body && !body) return Error("the agent was saved with its body; restore it into a `body::Actor`");
    if (body && !has_body) return Error("the agent was saved without a body; restore it into an `Agent`");
    Diagnostics warnings;
    for (const std::string& item : archive.missing())
        warnings.push_back(warning_at({}, "the save has " + item + ", which the agent no longer has"));
    return warnings;
}

/// For a save from another behaviour. Ends the side runs, and the first unless it `goes_on`, calling no strategy.
void think_over(AgentCore& agent, bool goes_on) {
    agent.planner.restart(agent.channel);
    agent.planner.goals().note_new_domain([](GoalId /*goal*/) { return false; });
    agent.channel.disturb();
    if (agent.targets) agent.targets->place(agent.domain());
    if (agent.near) agent.near->note_new_domain();
    if (goes_on && !agent.sides) return;
    const SoloFrame solo(agent, nullptr, 0);
    if (agent.sides) agent.sides->note_opening();
    agent.each_run([&](ActionChannel& run) {
        if (goes_on && &run == &agent.channel) return;
        run.rebind(nullptr);
        ActionHub(agent, run).cancel(Cause::withdrawn);
    });
}

bool has_clashing_runs(const AgentCore& agent) {
    return agent.find_run([&](const ActionChannel& one) {
        return agent.find_run([&](const ActionChannel& other) {
            return &one != &other && clashes(agent, one.planned(), other);
        }) != nullptr;
    });
}

RestoreResult restore_as(const Result<Blueprint>& build, Agent& agent, Bytes bytes) {
    Result<RestoredAgent> restored = build ? read_saved(bytes, *build, agent, {}) : build.error();
    if (!restored) return {noted(agent, restored.error())};
    agent = std::move(restored->agent);
    return {{}, std::move(restored->warnings)};
}

}  // namespace

Result<std::vector<std::byte>> save_with_body(const Agent& agent, const BodyFields& body) {
    AgentCore& core = *agent.core();
    if (core.frame) return Error("an agent cannot be saved from inside its own tick; save it when the tick is over");
    const Domain& domain = agent.domain();
    SaveLabel label{refit_of(behaviour_of(domain), domain.agent()), core.analysis().signature,
                    run_signature(domain, agent.action())};
    Archive archive(Archive::Mode::write);
    archive.use(domain);
    archive("label", label);
    archive("agent", core);
    if (body) archive.field("body", [&] { body(archive); });
    if (!archive.ok()) return Error("the actor cannot be saved, since " + std::string(archive.fault()));
    return saved_agent.seal(archive);
}

bool saved_as(Bytes bytes, const Blueprint& build) {
    const Result<OpenedSave> save = open_saved(bytes);
    return save && save->label.refit.agent == build.domain().agent().name &&
           save->label.signature.names == build.data().analysis->signature.names;
}

Result<RestoredAgent> read_saved(Bytes bytes, const Blueprint& build, const Agent& receiver, const BodyFields& body) {
    const AgentCore& old = *receiver.core();
    if (old.frame) return Error("an agent cannot be restored from inside its own tick");
    const Result<OpenedSave> save = open_saved(bytes);
    if (!save) return save.error();
    if (const Result<> matched = check_match(*save, build); !matched) return matched.error();

    RestoredAgent restored{.agent = Agent(build.inheriting(old.blueprint), old.memory())};
    AgentCore& agent = *restored.agent.core();
    Result<Diagnostics> warnings = read_fields(*save, agent, body);
    if (!warnings) return warnings.error();
    restored.warnings = std::move(*warnings);
    if (const ActionId ruled = complete_after_reading(agent, old); ruled.valid()) {
        return Error("the saved agent had a rule on " + text::quote(agent.domain()[ruled].name) +
                     ", and code is not saved; call `set_rule` before `restore`");
    }

    const SaveLabel& label = save->label;
    const Signature& signature = agent.analysis().signature;
    const bool same_names = label.signature.names == signature.names;
    const bool same_tuning = label.signature.tuning == signature.tuning;
    const bool idling = agent.channel.phase() == ActionChannel::Phase::idling;
    const bool runnable =
        !agent.channel.busy() || (idling ? agent.analysis().has_idle : agent.channel.action().valid());
    restored.changed = !same_names || !same_tuning || !runnable || !restored.warnings.empty();
    restored.same_body = !restored.changed || label.signature.body == signature.body;
    restored.same_run = !restored.changed || label.run == run_signature(agent.domain(), agent.channel.action());
    if (restored.changed) {
        // With the same names, a strategy has at most had its parameters tuned. A body carries over only the one that
        // has its legs.
        const bool has_legs = overlap(agent.domain()[agent.channel.action()].uses, Channels::legs);
        think_over(agent, runnable && has_legs && (same_names || restored.same_run));
    } else if (const std::string_view fault = agent.planner.contradiction(agent.channel); !fault.empty()) {
        return damaged_save(fault);
    } else if (agent.sides && has_clashing_runs(agent)) {
        return damaged_save("it runs two actions that need the same channel");
    } else {
        agent.planner.repeat_search(agent.situation());
    }
    return restored;
}

}  // namespace detail

Result<std::vector<std::byte>> save(const Agent& agent) { return detail::save_with_body(agent, {}); }

RestoreResult restore(Agent& agent, std::span<const std::byte> bytes) {
    return detail::restore_as(agent.blueprint(), agent, bytes);
}

RestoreResult restore(Agent& agent, std::span<const std::byte> bytes, BuildCache& builds) {
    if (detail::saved_as(bytes, agent.blueprint())) return restore(agent, bytes);
    return detail::restore_as(saved_build(bytes, builds), agent, bytes);
}

Result<Blueprint> saved_build(std::span<const std::byte> bytes, BuildCache& builds) {
    const auto save = detail::open_saved(bytes);
    if (!save) return save.error();
    const Result<model::Agent> build = detail::saved_agent_in(builds.document(), save->label.refit);
    return build ? builds.get(*build) : build.error();
}

}  // namespace ploy
