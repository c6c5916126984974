#include "tests/window/window_test.h"
#include "ui/model/palette.h"
#include "ui/shell/export/view_renderer.h"
#include "ui/views/charts/gantt_view.h"
#include "ui/views/picture/part_view.h"

#include <QApplication>
#include <QProcess>
#include <QTest>

namespace toroscope::test {
namespace {

/// Qt reads the scale once, so each test runs itself again in a process that has it set.
class FineScreen : public WindowTest {
protected:
    static bool handedOverTo(const QStringList& scales) {
        if (qEnvironmentVariableIsSet("QT_SCALE_FACTOR")) return false;
        const std::string test = testing::UnitTest::GetInstance()->current_test_info()->name();
        for (const QString& scale : scales) {
            QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
            environment.insert("QT_SCALE_FACTOR", scale);
            QProcess again;
            again.setProcessEnvironment(environment);
            again.start(QApplication::applicationFilePath(),
                        {QString::fromStdString("--gtest_filter=FineScreen." + test)});
            again.waitForFinished(-1);
            EXPECT_THAT(again.readAll().toStdString(), HasSubstr("[  PASSED  ] 1 test"))
                << scale.toStdString();
        }
        return true;
    }

    /// A picture that is stretched to twice its size has edges only between pairs of pixels.
    void expectSharp(QWidget& view) {
        window.finishPictures();
        const QImage picture = view.grab().toImage();
        ASSERT_EQ(picture.size(), view.size() * 2);
        std::array<int, 2> edges{};
        for (int y = picture.height() / 4; y < picture.height() * 3 / 4; ++y)
            for (int x = picture.width() / 4; x < picture.width() * 3 / 4; ++x)
                if (std::abs(qGray(picture.pixel(x, y)) - qGray(picture.pixel(x + 1, y))) > 30)
                    ++edges[x % 2];
        EXPECT_GT(edges[0], 200);
        EXPECT_GT(edges[0], edges[1] / 2);
    }
};

TEST_F(FineScreen, PicturesUseEveryPixel) {
    if (handedOverTo({"2"})) return;
    open("jobs = 600\nload = 1", 60000);
    expectSharp(scene());
    press(Qt::Key_G);
    expectSharp(find<GanttView>());
    photograph("fine-screen");
    EXPECT_EQ(ViewRenderer(window.exportSource(), ExportView::Machine, {640, 360}).image().size(),
              QSize(640, 360));
}

TEST_F(FineScreen, AClickSelectsWhatIsDrawnUnderIt) {
    if (handedOverTo({"1.5", "2"})) return;
    openExample("04", 700);
    for (const RunningJob& job : std::vector(shown().running)) {
        workspace().selection.select(std::nullopt);
        settle();
        const QImage picture = window.picture();
        QPoint point(-1, -1);
        for (const PartId unit : job.placement->units())
            if (point.x() < 0) point = scene().screenPositionOf(unit);
        ASSERT_GE(point.x(), 0);
        point = scene().mapTo(&window, point);
        EXPECT_NEAR(picture.pixelColor(point * window.devicePixelRatioF()).hsvHue(),
                    jobColour(shown(), job.job).hsvHue(), 12);
        QTest::mouseClick(window.windowHandle(), Qt::LeftButton, {}, point);
        settle();
        EXPECT_EQ(workspace().selection.job(), job.job);
    }
    EXPECT_GE(shown().running.size(), 2U);
}

} // namespace
} // namespace toroscope::test
