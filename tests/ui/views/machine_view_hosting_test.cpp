#include "tests/ui/baseline.h"
#include "tests/ui/staging.h"
#include "ui/model/palette.h"
#include "ui/model/selection.h"
#include "ui/views/line/line_view.h"
#include "ui/views/machine/machine_view.h"
#include "ui/views/scene/open_gl.h"

#include <QProcess>
#include <QSplitter>
#include <QTest>

namespace toroscope::test {
namespace {

/// Runs the calling test again in a new process, since Qt reads these variables only once.
testing::AssertionResult passesWithVariable(const QString& name, const QString& value) {
    const testing::TestInfo* test = testing::UnitTest::GetInstance()->current_test_info();
    auto environment = QProcessEnvironment::systemEnvironment();
    environment.insert(name, value);
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start(QCoreApplication::applicationFilePath(),
                  {QString("--gtest_filter=%1.%2").arg(test->test_suite_name(), test->name())});
    const bool passed = process.waitForFinished(120'000) &&
                        process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0;
    return testing::AssertionResult(passed) << process.readAll().toStdString();
}

bool isBlank(const QImage& image) {
    QImage blank(image.size(), image.format());
    blank.fill(colours().background);
    return differingShare(image, blank) == 0;
}

class MachineHosting : public testing::Test {
protected:
    void SetUp() override { staging.fill(0.72); }

    Staging staging{Network::MultiTorus};
    Selection selection;
    MachineView view{&selection};
};

TEST_F(MachineHosting, TwoLinkedViewsShareASplitter) {
    QSplitter splitter;
    auto* left = new MachineView(&selection, &splitter);
    auto* right = new MachineView(&selection, &splitter);
    QObject::connect(left, &MachineView::cameraMoved,
                     [&] { right->setCameraPose(left->cameraPose()); });
    left->setSnapshot(staging.snapshot());
    right->setSnapshot(staging.snapshot());
    showAt(splitter, 1000 + splitter.handleWidth(), 400);
    splitter.setSizes({500, 500});

    const QImage before = right->grabImage();
    drag(*left, Qt::LeftButton, {250, 200}, {350, 200});
    EXPECT_GT(differingShare(right->grabImage(), before), 0.05);
    EXPECT_EQ(right->grabImage(), left->grabImage());

    const QImage after = right->grabImage();
    delete left;
    right->setParent(nullptr);
    splitter.addWidget(right);
    right->setFixedSize(after.size());
    right->setSnapshot(staging.snapshot());
    EXPECT_EQ(right->grabImage(), after);
}

TEST_F(MachineHosting, PresetsFillTheViewAtAnyShapeAndExplode) {
    view.setSnapshot(staging.snapshot());
    using enum CameraPreset;
    for (const QSize size : {QSize(760, 400), QSize(320, 700), QSize(1500, 260)}) {
        for (const CameraPreset preset : {Isometric, Front, Right, Top}) {
            for (const double explode : {0.0, 1.0}) {
                view.resize(size);
                view.setOptions({.explode = explode});
                view.showPreset(preset);
                QRect box;
                for (int corner = 0; corner < 8; ++corner) {
                    const PartId unit =
                        staging.unit(corner % 2 * 7, corner / 2 % 2 * 7, corner / 4 * 7);
                    box |= QRect(view.screenPositionOf(unit), QSize(1, 1));
                }
                EXPECT_TRUE(view.rect().contains(box));
                EXPECT_GT(
                    std::max(1.0 * box.width() / size.width(), 1.0 * box.height() / size.height()),
                    0.6);
            }
        }
    }
}

TEST_F(MachineHosting, AnyMachineMayFollowAnyOtherWithItsMarksAndSelection) {
    LineView line(&selection);
    showAt(view, 420, 300);
    const Marks marks = staging.nearMiss({{{5, 6, 7}, {4, 5}, {6, 7}}});
    view.setMarks(marks);
    line.setMarks(marks);
    view.setOptions({.explode = 0.3,
                     .slice = Slice{0, 0, 6},
                     .ringOrder = true,
                     .freeSpace = true,
                     .links = LinksShown::All});

    const std::vector<Staging> machines{
        Staging(Network::Mesh, {1}),
        Staging(Network::Torus, {2, 7}),
        Staging(Network::MultiTorus, {1, 5, 3}),
        Staging(Network::Crossbar, {3, 1, 8}),
        Staging(Network::Custom, {4, 4, 4}, {{0, 1}, {0, 1}, {0, 2}, {0, 3}}),
        Staging(Network::Flat, {1}),
        Staging(Network::Flat, {128}),
        Staging(Network::Flat, {4, 4, 4}),
        Staging(Network::Flat, {5000})};
    for (Staging each : machines) {
        selection.select(JobId{9}, staging.link("z:7,7:6-7b"));
        selection.setLine({2, 63});
        each.fill(0.5, Topology::Mesh);
        view.setSnapshot(each.snapshot());
        line.setSnapshot(each.snapshot());
        EXPECT_FALSE(isBlank(view.grabImage()));
        EXPECT_FALSE(isBlank(line.grab().toImage()));

        for (const Level level : {Level::Layers, Level::Job, Level::Line, Level::Unit}) {
            MachineView nearer(&selection);
            nearer.resize(300, 200);
            nearer.setSnapshot(each.snapshot());
            nearer.setOptions(
                {.level = level, .unfold = level == Level::Job ? Unfold::Rolled : Unfold::No});
            EXPECT_FALSE(nearer.words().join("").isEmpty());
        }
        selection.select(JobId{0});
        view.flyTo(0);
        view.settle();
        QTest::mouseClick(&view, Qt::LeftButton, {}, view.screenPositionOf(0));
        EXPECT_EQ(selection.part(), 0);
        view.setCameraPose({});
    }

    view.setSnapshot(nullptr);
    EXPECT_TRUE(isBlank(view.grabImage()));
    EXPECT_FALSE(view.partAt(view.rect().center()));
}

TEST_F(MachineHosting, DrawsEveryPixelOfAHighDensityScreen) {
    if (!qEnvironmentVariableIsSet("QT_SCALE_FACTOR")) {
        EXPECT_TRUE(passesWithVariable("QT_SCALE_FACTOR", "2"));
        return;
    }
    view.setSnapshot(staging.snapshot());
    showAt(view, 760, 400);
    const QImage image = view.grabImage();
    EXPECT_EQ(image.size(), QSize(1520, 800));
    EXPECT_TRUE(matchesBaseline(
        image.scaled(760, 400, Qt::IgnoreAspectRatio, Qt::SmoothTransformation), "machine_dense"));

    QTest::mouseClick(&view, Qt::LeftButton, {}, view.screenPositionOf(staging.unit(7)));
    EXPECT_EQ(selection.part(), staging.unit(7));
}

TEST_F(MachineHosting, ExplainsItselfWithoutOpenGl) {
    if (QGuiApplication::platformName() != "xcb") GTEST_SKIP() << "needs X11";
    if (!qEnvironmentVariableIsSet("QT_XCB_GL_INTEGRATION")) {
        EXPECT_FALSE(openGlProblem());
        EXPECT_TRUE(passesWithVariable("QT_XCB_GL_INTEGRATION", "none"));
        return;
    }
    EXPECT_TRUE(openGlProblem().value_or("").contains("needs OpenGL 3.2"));
    view.setSnapshot(staging.snapshot());
    showAt(view, 760, 400);
    drag(view, Qt::LeftButton, {380, 200}, {480, 230});
    QTest::mouseClick(&view, Qt::LeftButton);
    EXPECT_FALSE(isBlank(view.grabImage()));
    EXPECT_FALSE(selection.part());
}

TEST_F(MachineHosting, NamesAnOpenGlThatIsTooOld) {
    if (QGuiApplication::platformName() != "xcb") GTEST_SKIP() << "needs Mesa under X11";
    if (!qEnvironmentVariableIsSet("MESA_GL_VERSION_OVERRIDE")) {
        EXPECT_TRUE(passesWithVariable("MESA_GL_VERSION_OVERRIDE", "2.1"));
        return;
    }
    EXPECT_TRUE(openGlProblem().value_or("").contains("only OpenGL 2.1"))
        << openGlProblem().value_or("").toStdString();
}

} // namespace
} // namespace toroscope::test
