#include "core/machine/names.h"
#include "core/teaching/homework/marking.h"
#include "core/teaching/lesson/lesson_file.h"
#include "tests/support/paths.h"
#include "tests/support/puzzle_play.h"
#include "tests/window/window_test.h"
#include "ui/features/puzzle/puzzle_dialog.h"
#include "ui/model/qt_text.h"
#include "ui/views/machine/machine_view.h"
#include "ui/views/picture/part_view.h"

#include <QInputDialog>
#include <QLineEdit>
#include <QTest>

namespace toroscope::test {
namespace {

constexpr auto kVariedLessonFile = "tests/core/frozen/lesson-format-2.toml";

class Puzzling : public WindowTest {
protected:
    void openPuzzle() {
        find<QAction>("puzzle").trigger();
        settle();
    }
    void photographPuzzle(const QString& name) {
        find<PuzzleDialog>().grab().save(
            qEnvironmentVariable("TOROSCOPE_PICTURES", pathText(folder.path())) + '/' + name +
            ".png");
    }

    PartView& board() {
        auto& line = find<PartView>("puzzle line");
        if (line.isVisible()) return line;
        auto& view = find<MachineView>("puzzle scene");
        view.settle();
        return view;
    }
    void pick(const Machine& machine, const Orders& move) {
        for (const int z : move[2])
            for (const int y : move[1])
                for (const int x : move[0])
                    clickAt(board(), board().screenPositionOf(machine.unitAt({x, y, z})));
    }
    void play(const Puzzle& puzzle, std::size_t count = 99) {
        const SnapshotPtr start = puzzle.after({}).snapshot;
        for (const Orders& move : movesOfAllocator(puzzle, "fewest-links")) {
            if (count-- == 0) return;
            pick(start->machine(), move);
            if (count == 95) photographPuzzle("puzzle-" + qText(puzzle.level().id));
            click("puzzle place");
        }
    }
};

TEST_F(Puzzling, EveryLevelCanBePlayedToItsScoreByClicking) {
    openExample("02", 0);
    openPuzzle();
    int number = 0;
    for (const PuzzleLevel& level : puzzleLevels()) {
        choose("puzzle level", QString::number(++number) + ". " + qText(level.title));
        const Puzzle puzzle(level, 1);
        play(puzzle);
        const int score = *puzzle.after(movesOfAllocator(puzzle, "fewest-links")).score;
        EXPECT_THAT(words("puzzle turn"), HasSubstr("Score " + std::to_string(score))) << level.id;
        EXPECT_EQ(find<QWidget>("puzzle best schedule").accessibleName(),
                  "The best that we know: " + qText(spanText(puzzle.par())));
        photographPuzzle("puzzle-end-" + qText(level.id));
    }
    click("puzzle compare");
    EXPECT_EQ(words("title"), "B: your moves");
}

TEST_F(Puzzling, AWrongPickSaysWhyAndAMoveCanBeTakenBack) {
    openExample("02", 0);
    openPuzzle();
    const std::string first = words("puzzle turn");
    play(Puzzle(puzzleLevels().front(), 1), 1);
    clickAt(board(), board().screenPositionOf(0));
    EXPECT_THAT(words("puzzle turn"), HasSubstr("is held by job 1"));
    EXPECT_FALSE(find<QWidget>("puzzle place").isEnabled());
    click("puzzle undo");
    EXPECT_EQ(words("puzzle turn"), first);
}

TEST_F(Puzzling, PracticeIsLeftOutOfHomeworkAndBeingShownIsNoRightAnswer) {
    openExample("02", 0);
    drop(sourceDir() / kVariedLessonFile);
    type("answer number", "8");
    find<QAction>("start homework").trigger();
    QTest::keyClicks(find<QInputDialog>().findChild<QLineEdit*>(), "student 6\r");
    settle();
    click("step again");
    click("show answer");
    click("step again");
    type("answer number", "7");
    find<QAction>("save homework").trigger();
    nameFile(folder / "mine.toml");
    EXPECT_THAT(folder.read("mine.toml"), HasSubstr(R"-(given = ["(shown)", "7"])-"));
    EXPECT_EQ(Marker({openLesson(sourceDir() / kVariedLessonFile)})
                  .mark(folder / "mine.toml")
                  .marks.at(0)
                  .score,
              0);
    drop(folder / "mine.toml");
    EXPECT_THAT(words("message"), HasSubstr("this is homework"));
}

TEST_F(Puzzling, HomeworkIsNamedSavedOnClosingMarkedAndTakenUpAgain) {
    openExample("02", 0);
    find<QAction>("start homework").trigger();
    auto& name = *find<QInputDialog>().findChild<QLineEdit*>();
    QTest::keyClicks(&name, "student 5");
    QTest::keyClick(&name, Qt::Key_Return);
    settle();
    openPuzzle();
    const Puzzle puzzle(puzzleLevels().front(), seedOfStudent("student 5"));
    play(puzzle);
    const std::string result = words("puzzle turn");
    click("puzzle again");
    click("puzzle close");

    const Lesson lesson = openLesson(sourceDir() / kVariedLessonFile);
    drop(sourceDir() / kVariedLessonFile);
    type("answer number",
         qText(modelAnswer(variantOf(lesson, variantOfStudent(lesson, "student 5")).steps[0])));
    window.close();
    answer("Save");
    nameFile(folder / "mine.toml");
    EXPECT_FALSE(window.isVisible());

    const std::vector<Mark> marks = Marker({lesson}).mark(folder / "mine.toml").marks;
    ASSERT_EQ(marks.size(), 2U);
    EXPECT_EQ(marks[0].score, 1);
    EXPECT_THAT(result, HasSubstr("Score " + std::to_string(marks[1].score.value())));
    EXPECT_EQ(marks[1].isOwn, true);

    window.show();
    find<QAction>("open homework").trigger();
    nameFile(folder / "mine.toml");
    openPuzzle();
    EXPECT_EQ(words("puzzle turn"), result);
}

} // namespace
} // namespace toroscope::test
