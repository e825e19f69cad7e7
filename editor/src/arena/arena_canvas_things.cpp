#include <QHelpEvent>
#include <QMenu>
#include <QToolTip>

#include "arena/arena_canvas.hpp"
#include "document/names_in_scope.hpp"
#include "look/icons.hpp"
#include "session/agent_snapshot.hpp"
#include "session/analysis.hpp"

namespace ploy::editor {
namespace {

/// The answer's plan, as far as someone has stepped through it, and the one that "why not" compares with it.
std::vector<Route> routes_of(const Analysis& answer, const StepFocus* step) {
    std::vector<Route> routes;
    const explain::Situation& from = *answer.situation;
    routes.push_back(
        route_of(from.domain, *answer.things(), from.position, step != nullptr ? step->steps : answer.plan.steps));
    if (step != nullptr) routes.back().current = step->position;
    if (step != nullptr || !answer.why_not || !answer.why_not->alternative) return routes;
    const explain::WhyNot& why = *answer.why_not;
    const std::string subject =
        why.step.thing != Thing::none ? answer.things()->name(why.step.thing) : answer.name_of(why.step);
    routes.push_back(route_of(from.domain, *answer.things(), from.position, why.alternative->steps));
    routes.back().alternative = "With " + qt(subject).simplified().left(40) + ": " +
                                (why.extra_cost > 0 ? brief_number(why.extra_cost) + " dearer" : "no dearer");
    return routes;
}

}  // namespace

Thing ArenaCanvas::thing_at(QPointF pixel) const {
    return playback_.world() != nullptr ? world_painter_.thing_layer(projection(), rect()).thing_at(pixel)
                                        : Thing::none;
}

Path ArenaCanvas::item_of(Thing thing) const {
    const model::Scene* scene = scene_ != Path() ? scene_at(session_.document().model(), scene_) : nullptr;
    const model::SceneThing* written =
        scene != nullptr && thing != Thing::none ? find_thing(*scene, playback_.things()->name(thing)) : nullptr;
    return written != nullptr ? scene_ / "things" / index_in(scene->things, *written) : Path();
}

void ArenaCanvas::pick_thing(Thing thing) {
    playback_.select_thing(thing);
    if (thing == Thing::none) return;
    EditorDocument& document = session_.document();
    const std::string name = playback_.things()->name(thing);
    if (const Path item = item_of(thing);
        item != Path() && (scene_.contains(document.current()) || document.current() == Path()))
        document.select({item});
    Q_EMIT session_.thing_picked(name);
}

// While the scene is edited, handles shift as things come and go, so the file's selection is the one that counts.
void ArenaCanvas::follow_selected_thing() {
    if (playback_.world() == nullptr || !is_editable()) return;
    const Path item = session_.document().current();
    if (kind_at(item) != ItemKind::thing || owner_of(item) != scene_) return playback_.select_thing(Thing::none);
    if (item_of(playback_.selected_thing()) == item) return;
    const Result<Thing> alone = playback_.things()->find(session_.document().at(item)["name"].text());
    playback_.select_thing(alone ? *alone : Thing::none);
}

void ArenaCanvas::add_questions(QMenu& menu, std::optional<QPointF> pixel) {
    if (playback_.world() == nullptr || playback_.source().thing_types.empty()) return;
    if (const Thing thing = pixel ? thing_at(*pixel) : playback_.selected_thing(); thing != Thing::none) {
        const std::string name = playback_.things()->name(thing);
        playback_.select_thing(thing);
        menu.addAction(icon(Icon::help), plain_caption("Why Not " + qt(name).simplified().left(40) + '?'), this,
                       [this, name] {
                           session_.ask_why_not(name);
                           Q_EMIT session_.why_requested();
                       });
    }
    if (pixel && is_editable() && viewpoint_ == Viewpoint::top) {
        menu.addAction(icon(Icon::plan), "Plan from Here", this, [this, at = snapped(to_world(*pixel))] {
            session_.ask([&](AnalysisRequest& asked) { asked.position = {{at.x(), at.y()}}; });
        });
    }
    menu.addSeparator();
}

PlanMarks ArenaCanvas::plan_marks() const {
    if (!overlays.route || playback_.world() == nullptr) return {};
    PlanMarks marks = straight_plan_marks();
    const auto agent = playback_.agent(playback_.selected());
    for (Route& route : marks.routes)
        detours_.bend(route, *playback_.world(), agent ? agent->radius : steering::PathQuery().radius);
    return marks;
}

PlanMarks ArenaCanvas::straight_plan_marks() const {
    const Analysis& answer = *session_.answer();
    const auto agent = playback_.agent(playback_.selected());
    const bool is_about_now = answer.snapshot
                                  ? agent && answer.snapshot->changeable && answer.snapshot->name == agent->name &&
                                        answer.snapshot->time == playback_.seconds_at(playback_.tick())
                                  : is_editable() && last_index(scene_) == answer.request.scene;
    if (is_about_now && !playback_.is_playing() && answer.things() != nullptr) {
        const StepFocus* step = session_.step();
        return {routes_of(answer, step), step != nullptr ? &step->thing_facts : nullptr};
    }
    if (!agent) return {};
    const Point start{agent->position.x, agent->position.y, agent->position.z};
    return {{route_of(*agent->domain, *playback_.things(), start,
                      steps_with_things(agent->mind->plan(), agent->mind->plan_things()))}};
}

bool ArenaCanvas::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip || playback_.world() == nullptr) return Canvas::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    ThingLayer things = world_painter_.thing_layer(projection(), rect());
    things.suppose(plan_marks().supposed);
    const Thing thing = things.thing_at(help->pos());
    QToolTip::showText(help->globalPos(), thing != Thing::none ? plain_tip(things.describe(thing)) : QString(), this);
    return true;
}

}  // namespace ploy::editor
