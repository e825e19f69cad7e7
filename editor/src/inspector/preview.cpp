#include "inspector/preview.hpp"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "document/names_in_scope.hpp"
#include "document/strings.hpp"
#include "look/widgets.hpp"
#include "ploy/json/load.hpp"
#include "session/analysis.hpp"

namespace ploy::editor {
namespace {

struct PreviewScene {
    const char* caption;
    /// Half its width, in units.
    double reach;
    /// A file, and where in it the component goes.
    const char* text;
    Path socket;
};

PreviewScene body_stage() {
    return {"Preview: racing, turning and resting", 7, R"({"ploy": 1,
      "actions": [{"name": "dance", "do": {"strategy": "phases", "repeat": true, "phases": [
        {"duration": 5, "do": {"strategy": "follow_path", "points": [[4, 2], [4, -2], [-4, 2], [-4, -2]], "loop": true}},
        {"duration": 1.5}]}}],
      "goals": [{"name": "show", "perform": ["dance"]}],
      "agents": [{"name": "a", "stats": {"radius": 0.3, "max_speed": 6, "max_acceleration": 18}, "body": [{}]}],
      "scenes": [{"name": "s", "duration": 26, "spawns": [{"name": "a", "count": 1}]}]})",
            Path() / "agents" / 0 / "body" / 0};
}

PreviewScene flock_stage() {
    return {"Preview: a flock of fifty", 17, R"({"ploy": 1,
      "agents": [{"name": "a", "stats": {"radius": 0.25, "max_speed": 5, "max_acceleration": 14},
        "idle": {"strategy": "priority", "of": [{"strategy": "contain", "position": [0, 0], "size": [30, 14], "radius": 6}, {}]}}],
      "scenes": [{"name": "s", "duration": 20, "spawns": [{"name": "a", "count": 50, "spread": 6}]}]})",
            Path() / "agents" / 0 / "idle" / "of" / 1};
}

PreviewScene fear_stage() {
    return {"Preview: blue hunts green and fears red", 13, R"({"ploy": 1,
      "agents": [
        {"name": "danger", "stats": {"rank": 3, "radius": 0.8, "max_speed": 2}, "idle": {"strategy": "orbit", "position": [3, 0], "radius": 2}},
        {"name": "hunter", "stats": {"rank": 2, "radius": 0.55},
         "idle": {"strategy": "priority", "of": [{"strategy": "contain", "position": [0, 0], "size": [23, 10], "radius": 4}, {}]}},
        {"name": "food", "stats": {"rank": 1, "radius": 0.3, "max_speed": 1}, "idle": {"strategy": "orbit", "position": [4, 0], "radius": 3}}],
      "scenes": [{"name": "s", "duration": 8, "spawns": [
        {"name": "danger", "agent": "danger", "position": [3, 2]}, {"name": "hunter", "agent": "hunter", "position": [-3, -1]},
        {"name": "food", "agent": "food", "position": [4, -1], "count": 4, "spread": 2}]}]})",
            Path() / "agents" / 1 / "idle" / "of" / 1};
}

const ComponentSpec* spec_of(const Value& value, const Registry& registry) {
    if (value["strategy"].is_text()) return registry.find(Role::strategy, value["strategy"].text());
    for (const Role role : {Role::body, Role::sense, Role::target}) {
        if (const ComponentSpec* spec = registry.find(role, value["kind"].text())) return spec;
    }
    return nullptr;
}

std::optional<PreviewScene> stage_for(const ComponentSpec& spec) {
    if (spec.kind == "chain" || spec.kind == "tail") return body_stage();
    if (spec.kind == "flock") return flock_stage();
    return find_named(spec.parameters, "fear") != nullptr ? std::optional(fear_stage()) : std::nullopt;
}

const Value* first_staged(const Value& value, const Registry& registry) {
    if (const ComponentSpec* spec = spec_of(value, registry); spec != nullptr && stage_for(*spec)) return &value;
    for (const Value& item : value.items()) {
        if (const Value* found = first_staged(item, registry)) return found;
    }
    for (const Member& member : value.members()) {
        const bool is_own = member.key != "extras" && member.key != "actions" && member.key != "facts";
        if (const Value* found = is_own ? first_staged(member.value, registry) : nullptr) return found;
    }
    return nullptr;
}

