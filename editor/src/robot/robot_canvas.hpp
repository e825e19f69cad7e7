#pragma once

#include <QWidget>
#include <array>

#include "arena/figure.hpp"
#include "document/item_hit.hpp"
#include "session/session.hpp"

namespace ploy::editor {

/// The current agent, drawn from its parts, with a card for each slot. A click on a part, or on one of a card's
/// states, supposes that state for the plan. It does not change the file.
class RobotCanvas : public QWidget {
public:
    explicit RobotCanvas(Session& session);

    /// Shows where a part that is being dragged would go. Call it with no part to stop.
    void hover_part(const std::optional<std::string>& part, QPointF at = {});
    /// Fits the part in the slot there, or in a new one.
    void drop_part(const std::string& part, QPointF at);
    /// Fits the part in the selected slot, or in a new one.
    void fit_selected(const std::string& part);
    /// A card or a limb stands for its slot.
    [[nodiscard]] std::optional<ItemHit> item_at(QPointF pixel) const;
    /// Where the line from a slot's card ends.
    [[nodiscard]] QPointF limb_point(std::size_t slot) const { return placing().map(figure_[slot].anchor); }
    [[nodiscard]] QRectF card_box(std::size_t slot) const;
    [[nodiscard]] QRectF state_box(std::size_t slot, std::size_t state) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void refresh();
    [[nodiscard]] Path agent_path() const;
    [[nodiscard]] const model::Part* part_in(std::size_t slot) const;
    [[nodiscard]] QTransform placing() const;
    [[nodiscard]] std::optional<std::size_t> card_at(QPointF point) const;
    [[nodiscard]] std::optional<std::size_t> limb_at(QPointF point) const;
    [[nodiscard]] std::optional<std::size_t> selected_slot() const;
    [[nodiscard]] bool accepts(std::size_t slot, const std::string& part) const;
    void fit(const std::string& part, std::optional<std::size_t> slot);
    void set_state(std::size_t slot, std::size_t state);
    void paint_slot(QPainter& painter, std::size_t slot) const;

    Session& session_;
    /// Keeps `agent_` alive.
    std::shared_ptr<const model::Document> file_;
    const model::Agent* agent_ = nullptr;
    std::vector<Limb> figure_;
    std::vector<LimbState> states_;
    /// The slots whose cards stand on the left and on the right, from the top.
    std::array<std::vector<std::size_t>, 2> sides_;
    std::optional<std::string> dragged_;
    QPointF dragged_at_;
};

}  // namespace ploy::editor
