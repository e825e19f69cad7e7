#include "panels/what_if.hpp"

#include <QScrollArea>

#include "document/strings.hpp"
#include "session/agent_snapshot.hpp"
#include "session/analysis.hpp"

namespace ploy::editor {
namespace {

/// Such as `north.ore`, for each fact of each thing that can be written.
QStringList thing_fact_names(const Analysis& answer) {
    QStringList names;
    const Things* things = answer.things();
    if (things == nullptr) return names;
    const Domain& domain = answer.situation->domain;
    for (const Thing thing : things->all()) {
        for (const FactId fact : domain[things->type_of(thing)].facts) {
            if (domain[fact].writable()) names.append(qt(explain::fact_name(domain, things, fact, thing)));
        }
    }
    return names;
}

}  // namespace

WhatIf::WhatIf(Session& session)
    : session_(session),
      reset_(tool_button(Icon::undo, "Back to the usual start",
                         [this] { session_.ask([](AnalysisRequest& asked) { asked.what_if_facts().clear(); }); })),
      list_(column_layout(new QWidget, 0, 3)) {
    const auto picked = [this](const QString& name) {
        add_->show_choice({});
        const auto fact = find_fact(name.toStdString());
        if (fact) suppose(fact->name, read_literal(fact, first_value(*fact)));
    };
    add_ = new Picker([this] { return name_list(facts()) + thing_fact_names(*session_.answer()); }, picked);
    add_->setPlaceholderText("What if a fact were…");
    add_->setAccessibleName("What if");
    add_->setToolTip("Plan from another start, without changing the file");

    auto* scroller = new QScrollArea;
    scroller->setWidget(list_->parentWidget());
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    list_->addStretch();
    auto* top = row_layout();
    top->addWidget(add_, 1);
    top->addWidget(reset_);
    auto* column = column_layout(this);
    column->addLayout(top);
    column->addWidget(scroller);

    connect(&session, &Session::request_changed, this, &WhatIf::refresh);
    connect(&session.document(), &EditorDocument::behaviour_changed, this, &WhatIf::refresh);
    // Only the answer knows the facts of things.
    connect(&session, &Session::analysed, this, [this] {
        if (session_.answer()->things() != nullptr && !isAncestorOf(window()->focusWidget())) refresh();
    });
    refresh();
}

void WhatIf::suppose(const std::string& fact, const std::optional<model::Literal>& value) {
    session_.ask([&](AnalysisRequest& asked) { assign(asked.what_if_facts(), fact, value); });
}

std::vector<KnownFact> WhatIf::facts() const {
    std::vector<KnownFact> known;
    if (const AgentSnapshot* snapshot = session_.snapshot(); snapshot != nullptr && session_.request().at_snapshot) {
        for (const FactInfo& fact : snapshot->domain.facts()) {
            if (!fact.thing_type.valid()) known.push_back({fact.name, fact.type, fact.values, fact.writable()});
        }
    } else {
        const model::Document& file = session_.document().model();
        const model::Agent* agent = session_.agent();
        known =
            NamesInScope(file, agent != nullptr ? Path() / "agents" / index_in(file.agents, *agent) : Path()).facts();
    }
    std::erase_if(known, [](const KnownFact& fact) { return !fact.writable; });
    return known;
}

std::optional<KnownFact> WhatIf::find_fact(std::string_view name) const {
    const std::vector<KnownFact> known = facts();
    const KnownFact* fact = find_named(known, name);
    if (fact != nullptr) return *fact;
    const Analysis& answer = *session_.answer();
    if (answer.things() == nullptr) return std::nullopt;
    const auto found = ploy::find_fact(answer.situation->domain, answer.things(), name);
    if (!found || found->thing == Thing::none) return std::nullopt;
    const FactInfo& info = answer.situation->domain[found->fact];
    return KnownFact{std::string(name), info.type, info.values, info.writable()};
}

WhatIf::Row WhatIf::make_row(const std::string& fact) {
    const auto entered = [this, fact](const QString& text) {
        if (const auto value = read_literal(find_fact(fact), text)) suppose(fact, value);
    };
    Row row{fact, new QWidget, new Label(qt(fact)), new ValueBox(entered)};
    row.name->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* line = row_layout(row.widget);
    line->addWidget(row.name, 5);
    line->addWidget(row.value, 4);
    line->addWidget(tool_button(Icon::close, "Remove", [this, fact] { suppose(fact, std::nullopt); }));
    list_->insertWidget(list_->count() - 1, row.widget);
    return row;
}

void WhatIf::refresh() {
    const auto& set = session_.request().what_if_facts();
    if (!std::ranges::equal(rows_, set, {}, &Row::fact, &model::Assignment::fact)) {
        for (const Row& row : std::exchange(rows_, {})) discard_widget(row.widget);
        for (const model::Assignment& one : set) rows_.push_back(make_row(one.fact));
    }
    for (std::size_t i = 0; i < set.size(); ++i) {
        const auto fact = find_fact(set[i].fact);
        rows_[i].value->show_value(fact, scalar_text(from_literal(set[i].value)));
        rows_[i].value->setEnabled(fact.has_value());
        rows_[i].name->set_colour(fact ? ColourId::text : ColourId::muted);
        rows_[i].name->setToolTip(plain_tip(qt(set[i].fact) + (fact ? "" : "\nThis agent has no such fact.")));
    }
    reset_->setEnabled(!set.empty());
}

}  // namespace ploy::editor
