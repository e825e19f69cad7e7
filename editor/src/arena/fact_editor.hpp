#pragma once

#include "arena/playback.hpp"
#include "session/session.hpp"
#include "timeline/fact_table.hpp"

namespace ploy::editor {

class LineEdit;

/// The selected agent's facts, parts and position, and the selected thing's facts, each of which can be changed in the
/// running fight.
class FactEditor : public FactTable {
public:
    FactEditor(Session& session, Playback& playback);

    using FactTable::add_tool;

protected:
    [[nodiscard]] QString position() const override;
    [[nodiscard]] std::vector<StatRow> body_stats() const override;
    void open(const FactInfo* fact, const QString& value, const QRect& cell) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void offer_values(const FactInfo& fact, const QString& value, const QRect& cell);
    void offer_parts(QMenu& menu, const std::string& slot_name);
    void take_typed();
    bool apply(model::SceneEvent event);

    Session& session_;
    Playback& playback_;
    LineEdit* typed_;
    /// The fact that is being typed. Empty for the position.
    std::string typed_fact_;
    /// The fact that was opened last is the selected thing's.
    bool changes_thing_ = false;
};

}  // namespace ploy::editor
