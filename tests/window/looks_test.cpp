#include "tests/window/window_test.h"
#include "ui/model/qt_text.h"
#include "ui/views/look/look_menu.h"
#include "ui/views/look/theme.h"

#include <QAction>
#include <QApplication>
#include <QMenu>
#include <QSettings>
#include <QTabWidget>

namespace toroscope::test {
namespace {

class LookChoice : public WindowTest {
protected:
    void TearDown() override {
        setLook(Look::Light);
        QSettings().remove("look");
    }
};

TEST_F(LookChoice, IsMadeInTheMenuAndRemembered) {
    openExample("03", 0);
    EXPECT_EQ(rememberedLook(), desktopLook());
    clickItem(find<QMenu>("looks"), "Dark");
    EXPECT_EQ(rememberedLook(), Look::Dark);
    EXPECT_LT(window.picture().scaled(1, 1, {}, Qt::SmoothTransformation).pixelColor(0, 0).value(),
              80);
    EXPECT_FALSE(find<QAction>("look light").isChecked());

    setLook(Look::Projector); // as a flag does
    EXPECT_TRUE(find<QAction>("look projector").isChecked());
    EXPECT_EQ(rememberedLook(), Look::Dark);
    QSettings().setValue("look", "sepia");
    EXPECT_EQ(rememberedLook(), desktopLook());
}

TEST_F(LookChoice, AnExportMayHaveAnotherThanTheWindow) {
    openExample("03", 0);
    setLook(Look::Dark);
    press(Qt::Key_E, Qt::ControlModifier);
    choose("export view", "Chart: the queue");
    choose("export look", "Light");
    click("start export");
    nameFile(folder / "queue.png");
    waitFor([] { return presentLook() == Look::Dark; });
    EXPECT_EQ(QImage(pathText(folder / "queue.png")).pixelColor(0, 0), QColor(Qt::white));
}

/// A window of its own, which stops at one scene after another.
class LookTour : public WindowTest {
public:
    using Route = void (LookTour::*)();
    using Pictures = std::vector<std::pair<QString, QImage>>;

    /// Each scene is reached and drawn in one look, and then pictured in the other.
    static Pictures picturesOf(Route route, Look reachedIn, Look picturedIn) {
        setLook(reachedIn);
        LookTour tour;
        tour.m_picturedIn = picturedIn;
        tour.SetUp();
        (tour.*route)();
        return tour.m_pictures;
    }

    void switchedMachine() {
        openExample("06", 200'000);
        find<QAction>("welcome").setChecked(true);
        stopAtEveryTab("failures", find<QTabWidget>("panels"));
        openExample("04", 700);
        showTab("panels", "Compare");
        find<QMenu>("compare with").popup(window.geometry().center());
        clickItem(find<QMenu>("compare with"), "fcfs");
        press(Qt::Key_G);
        stop("compared");
        selectJob("3");
        emit workspace().problem("Something is wrong.");
        showTab("panels", "Details");
        stop("job");
    }

    void gridAndLesson() {
        openExample("10", 0);
        press(Qt::Key_BracketRight);
        showTab("panels", "Decision");
        stop("walk");
        find<QMenu>("lessons").actions().at(2)->trigger(); // the first lesson
        settle();
        stop("lesson");
    }

    void otherWorkspaces() {
        openExample("03", 0);
        press(Qt::Key_2, Qt::ControlModifier);
        stopAtEveryTab("lab", find<QTabWidget>("network lab"));
        find<QAction>("show experiments").trigger();
        stopAtEveryTab("experiments", find<QTabWidget>("experiment views"));
    }

private:
    void TestBody() override {}

    void stop(const QString& name) {
        const Look reachedIn = presentLook();
        settle();
        window.picture();
        setLook(m_picturedIn);
        if (QWidget* focus = QApplication::focusWidget()) focus->clearFocus();
        settle();
        m_pictures.emplace_back(name, window.picture());
        photograph((reachedIn == m_picturedIn ? "fresh-" : "changed-") + name);
        setLook(reachedIn);
        settle();
    }

    void stopAtEveryTab(const QString& name, QTabWidget& tabs) {
        for (int tab = 0; tab < tabs.count(); ++tab) {
            tabs.setCurrentIndex(tab);
            QWidget* page = tabs.currentWidget();
            auto* inner = qobject_cast<QTabWidget*>(page);
            if (inner == nullptr) inner = page->findChild<QTabWidget*>();
            const QString place = name + '-' + QString::number(tab);
            if (inner != nullptr) {
                stopAtEveryTab(place, *inner);
            } else {
                stop(place);
            }
        }
    }

    Look m_picturedIn = Look::Light;
    Pictures m_pictures;
};

/// These two looks share neither a colour nor a size of type.
void expectNothingStaleOn(LookTour::Route route) {
    const auto changed = LookTour::picturesOf(route, Look::Dark, Look::Projector);
    const auto fresh = LookTour::picturesOf(route, Look::Projector, Look::Projector);
    setLook(Look::Light);
    ASSERT_EQ(changed.size(), fresh.size());
    for (std::size_t stop = 0; stop < fresh.size(); ++stop) {
        const auto& [name, picture] = fresh[stop];
        EXPECT_EQ(picture.size(), QSize(1366, 768)) << name.toStdString();
        EXPECT_TRUE(picture == changed[stop].second) << name.toStdString();
    }
}

TEST(ChangeOfLook, LeavesNothingStaleRoundASwitchedMachine) {
    expectNothingStaleOn(&LookTour::switchedMachine);
}

TEST(ChangeOfLook, LeavesNothingStaleRoundAGridOrInALesson) {
    expectNothingStaleOn(&LookTour::gridAndLesson);
}

TEST(ChangeOfLook, LeavesNothingStaleInTheOtherWorkspaces) {
    expectNothingStaleOn(&LookTour::otherWorkspaces);
}

} // namespace
} // namespace toroscope::test
