#include "tests/support/paths.h"
#include "tests/window/window_test.h"
#include "ui/features/puzzle/homework_book.h"
#include "ui/model/qt_text.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>

namespace toroscope::test {
namespace {

using Files = WindowTest;

constexpr auto kSmallLog = "; MaxProcs: 64\n"
                           "1 0 0 100 32 -1 -1 32 100 -1 1 1 1 1 1 1 -1 -1\n"
                           "2 50 0 0 8 -1 -1 8 100 -1 1 1 1 1 1 1 -1 -1\n"
                           "3 90 0 100 16 -1 -1 16 100 -1 1 1 1 1 1 1 -1 -1\n"
                           "4 99 0 100 999 -1 -1 999 100 -1 1 1 1 1 1 1 -1 -1\n";

TEST_F(Files, ABareLogIsFittedVisiblyAndWhatIsLeftOutIsCounted) {
    drop(folder.writeGzip("small.swf.gz", kSmallLog));
    EXPECT_EQ(find<QLineEdit>("setting scale").text(), "fit");
    EXPECT_EQ(find<QLineEdit>("setting load").text(), "");
    showTab("panels", "Figures");
    EXPECT_THAT(words("run figures"), HasSubstr("In the log"));
    EXPECT_EQ(words("counts"), "2 jobs, 1 skipped, <b>1 rejected</b>");
    EXPECT_THAT(words("run figures"), HasSubstr("Rejected: "));
}

TEST_F(Files, BadInputGetsOneMessageAndLeavesTheRun) {
    openExample("04", 1000);
    const RunSetupPtr before = shown().setup;
    const std::string gzip =
        folder.read(folder.writeGzip("whole.gz", kSmallLog).filename().string());
    for (const auto& [path, cause] : {
             std::pair(folder / "missing.swf", "missing.swf"),
             {folder.write("empty.swf", ""), "empty.swf"},
             {folder.write("cut.swf.gz", gzip.substr(0, gzip.size() / 2)), "cut.swf.gz"},
             {folder.write("binary.swf", std::string("\0\1\2\3", 4)), "binary.swf"},
             {folder.write("letter.swf", "Dear all,\nno jobs today.\n"), "letter.swf:1"},
             {folder.write("key.toml", "seed = 1\nlod = 1\n"), "key.toml:2"},
             {folder.write("range.toml", "torus-fraction = 7\n"), "range.toml:1"},
         }) {
        drop(path);
        EXPECT_THAT(words("message"), HasSubstr(cause));
        EXPECT_EQ(shown().setup, before);
        EXPECT_EQ(seconds(), 1000);
        click("dismiss");
    }
}

TEST_F(Files, NoSaveOrExportReplacesAnInputOfTheOpenRun) {
    std::filesystem::copy(sourceDir() / "samples/replay", folder.path());
    drop(folder / "tuesday.toml");
    // A dialog would ask before it replaced a file.
    const auto pick = [&](const char* name) {
        QFileDialog& dialog = *window.findChildren<QFileDialog*>().back();
        emit dialog.fileSelected(pathText(folder / name));
        dialog.reject();
        QCoreApplication::sendPostedEvents();
        settle();
    };
    for (const char* command : {"save as", "export swf"})
        for (const char* name : {"nodes.csv", "tuesday.sacct", "tuesday.toml"}) {
            const std::string before = folder.read(name);
            find<QAction>(command).trigger();
            pick(name);
            EXPECT_THAT(words("message"), HasSubstr(std::string(name) + " is an input"));
            EXPECT_EQ(folder.read(name), before);
        }
}

TEST_F(Files, SavingKeepsEveryBranchAndReopeningGivesThemBack) {
    window.rememberUser();
    openExample("02", 900);
    clickPart(lineView(), "x:0,0:3-4");
    press(Qt::Key_F);
    ASSERT_TRUE(window.isWindowModified());
    const Snapshot before = shown();

    press(Qt::Key_S, Qt::ControlModifier);
    nameFile(folder / "cut.toml");
    EXPECT_FALSE(window.isWindowModified());
    openExample("04", 0);

    auto& recent = find<QMenu>("recent");
    emit qobject_cast<QMenu*>(recent.parent())->aboutToShow();
    clickItem(recent, pathText(folder / "cut.toml"));
    ASSERT_EQ(study().branches.size(), 2U);
    EXPECT_EQ(study().branches[study().shown].name, "Fail link x:0,0:3-4");
    EXPECT_EQ(study().beside, 0U);
    EXPECT_EQ(shown().moment(), before.moment());
    EXPECT_EQ(shown().available, before.available);
    EXPECT_EQ(shown().outages, before.outages);
}

TEST_F(Files, ALogRunsOnTheNetworkJustChosenWithoutAQuestion) {
    openExample("01", 0);
    choose("setting network", "torus");
    drop(folder.write("small.swf", kSmallLog));
    EXPECT_EQ(workspace().session.name(), "small.swf");
    EXPECT_EQ(shown().machine().network(), "torus");
}

TEST_F(Files, OpenAsksForAFile) {
    openExample("02", 0);
    press(Qt::Key_O, Qt::ControlModifier);
    nameFile(folder.write("small.swf", kSmallLog));
    EXPECT_EQ(workspace().session.name(), "small.swf");
}

TEST_F(Files, AFileWithCommentsIsNotSavedOverUnasked) {
    open("# mine\njobs = 5", 0);
    type("setting seed", "2");
    press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_THAT(find<QFileDialog>().selectedFiles().front().toStdString(),
                HasSubstr("test-saved.toml"));
    EXPECT_THAT(folder.read("test.toml"), HasSubstr("# mine"));
}

TEST_F(Files, ClosingWithUnsavedChangesAsksFirst) {
    open("jobs = 5", 0);
    type("setting seed", "2");
    window.close();
    answer("Cancel");
    EXPECT_TRUE(window.isVisible());
    window.close();
    answer("Save");
    EXPECT_FALSE(window.isVisible());
    EXPECT_THAT(folder.read("test.toml"), HasSubstr("seed = 2"));
}

TEST_F(Files, ASaveThatFailsKeepsTheWindowAndItsChanges) {
    drop(folder.write("gone/test.toml", "jobs = 5"));
    type("setting seed", "2");
    std::filesystem::remove_all(folder / "gone");
    window.close();
    answer("Save");
    EXPECT_TRUE(window.isVisible());
    EXPECT_TRUE(window.isWindowModified());
    EXPECT_THAT(words("message"), HasSubstr("test.toml"));
}

class SaveKey : public WindowTest {
protected:
    std::string fileOffered() {
        press(Qt::Key_S, Qt::ControlModifier);
        auto& dialog = find<QFileDialog>();
        const QString name = QFileInfo(dialog.selectedFiles().front()).fileName();
        static_cast<QDialog&>(dialog).reject();
        settle();
        return name.toStdString();
    }
};

TEST_F(SaveKey, SavesTheWorkInHand) {
    openExample("04", 0);
    find<HomeworkBook>().begin("student 6");
    EXPECT_EQ(fileOffered(), "04-backfilling.toml");
    find<QAction>("lesson whole-line").trigger();
    settle();
    EXPECT_EQ(fileOffered(), "student-6-homework.toml");
    press(Qt::Key_3, Qt::ControlModifier);
    EXPECT_EQ(fileOffered(), "experiment.toml");
    press(Qt::Key_1, Qt::ControlModifier);
    click("leave lesson");
    EXPECT_EQ(find<QAction>("save").shortcut(), QKeySequence::Save);
    EXPECT_FALSE(find<QAction>("save experiment").isVisible());
}

TEST_F(WindowTest, OpenAndImportListSlurmsFiles) {
    openExample("04", 0);
    for (const char* command : {"open", "import jobs"}) {
        find<QAction>(command).trigger();
        auto& dialog = find<QFileDialog>();
        EXPECT_THAT(dialog.nameFilters().first().toStdString(), HasSubstr("*.sacct"));
        static_cast<QDialog&>(dialog).reject();
        settle();
    }
}

} // namespace
} // namespace toroscope::test
