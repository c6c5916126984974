#include "ui/features/puzzle/puzzle_dialog.h"

#include "ui/features/puzzle/homework_book.h"
#include "ui/features/puzzle/queue_strip.h"
#include "ui/features/puzzle/schedule_chart.h"
#include "ui/model/background.h"
#include "ui/model/look_change.h"
#include "ui/model/number_box.h"
#include "ui/model/qt_text.h"
#include "ui/model/selection.h"
#include "ui/views/line/line_view.h"
#include "ui/views/machine/machine_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QComboBox>
#include <QRandomGenerator>

#include <functional>

namespace toroscope {
namespace {

QString hoursText(Time span) {
    return QString::number(wholeHours(span)) + " h";
}

QString rivalsText(const Puzzle& puzzle) {
    QStringList rivals;
    for (const auto& [allocator, makespan] : puzzle.rivals())
        rivals << qText(allocator) + " " + hoursText(makespan);
    QString text = "The allocators need: " + rivals.join(", ") + '.';
    if (puzzle.par() < puzzle.rivals().front().makespan)
        text += " The best schedule that we know needs " + hoursText(puzzle.par()) + '.';
    return text;
}

QString resultText(Time makespan, int score) {
    return QString("You finished in %1. Score %2: %3.")
        .arg(hoursText(makespan), QString::number(score),
             score > 100    ? "you were faster than every allocator"
             : score == 100 ? "you were as fast as the best allocator"
                            : "the best allocator was faster");
}

/// Enter is for placing the job, whichever button has the focus.
QPushButton* puzzleButton(const QString& name, const QString& text, const QString& tip,
                          std::function<void()> clicked) {
    QPushButton* button = pushButton(name, text, tip, std::move(clicked));
    button->setAutoDefault(false);
    return button;
}

} // namespace

PuzzleDialog::PuzzleDialog(HomeworkBook* book, QWidget* parent)
    : QDialog(parent), m_book(book), m_dealer(new Background(this)),
      m_hint(plainLabel("puzzle hint")), m_queue(new QueueStrip),
      m_plan(new ScheduleChart(ScheduleChart::Rows::Jobs, "puzzle plan")),
      m_own(new ScheduleChart(ScheduleChart::Rows::Units, "puzzle own schedule")),
      m_best(new ScheduleChart(ScheduleChart::Rows::Units, "puzzle best schedule")),
      m_turn(plainLabel("puzzle turn")), m_scores(plainLabel("puzzle rivals")) {
    setWindowTitle("Be the allocator");
    setAttribute(Qt::WA_DeleteOnClose);
    m_scene = new MachineView(new Selection(this));
    m_scene->setObjectName("puzzle scene");
    m_scene->setOptions({.links = LinksShown::All});
    m_line = new LineView(new Selection(this));
    m_line->setObjectName("puzzle line");
    for (PartView* view : std::initializer_list<PartView*>{m_scene, m_line}) {
        view->setClickSelects(false);
        connect(view, &PartView::partClicked, this,
                [this](PartId unit, Qt::KeyboardModifiers keys) {
                    if (!m_puzzle || !m_standing.next) return;
                    m_picker.pick(m_standing.snapshot->machine(), unit, keys);
                    showPick();
                });
    }
    QFont bold = font();
    bold.setBold(true);
    m_turn->setFont(bold);
    followLook(this, [this] { m_turn->setMinimumHeight(2 * fontMetrics().lineSpacing()); });

    m_board = rowLayout({{m_scene, 1}, {m_line, 1}, {m_plan, 1}, {m_own, 1}, {m_best, 1}},
                        {.spacing = 6});
    for (QWidget* later : std::initializer_list<QWidget*>{m_scene, m_own, m_best})
        later->hide();
    columnLayout({makeChooser(), m_hint, m_queue, {m_board, 1}, m_turn, m_scores, makeButtons()},
                 {.owner = this});
    m_place->setDefault(true);
    resize(1040, 700);
    connect(book, &HomeworkBook::replaced, this,
            [this] { dealOwn(puzzleLevels()[m_level->currentIndex()]); });
    deal();
}

void PuzzleDialog::dealOwn(const PuzzleLevel& level) {
    const QSignalBlocker quietLevel(m_level);
    const QSignalBlocker quietSeed(m_seed);
    m_level->setCurrentIndex(static_cast<int>(&level - puzzleLevels().data()));
    m_seed->setValue(static_cast<int>(seedOfStudent(m_book->student())));
    deal();
}

QLayout* PuzzleDialog::makeChooser() {
    m_level = described(new QComboBox, "puzzle level", "Level");
    for (const PuzzleLevel& level : puzzleLevels())
        m_level->addItem(QString("%1. %2").arg(m_level->count() + 1).arg(qText(level.title)));
    m_seed = described(new WholeBox, "puzzle seed", "Seed",
                       "The number that chooses the jobs. Your own seed comes from your name.");
    m_seed->setRange(0, kLargestPuzzleSeed);
    m_seed->setKeyboardTracking(false);
    m_seed->setValue(static_cast<int>(seedOfStudent(m_book->student())));
    connect(m_level, &QComboBox::currentIndexChanged, this, &PuzzleDialog::deal);
    connect(m_seed, &QSpinBox::valueChanged, this, &PuzzleDialog::deal);
    return rowLayout(
        {new QLabel("Level"), m_level, new QLabel("Seed"), m_seed,
         puzzleButton(
             "fresh puzzle", "New puzzle", "Choose a seed at random, for practice",
             [this] { m_seed->setValue(QRandomGenerator::global()->bounded(kLargestPuzzleSeed)); }),
         puzzleButton(
             "own puzzle", "My own puzzle", "The puzzle that counts in your homework",
             [this] { m_seed->setValue(static_cast<int>(seedOfStudent(m_book->student()))); }),
         SpareRoom{}});
}

QLayout* PuzzleDialog::makeButtons() {
    m_place = puzzleButton("puzzle place", "Place the job", "Start the job (Enter)", [this] {
        PuzzleMoves moves = m_moves;
        moves.push_back(m_wired->order);
        setMoves(std::move(moves));
    });
    m_undo = puzzleButton("puzzle undo", "Undo", "Undo the last move (Ctrl+Z)",
                          [this] { setMoves({m_moves.begin(), m_moves.end() - 1}); });
    bindKeys(m_undo, QKeySequence::Undo);
    m_again = puzzleButton("puzzle again", "Start again", "Your best finished try is kept",
                           [this] { setMoves({}); });
    m_compare =
        puzzleButton("puzzle compare", "Compare with the allocators",
                     "Open your run in the main window, beside the best allocator's", [this] {
                         emit studyWanted(m_puzzle->studyOf(m_moves));
                         close();
                     });
    return rowLayout({m_place, m_undo, m_again, m_compare, SpareRoom{},
                      puzzleButton("puzzle close", "Close", {}, [this] { close(); })});
}

void PuzzleDialog::deal() {
    const PuzzleLevel& level = puzzleLevels()[m_level->currentIndex()];
    m_puzzle.reset();
    m_hint->setText("Place the jobs so that the last one ends as early as possible. Jobs start in "
                    "order. When the next job does not fit, it waits until other jobs end. " +
                    qText(level.hint));
    m_turn->setText("Making the puzzle…");
    for (QPushButton* button : {m_place, m_undo, m_again, m_compare})
        button->setEnabled(false);
    m_dealer->run(
        [&level, seed = m_seed->value()](const std::stop_token&) {
            return std::make_shared<const Puzzle>(level, seed);
        },
        [this, &level](std::shared_ptr<const Puzzle> puzzle) {
            m_puzzle = std::move(puzzle);
            m_moves = m_book->movesOn(*m_puzzle);
            m_scores->setText(rivalsText(*m_puzzle));
            present();
            m_scene->showPreset(level.dims[2] == 1 ? CameraPreset::Flat : CameraPreset::Isometric);
        });
}

void PuzzleDialog::setMoves(PuzzleMoves moves) {
    m_moves = std::move(moves);
    present();
    m_book->noteMoves(*m_puzzle, m_moves, m_standing.score);
}

void PuzzleDialog::present() {
    m_standing = m_puzzle->after(m_moves);
    m_picker.clear();
    m_queue->present(m_standing.snapshot, m_standing.next);
    m_scene->setSnapshot(m_standing.snapshot);
    m_line->setSnapshot(m_standing.snapshot);
    m_undo->setEnabled(!m_moves.empty());
    m_again->setEnabled(!m_moves.empty());
    m_compare->setEnabled(m_standing.score.has_value());
    showSchedules();
    showPick();
}

void PuzzleDialog::showSchedules() {
    const bool ended = m_standing.score.has_value();
    const bool oneLine = m_puzzle->level().dims[1] == 1;
    // A student could copy another schedule, and earn its score.
    const bool showsOthers = !m_book->counts(*m_puzzle);
    m_compare->setVisible(showsOthers);
    const std::initializer_list<std::pair<QWidget*, bool>> parts{{m_scene, !ended && !oneLine},
                                                                 {m_line, !ended && oneLine},
                                                                 {m_plan, !ended},
                                                                 {m_own, ended},
                                                                 {m_best, ended && showsOthers}};
    // What goes must go first, or the dialog would grow to hold both.
    for (const auto& [part, shown] : parts)
        if (!shown) part->hide();
    m_board->setDirection(oneLine && !ended ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    for (const auto& [part, shown] : parts)
        part->setVisible(shown);

    const SnapshotPtr& state = m_standing.snapshot;
    const auto draw = [&](ScheduleChart* chart, SnapshotPtr run, const QString& title) {
        chart->present(
            {std::move(run), state, title, state->time, m_puzzle->rivals().front().makespan});
    };
    if (!ended) return draw(m_plan, state, "When the jobs end. A dashed job has not started yet.");
    draw(m_own, state, "Your schedule: " + hoursText(state->time));
    if (!showsOthers) return;
    draw(m_best, m_puzzle->after(m_puzzle->bestMoves()).snapshot,
         (state->time < m_puzzle->par() ? "The best that we knew: " : "The best that we know: ") +
             hoursText(m_puzzle->par()));
}

void PuzzleDialog::showPick() {
    const Snapshot& state = *m_standing.snapshot;
    UnitPicker::Outcome outcome;
    if (m_standing.next) {
        const Request& request = state.workload().requestOf(*m_standing.next);
        outcome = m_picker.judge(state, request.shape, request.topology);
        m_turn->setText(QString("The time is %1. Place job %2 (%3): %4")
                            .arg(hoursText(state.time),
                                 qText(state.workload()[*m_standing.next].name),
                                 qText(requestText(request)), outcome.text));
    } else {
        m_turn->setText(resultText(state.time, *m_standing.score));
    }
    m_wired = std::move(outcome.wired);
    m_place->setEnabled(m_wired.has_value());
    m_scene->setMarks(outcome.marks);
    m_line->setMarks(std::move(outcome.marks));
}

} // namespace toroscope
