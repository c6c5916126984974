#pragma once

#include "ui/widgets/qt_classes.h"

#include <QPointer>
#include <QWidget>

#include <span>

namespace toroscope {

class Exhibit;

/// The figures of every network, side by side, and why any are missing.
class FiguresPanel : public QWidget {
public:
    FiguresPanel();

    void showExhibits(std::span<Exhibit* const> exhibits);

private:
    void showNotes(std::span<Exhibit* const> exhibits);
    void copyTable() const;

    QTableWidget* m_table;
    QLabel* m_notes;
    QPushButton* m_insist;
    QPointer<Exhibit> m_slowOne; ///< whose figures were left out
};

} // namespace toroscope
