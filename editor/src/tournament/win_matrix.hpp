#pragma once

#include <QTableWidget>
#include <optional>

#include "ploy/sim/tournament.hpp"

namespace ploy::editor {

/// How often each row's build beat each column's. The first column is its rate against all.
class WinMatrix : public QTableWidget {
public:
    /// Places in the standings.
    struct Pairing {
        std::size_t build = 0;
        /// Nothing for all of them.
        std::optional<std::size_t> opponent;
    };

    WinMatrix();

    /// With no standings, it shows the hint.
    void show_standings(const std::optional<sim::Standings>& standings, const QString& hint);
    [[nodiscard]] std::optional<Pairing> current_pairing() const;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void show_rate(int row, int column, std::uint64_t wins, std::uint64_t fights, const QString& about);

    QString hint_;
};

}  // namespace ploy::editor