/// What an expression written in `item` comes to at the start of the current plan.
std::optional<double> value_at_start(const Session& session, const Path& item, std::string_view expression) {
    const auto& situation = session.analysis().situation;
    if (!situation) return std::nullopt;
    const Domain& domain = situation->domain;
    const auto part = last_index(enclosing(item, ItemKind::part));
    const auto& parts = session.analysis().document->parts;
    SlotId self;
    for (std::size_t i = 0; part && *part < parts.size() && i < domain.slots().size() && !self.valid(); ++i) {
        if (domain.slots()[i].part == parts[*part].name) self = SlotId(i);
    }
    const auto compiled = domain.compile(expression, ExpressionType::number, self);
    const double value = compiled ? compiled->evaluate(situation->start) : NAN;
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

struct Staged {
    Value component;
    /// What stands in for each expression.
    QStringList notes;
};

/// The component as the stage can run it. The stage lacks the agent's facts, so expressions become numbers.
Staged staged_component(const Session& session, const Path& item, const Value& component, const ComponentSpec& spec) {
    const ComponentSpec* hunting = session.registry().find(Role::strategy, "hunt_or_flee");
    const ComponentSpec& shown = find_named(spec.parameters, "fear") != nullptr && hunting != nullptr ? *hunting : spec;
    Staged result{Value::Object{{std::string(kind_key(shown.role)), shown.kind}}};
    for (const Member& member : component.members()) {
        const ParameterSpec* parameter = find_named(shown.parameters, member.key);
        if (parameter == nullptr) continue;
        if (!member.value.is_text() || parameter->type == ParameterType::choice) {
            result.component.set(member.key, member.value);
        } else if (parameter->type == ParameterType::quantity) {
            const auto value = value_at_start(session, item, member.value.text());
            if (value) {
                result.component.set(member.key, std::clamp(*value, parameter->min.value_or(-HUGE_VAL),
                                                            parameter->max.value_or(HUGE_VAL)));
            }
            result.notes.append(qt(member.key) + (value ? " is " + brief_number(*value) : " is left at its default"));
        }
    }
    return result;
}

}  // namespace

Preview::Preview(Session& session)
    : Canvas({.least_zoom = 1, .most_zoom = 200, .fitting_zoom = 60, .y_up = true}),
      session_(session),
      world_painter_(playback_) {
    setAccessibleName("Preview");
    setFocusPolicy(Qt::NoFocus);
    setFixedHeight(170);
    playback_.set_looping(true);
    connect(&playback_, &Playback::updated, this, qOverload<>(&QWidget::update));
    hide();
}

void Preview::show_near(const Path& place) {
    const Path item = item_holding(place);
    const Value* component = nullptr;
    for (Path around = place; component == nullptr && item != Path() && item.contains(around);
         around = around.parent()) {
        component = first_staged(session_.document().at(around), session_.registry());
    }
    setVisible(component != nullptr);
    if (component == nullptr) return;

    const ComponentSpec& spec = *spec_of(*component, session_.registry());
    const auto [staged, notes] = staged_component(session_, item, *component, spec);
    notes_ = notes.isEmpty() ? QString() : "From the plan's start: " + notes.join(", ");
    if (std::exchange(shown_, staged) == staged) return;
    const PreviewScene stage = *stage_for(spec);
    Value file = json::read_value(stage.text).value();
    Edit(file).set(stage.socket, staged);
    auto document = json::from_value(file);
    if (!document) return;
    // The motion goes on from the same moment while a slider moves.
    const std::int64_t snapshot = std::exchange(caption_, stage.caption) == stage.caption ? playback_.tick() : 0;
    playback_.load(std::make_shared<const model::Document>(*std::move(document)), {});
    playback_.seek(snapshot);
    stage_ = {-stage.reach, -stage.reach / 2, 2 * stage.reach, stage.reach};
    fit();
}

void Preview::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paint_grid(painter, 20);
    if (playback_.world() != nullptr) {
        world_painter_.paint(painter, {Viewpoint::top, to_screen()}, rect(), {.labels = false, .cards = false});
    } else if (!playback_.failure().empty()) {
        paint_hint(painter, rect(), capitalised(qt(playback_.failure().front().message)));
    }
    painter.setFont(scaled_font(0.86));
    painter.setPen(colour(ColourId::muted));
    painter.drawText(rect().adjusted(6, 4, 0, 0), caption_);
    painter.drawText(rect().adjusted(6, 0, -6, -4), Qt::AlignBottom | Qt::TextWordWrap, notes_);
}

void Preview::showEvent(QShowEvent* /*event*/) { playback_.set_playing(true); }
void Preview::hideEvent(QHideEvent* /*event*/) { playback_.set_playing(false); }

}  // namespace ploy::editor
