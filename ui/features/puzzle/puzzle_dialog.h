#pragma once

#include "core/teaching/puzzle/puzzle.h"
#include "ui/model/unit_picker.h"
#include "ui/widgets/qt_classes.h"

#include <QDialog>

namespace toroscope {

class Background;
class HomeworkBook;
class LineView;
class MachineView;
class QueueStrip;
class ScheduleChart;

/// "Be the allocator". It has a machine of its own, and leaves the open run alone.
class PuzzleDialog : public QDialog {
    Q_OBJECT

public:
    /// Moves are kept in `book`, and taken up again from there.
    PuzzleDialog(HomeworkBook* book, QWidget* parent);

    /// Turns to the student's own puzzle of that level.
    void dealOwn(const PuzzleLevel& level);

signals:
    void studyWanted(const toroscope::Study& study);

private:
    QLayout* makeChooser();
    QLayout* makeButtons();
    void deal();
    void setMoves(PuzzleMoves moves);
    void present();
    void showSchedules();
    void showPick();

    HomeworkBook* m_book;
    Background* m_dealer;
    QComboBox* m_level = nullptr;
    QSpinBox* m_seed = nullptr;
    QLabel* m_hint;
    QueueStrip* m_queue;
    MachineView* m_scene = nullptr;
    LineView* m_line = nullptr;
    ScheduleChart* m_plan;
    ScheduleChart* m_own;
    ScheduleChart* m_best;
    QBoxLayout* m_board = nullptr; ///< the machine and the charts
    QLabel* m_turn;
    QLabel* m_scores;
    QPushButton* m_place = nullptr;
    QPushButton* m_undo = nullptr;
    QPushButton* m_again = nullptr;
    QPushButton* m_compare = nullptr;
    std::shared_ptr<const Puzzle> m_puzzle; ///< null while one is being made
    PuzzleMoves m_moves;
    Puzzle::Standing m_standing;
    UnitPicker m_picker;
    std::optional<Placement> m_wired;
};

} // namespace toroscope
