#include "arena/figure.hpp"

#include <QString>
#include <algorithm>

#include "document/names_in_scope.hpp"
#include "document/strings.hpp"
#include "ploy/json/write.hpp"

namespace ploy::editor {
namespace {

bool says_any(const QString& text, std::initializer_list<const char*> words) {
    return std::ranges::any_of(words, [&](const char* word) { return text.contains(word, Qt::CaseInsensitive); });
}

LimbRole role_named(const QString& name) {
    if (says_any(name, {"leg", "tread", "wheel", "track", "feet", "drive"})) return LimbRole::legs;
    if (says_any(name, {"head", "sensor", "eye", "brain"})) return LimbRole::head;
    if (says_any(name, {"body", "hull", "torso", "chassis", "core", "armour", "armor"})) return LimbRole::hull;
    if (says_any(name, {"arm", "weapon", "gun", "hand", "turret"})) return LimbRole::arm;
    return LimbRole::module;
}

LimbLook look_of(const model::Part& part, LimbRole role) {
    const QString name = qt(part.name);
    if (role == LimbRole::legs) {
        if (says_any(name, {"wheel"})) return LimbLook::wheels;
        return says_any(name, {"leg", "walk", "spider", "strid"}) ? LimbLook::walker : LimbLook::plain;
    }
    if (says_any(name, {"hammer", "fist", "club", "mace"})) return LimbLook::hammer;
    if (says_any(name, {"flam", "torch"})) return LimbLook::flamer;
    QString strategy_text = name;
    for (const model::Action& action : part.actions) {
        if (!action.strategy) continue;
        strategy_text += ' ' + qt(action.strategy->kind) +
                         qt(json::write_value(action.strategy->parameters, json::Layout::one_line));
    }
    if (says_any(strategy_text, {"laser", "beam", "\"ray\"", " ray{"})) return LimbLook::laser;
    if (says_any(strategy_text, {"projectile", "cannon", "launcher", "gun", "rifle", "shoot"})) return LimbLook::cannon;
    return says_any(strategy_text, {"saw", "blade", "hitbox", "strike"}) ? LimbLook::saw : LimbLook::plain;
}

LimbRole role_of(const model::Slot& slot, const model::Part* part) {
    LimbRole role = role_named(qt(slot.name));
    if (role != LimbRole::module || part == nullptr) return role;
    role = role_named(qt(part->kind.value_or(part->name)));
    return role == LimbRole::module && look_of(*part, role) != LimbLook::plain ? LimbRole::arm : role;
}

}  // namespace

std::vector<Limb> figure_of(const model::Document& document, const model::Agent& agent) {
    std::vector<Limb> figure;
    int left_arms = 0;
    int right_arms = 0;
    int modules = 0;
    for (const model::Slot& slot : agent.slots) {
        const model::Part* part = slot.part ? find_named(document.parts, *slot.part) : nullptr;
        Limb limb{.role = role_of(slot, part), .states = part != nullptr ? part->states.size() : 0};
        if (limb.role != LimbRole::arm && std::ranges::count(figure, limb.role, &Limb::role) > 0)
            limb.role = LimbRole::module;
        if (part != nullptr) limb.look = look_of(*part, limb.role);
        switch (limb.role) {
            case LimbRole::legs: limb.anchor = {-0.62, -0.72}; break;
            case LimbRole::hull: limb.anchor = {-0.38, 0.22}; break;
            case LimbRole::head: limb.anchor = {0.2, 0}; break;
            case LimbRole::arm: {
                const QString name = qt(slot.name);
                const bool left = says_any(name, {"left"}) || (!says_any(name, {"right"}) && left_arms < right_arms);
                const int rank = (left ? left_arms : right_arms)++;
                limb.anchor = {0.2 - 0.55 * rank, (left ? 1 : -1) * (0.7 + 0.3 * rank)};
                break;
            }
            case LimbRole::module: {
                const int rank = modules / 3;
                limb.anchor = {-0.8 - 0.36 * rank,
                               std::array{0.0, 0.36, -0.36}[static_cast<std::size_t>(modules++ % 3)]};
                break;
            }
        }
        figure.push_back(limb);
    }
    return figure;
}

bool is_broken(const Limb& limb, const LimbState& state) { return limb.states > 1 && state.state + 1 == limb.states; }

}  // namespace ploy::editor
