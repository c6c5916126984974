#include "tests/support/paths.h"
#include "tests/window/access_audit.h"
#include "tests/window/window_test.h"
#include "ui/features/help/manual_viewer.h"
#include "ui/model/qt_text.h"
#include "ui/widgets/keys/mnemonics.h"

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QPushButton>
#include <QTabWidget>
#include <QTest>

namespace toroscope::test {
namespace {

class Accessibility : public WindowTest {
protected:
    void TearDown() override {
        for (const std::string& fault : m_faults)
            ADD_FAILURE() << fault;
    }
    void trigger(const QString& action) {
        find<QAction>(action).trigger();
        settle();
    }
    void audit(QWidget& top) {
        top.activateWindow();
        waitFor([&] { return QApplication::activeWindow() == &top; });
        m_faults.merge(accessFaultsOf(top));
    }
    /// With each tab on top in turn, and each tab within those.
    void auditEveryTab(QWidget& holder) {
        audit(*holder.window());
        QList<QTabWidget*> sets = holder.findChildren<QTabWidget*>();
        if (auto* own = qobject_cast<QTabWidget*>(&holder)) sets.prepend(own);
        for (QTabWidget* tabs : sets) {
            if (!tabs->isVisible() || tabs->window() != holder.window()) continue;
            for (int tab = tabs->count() - 1; tab >= 0; --tab) {
                if (!tabs->isTabVisible(tab) || tab == tabs->currentIndex()) continue;
                tabs->setCurrentIndex(tab);
                settle();
                auditEveryTab(*tabs->currentWidget());
            }
        }
    }
    QDialog& openDialog() {
        QList<QDialog*> dialogs = window.findChildren<QDialog*>();
        dialogs.removeIf([](const QDialog* each) { return !each->isVisible(); });
        if (dialogs.empty()) throw std::runtime_error("no dialog opened");
        return *dialogs.back();
    }
    void auditAndEscape() {
        const QPointer<QDialog> dialog = &openDialog();
        auditEveryTab(*dialog);
        const std::string title = dialog->windowTitle().toStdString();
        QTest::keyClick(dialog->windowHandle(), Qt::Key_Escape);
        settle();
        EXPECT_TRUE(dialog == nullptr || !dialog->isVisible()) << title;
    }

private:
    std::set<std::string> m_faults;
};

TEST_F(Accessibility, OfASwitchedMachineInEveryState) {
    openExample("03", 100);
    trigger("welcome");
    auditEveryTab(window);
    trigger("welcome");
    trigger("decision-back");
    workspace().selection.select(shown().running.front().job, 0);
    trigger("fail selected");
    trigger("slice x");
    find<QComboBox>("outage kind").setCurrentIndex(1);
    auditEveryTab(window);
    find<QComboBox>("failure action").setCurrentText("Plan maintenance");
    trigger("whenever");
    click("ask whenever");
    auditEveryTab(window);
}

TEST_F(Accessibility, OfAGridInEachProjection) {
    openExample("10", 0);
    trigger("decision");
    auditEveryTab(window);
    open("network = 'grid-torus'\ndims = '3x3x3x3'\n[[job]]\nid = 'A'\nsize = 4\nsubmit = 0\nrun = "
         "9",
         1);
    for (const Qt::Key key : {Qt::Key_5, Qt::Key_6, Qt::Key_7, Qt::Key_8}) {
        press(key);
        audit(window);
    }
}

TEST_F(Accessibility, OfTheOtherWorkspaces) {
    openExample("03", 0);
    for (const char* page : {"show network lab", "show experiments"}) {
        trigger(page);
        auditEveryTab(window);
    }
}

TEST_F(Accessibility, OfEachStepOfALesson) {
    openExample("03", 0);
    trigger("lesson cabling");
    for (auto& next = find<QPushButton>("next step"); next.isVisible(); click("next step"))
        audit(window);
    audit(window);
}

TEST_F(Accessibility, OfEachDialog) {
    openExample("03", 0);
    for (const char* action :
         {"submit", "line weakness", "design line", "export", "glossary", "puzzle",
          "start homework", "my lesson", "make assignment", "keys", "about"}) {
        trigger(action);
        auditAndEscape();
    }
    showManual(&window, pathText(sourceDir()));
    auditAndEscape();
    drop(folder.write("jobs.csv", "a;4;05/03/2024 10:00;1,5\nb;2;06/03/2024 10:00;3\n"));
    auditAndEscape();
    trigger("add step");
    auto& kind = find<QComboBox>("step kind");
    for (int index = 0; index < kind.count(); ++index) {
        kind.setCurrentIndex(index);
        settle();
        audit(window);
    }
}

TEST_F(Accessibility, OfAnAssignment) {
    openExample("03", 0);
    drop(sourceDir() / "tests/core/frozen/assignment-format-2.toml");
    audit(window);
    type("student name", "Ada");
    audit(window);
}

TEST(AccessAudit, FindsEachKindOfFault) {
    QDialog dialog;
    for (const char* text : {"&Run", "&Rest", "×"})
        new QPushButton(text, &dialog);
    dialog.findChildren<QPushButton*>().back()->setFocusPolicy(Qt::NoFocus);
    dialog.show();
    dialog.activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(&dialog));
    using testing::StartsWith;
    EXPECT_THAT(accessFaultsOf(dialog),
                testing::UnorderedElementsAre(StartsWith("Alt+R is given to"),
                                              StartsWith("no name"), StartsWith("Tab misses")));
}

TEST(Mnemonics, PreferInitialsAndMakeRoomForShortTexts) {
    EXPECT_EQ(withMnemonics({"Save", "&Stop", "Save all", "R&&D"}).join('|').toStdString(),
              "S&ave|&Stop|Sa&ve all|&R&&D");
    EXPECT_EQ(withMnemonics({"ab", "a", "b"}).join('|').toStdString(), "a&b|&a|b");
}

} // namespace
} // namespace toroscope::test
