#include "core/scenario/scenario.h"
#include "tests/support/paths.h"
#include "tests/support/played_run.h"
#include "tests/ui/baseline.h"
#include "tests/ui/staging.h"
#include "ui/features/line_design/line_designer.h"
#include "ui/features/line_design/line_editor.h"
#include "ui/features/line_design/line_weakness_dialog.h"

#include <QFile>
#include <QLabel>
#include <QPushButton>
#include <QTableWidget>
#include <QTest>
#include <gmock/gmock.h>

namespace toroscope::test {
namespace {

using testing::HasSubstr;

/// The cells of a row, once they have been worked out.
std::string rowOfTable(const QDialog& dialog, int row) {
    const auto* table = dialog.findChild<QTableWidget*>();
    if (!QTest::qWaitFor([&] { return table->isEnabled() && table->item(row, 0); }, 60'000))
        return "late";
    QStringList cells;
    for (int column = 0; column < table->columnCount(); ++column)
        cells += table->item(row, column)->text();
    return cells.join('|').toStdString();
}

class LineDesignerTest : public testing::Test {
protected:
    LineDesignerTest() {
        showAt(designer, 850, 480);
        QObject::connect(&designer, &LineDesigner::designed,
                         [this](const QString& links) { runs.push_back(links.toStdString()); });
    }

    QPoint switchAt(int position) const {
        return editor->lineLayout().switchCentre(position).toPoint();
    }
    void join(int from, int to) { drag(*editor, Qt::LeftButton, switchAt(from), switchAt(to)); }
    void press(const QString& button) {
        QTest::mouseClick(designer.findChild<QPushButton*>(button), Qt::LeftButton);
    }
    void type(std::initializer_list<Qt::Key> keys) {
        for (const Qt::Key key : keys)
            QTest::keyClick(editor, key);
    }
    std::string links() const { return editor->design().text().toStdString(); }
    std::string message() const {
        return designer.findChild<QLabel*>("message")->text().toStdString();
    }

    LineDesigner designer{*machineFor(Network::Mesh, {2, 4, 3}), {}};
    LineEditor* editor = designer.findChild<LineEditor*>();
    std::vector<std::string> runs;
};

TEST_F(LineDesignerTest, DraggingClosesARingThatHostsToriAndRuns) {
    EXPECT_EQ(rowOfTable(designer, 0), "1 link|2 links|3 links");
    EXPECT_EQ(rowOfTable(designer, 1), "impossible|impossible|impossible");
    join(3, 0);
    EXPECT_EQ(message(), "Added link 0-3. The line has 4 links and 8 spare ports.");
    EXPECT_EQ(rowOfTable(designer, 1), "4 links|4 links|4 links");

    press("run");
    ASSERT_THAT(runs, testing::ElementsAre("0-1, 0-3, 1-2, 2-3"));
    EXPECT_FALSE(designer.isVisible());
    PlayedRun run("network = 'custom'\ndims = '4'\njobs = 5\nline-links = '" + runs[0] + "'");
    EXPECT_EQ(LineDesign::of(run.at(Time())->machine()), editor->design());
}

TEST_F(LineDesignerTest, ADragThatEndsOnNoOtherSwitchAddsNothing) {
    drag(*editor, Qt::LeftButton, switchAt(0), {3, 3});
    join(1, 1);
    EXPECT_EQ(links(), "0-1, 1-2, 2-3");
}

TEST_F(LineDesignerTest, AClickRemovesALinkAndAnEmptyLineCannotRun) {
    QTest::mouseClick(editor, Qt::LeftButton, {}, editor->lineLayout().linkPoint(1, 0.5).toPoint());
    EXPECT_EQ(links(), "0-1, 2-3");
    EXPECT_EQ(rowOfTable(designer, 0), "1 link|impossible|impossible");
    press("No links");
    press("run");
    EXPECT_THAT(runs, testing::IsEmpty());
    EXPECT_EQ(message(), "The line needs a link before it can run.");
    press("As opened");
    EXPECT_EQ(links(), "0-1, 1-2, 2-3");
}

TEST_F(LineDesignerTest, AFifthLinkIsRefusedAtEitherEnd) {
    join(1, 3);
    join(1, 0);
    const std::string full = links();
    join(2, 1);
    EXPECT_THAT(message(), HasSubstr("Switch 1 is full"));
    press("Multi-torus");
    join(2, 0);
    EXPECT_THAT(message(), HasSubstr("Switch 2 is full"));
    EXPECT_EQ(full, "0-1, 0-1, 1-2, 1-3, 2-3");
    EXPECT_EQ(links(), "0-1, 0-1, 0-2, 1-2, 1-3, 2-3, 2-3");
}

TEST_F(LineDesignerTest, TheKeyboardAddsAndRemovesLinks) {
    type({Qt::Key_Space, Qt::Key_Right, Qt::Key_Right, Qt::Key_Space});
    EXPECT_EQ(links(), "0-1, 0-2, 1-2, 2-3");
    type({Qt::Key_Up, Qt::Key_Up, Qt::Key_Delete});
    EXPECT_EQ(links(), "0-1, 0-2, 2-3");

    type({Qt::Key_Space, Qt::Key_Right, Qt::Key_Escape});
    EXPECT_TRUE(designer.isVisible());
    EXPECT_EQ(links(), "0-1, 0-2, 2-3");
    type({Qt::Key_Escape});
    EXPECT_FALSE(designer.isVisible());
    EXPECT_THAT(runs, testing::IsEmpty());
}

TEST_F(LineDesignerTest, EnterRuns) {
    type({Qt::Key_Return});
    EXPECT_THAT(runs, testing::ElementsAre("0-1, 1-2, 2-3"));
}

TEST(LineLab, TheBlueGenePresetIsTheSamplesLine) {
    LineDesigner designer(*machineFor(Network::Torus, {8, 8, 8}), {});
    showAt(designer, 850, 480);
    QTest::mouseClick(designer.findChild<QPushButton*>("Blue Gene/L"), Qt::LeftButton);
    QFile sample(sourceDir() / "samples/07-blue-gene-l.toml");
    ASSERT_TRUE(sample.open(QIODevice::ReadOnly));
    PlayedRun run(sample.readAll().replace("jobs = 4000", "jobs = 9").toStdString());
    EXPECT_EQ(designer.findChild<LineEditor*>()->design(),
              LineDesign::of(run.at(Time())->machine()));
    EXPECT_THAT(rowOfTable(designer, 1), testing::EndsWith("8 links"));
}

TEST(LineLab, ADiagramShowsALineWithItsCut) {
    LineDiagram diagram;
    diagram.resize(760, 240);
    diagram.present(toroscope::blueGeneLine({}).design, 0b100100);
    EXPECT_TRUE(matchesBaseline(diagram.grab().toImage(), "lab_blue_gene"));
}

TEST(LineLab, AMachineWithoutALineToDesignStartsFromTheMultiTorus) {
    const LineDesign multiTorus = LineDesign::of(*machineFor(Network::MultiTorus, {8}));
    for (const MachinePtr& machine :
         {machineFor(Network::Flat, {100}), machineFor(Network::Crossbar, {8, 2}),
          machineFor(Network::Mesh, {1})})
        EXPECT_EQ(LineDesign::of(*machine), multiTorus);
}

TEST(LineLab, WeaknessIsTabledAndAChosenCellIsExplained) {
    LineWeaknessDialog dialog(*machineFor(Network::MultiTorus, {8, 8, 8}));
    showAt(dialog, 850, 560);
    EXPECT_EQ(rowOfTable(dialog, 0), "7|3|2|1|1|1|1");
    EXPECT_EQ(rowOfTable(dialog, 1), "–|–|–|–|–|–|–");
    EXPECT_EQ(rowOfTable(dialog, 3), "1|1|1|1|1|1|1");
    EXPECT_THAT(rowOfTable(dialog, 5), testing::EndsWith("|2"));

    auto* table = dialog.findChild<QTableWidget*>();
    const auto example = [&] { return dialog.findChild<QLabel*>("example")->text().toStdString(); };
    EXPECT_THAT(example(), HasSubstr("no torus of 8 units fits"));
    QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                      table->visualItemRect(table->item(0, 3)).center());
    EXPECT_EQ(example(), "With link 3-4 down, no mesh of 5 units fits anywhere on the line.");
    QTest::keyClick(table, Qt::Key_Down);
    EXPECT_EQ(example(), "Even with every link working, the line has no torus of 5 units.");
}

TEST(LineLab, WeaknessIncludesTheCustomLineAndDrawsItsCut) {
    LineWeaknessDialog dialog(*machineFor(Network::Custom, {3}, {{0, 1}, {0, 1}, {1, 2}}));
    showAt(dialog, 850, 560);
    EXPECT_EQ(rowOfTable(dialog, 6), "3|1");
    EXPECT_EQ(rowOfTable(dialog, 7), "1|–");
    const QImage intact = dialog.findChild<LineDiagram*>()->grab().toImage();
    QTest::keyClick(dialog.findChild<QTableWidget*>(), Qt::Key_Up);
    EXPECT_NE(dialog.findChild<LineDiagram*>()->grab().toImage(), intact);
}

} // namespace
} // namespace toroscope::test
