#include "inspector/curve_fields.hpp"

#include <algorithm>

#include "document/strings.hpp"
#include "inspector/curve_plot.hpp"
#include "inspector/field_editor.hpp"
#include "ploy/json/write.hpp"
#include "ploy/model/curve.hpp"
#include "session/agent_snapshot.hpp"
#include "session/curve_inputs.hpp"

namespace ploy::editor {
namespace {

/// For any path inside a curve. Null once it has been deleted.
const model::Curve* curve_holding(const model::Document& file, const Path& path) {
    const auto index = last_index(item_holding(path));
    return index && *index < file.curves.size() ? &file.curves[*index] : nullptr;
}

Value written_point(QPointF point) { return Value::List{json::plain_number(point.x()), json::plain_number(point.y())}; }

/// As far beyond the last point as that is from the one before it.
Value point_after_last(const model::Document& file, const Path& list) {
    const std::vector<QPointF> points = points_of(*curve_holding(file, list));
    return written_point(points.empty() ? QPointF() : point_after(points, points.size() - 1));
}

class CurveEditor : public FieldEditor {
public:
    CurveEditor(Session& owner, const Field& spec, const Path& place)
        : FieldEditor(owner, spec, place),
          plot_(new CurvePlot({.begin = [this] { drag_ = document().begin_gesture(); },
                               .move = [this](std::size_t index, QPointF to) { move_point(index, to); },
                               .add = [this](std::size_t index, QPointF at) { add_point(index, at); },
                               .remove = [this](std::size_t index) { remove_point(index); }})),
          reading_(new Label({}, ColourId::agent)) {
        // The list of numbers under it goes by the path.
        setObjectName({});
        add_control(plot_);
        reading_->setAccessibleName("Agent on the curve");
        reading_->setWordWrap(true);
        body().addWidget(reading_);
        for (const auto signal : {&Session::answered, &Session::snapshot_agent_changed})
            connect(&owner, signal, this, &CurveEditor::show_agent);
    }

    void refresh() override {
        if (const model::Curve* curve = curve_holding(document().model(), path())) plot_->show_curve(*curve);
        show_agent();
    }

private:
    void move_point(std::size_t index, QPointF to) {
        document().set("Move point", path() / index, written_point(to), drag_);
    }

    void add_point(std::size_t index, QPointF at) {
        if (value().items().size() >= model::most_curve_points)
            return Q_EMIT session().status_message("A curve can have no more than " +
                                                   counted(model::most_curve_points, "point"));
        document().edit("Add point", [&](Edit& edit) { edit.insert(path(), index, written_point(at)); });
    }

    void remove_point(std::size_t index) {
        if (value().items().size() == 1) return Q_EMIT session().status_message("A curve needs at least one point");
        document().edit("Remove point", [&](Edit& edit) { edit.remove(path() / index); });
    }

    void show_agent() {
        const model::Curve* curve = curve_holding(document().model(), path());
        const AgentSnapshot* agent = session().snapshot();
        std::vector<double> marks;
        QStringList lines;
        if (curve != nullptr && agent != nullptr) {
            if (!inputs_ || inputs_->domain != agent->domain || inputs_->curve != curve->name)
                inputs_ = {agent->domain, curve->name, curve_inputs(agent->domain, curve->name)};
            for (const Expression& input : inputs_->expressions) {
                const double now = input.evaluate(agent->facts);
                if (std::isnan(now)) continue;
                marks.push_back(now);
                lines.append(QString("%1: %2 is %3, which gives %4")
                                 .arg(qt(agent->name), qt(input.text()), brief_number(now),
                                      brief_number(plot_->output_at(now))));
            }
        }
        plot_->show_marks(std::move(marks));
        reading_->setText(lines.join('\n'));
        reading_->setHidden(lines.isEmpty());
    }

    struct Inputs {
        Domain domain;
        std::string curve;
        std::vector<Expression> expressions;
    };

    CurvePlot* plot_;
    Label* reading_;
    Gesture drag_;
    /// Kept, since finding them reads every expression of the agent.
    std::optional<Inputs> inputs_;
};

}  // namespace

void adapt_curve_form(std::vector<Field>& form) {
    const auto points = std::ranges::find(form, "points", &Field::key);
    points->starter = point_after_last;
    Field plot = *points;
    plot.label = "Curve";
    plot.help +=
        " Drag a point, and double-click to add or remove one. Arrows choose a point, Ctrl+arrows move it, Enter "
        "adds one after it, and Delete removes it.";
    plot.make = [](Session& session, const Field& field, const Path& path) -> FieldEditor* {
        return new CurveEditor(session, field, path);
    };
    form.insert(points, std::move(plot));
}

}  // namespace ploy::editor
