#include "tests/window/window_test.h"
#include "ui/features/lesson/lesson_menu.h"

#include <QAction>
#include <QProgressDialog>
#include <QPushButton>
#include <QTimer>

namespace toroscope::test {
namespace {

constexpr auto kLessonToHandOut = R"(format = 2
lesson = "short"
title = "Short"
[[step]]
id = "count"
title = "Count"
text = "A line."
scene = { network = "mesh", dims = "4x1x1", workload = "none" }
question = { kind = "number", ask = "How many units?", answer = "{units}", explain = "Four." }
)";

class HandoutWindow : public WindowTest {
protected:
    void SetUp() override {
        WindowTest::SetUp();
        openExample("04", 700);
    }

    std::string saved(const char* name) {
        waitFor([&] { return exists(folder / name); });
        return folder.read(name);
    }
};

TEST_F(HandoutWindow, ExportsAChosenFileAndLeavesTheWindowAsItWas) {
    find<QAction>("export web page").trigger();
    nameFile(folder.write("short.toml", kLessonToHandOut));
    nameFile(folder / "short.html");
    EXPECT_THAT(saved("short.html"), HasSubstr("How many units?"));
    EXPECT_EQ(seconds(), 700);
    EXPECT_EQ(window.lessons().player().lesson(), nullptr);
}

TEST_F(HandoutWindow, ExportsTheOpenLessonUnlessThatIsCancelled) {
    drop(folder.write("short.toml", kLessonToHandOut));
    waitFor([&] { return window.lessons().player().lesson() != nullptr; });
    bool cancelled = false;
    QTimer canceller;
    QObject::connect(&canceller, &QTimer::timeout, [&] {
        if (auto* dialog = window.findChild<QProgressDialog*>()) {
            dialog->findChild<QPushButton*>()->click();
            cancelled = true;
        }
    });
    canceller.start(0);
    find<QAction>("export moodle").trigger();
    nameFile(folder / "cancelled.xml");
    waitFor([&] { return cancelled; });
    canceller.stop();
    EXPECT_FALSE(exists(folder / "cancelled.xml"));

    find<QAction>("export moodle").trigger();
    nameFile(folder / "short.xml");
    EXPECT_THAT(saved("short.xml"), HasSubstr("<question type=\"numerical\">"));
}

} // namespace
} // namespace toroscope::test
