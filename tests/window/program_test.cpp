#include "tests/support/paths.h"
#include "tests/support/temp_folder.h"
#include "ui/model/qt_text.h"

#include <QImage>
#include <QProcess>
#include <gmock/gmock.h>

namespace toroscope::test {
namespace {

/// The `toroscope` program itself.
class Program : public testing::Test {
protected:
    int run(const QStringList& arguments) {
        QProcess process;
        process.setProcessEnvironment(environment);
        process.setWorkingDirectory(pathText(folder.path()));
        process.start(WINDOW_PROGRAM, arguments);
        EXPECT_TRUE(process.waitForFinished(120'000));
        errors = process.readAllStandardError().toStdString();
        return process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
    }
    QImage picture(const char* name) const { return QImage(pathText(folder / name)); }

    TempFolder folder;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    std::string errors;
};

TEST_F(Program, AScreenshotHasTheSizeTimeAndSelectionAskedFor) {
    const QStringList scene{pathText(sourceDir() / "samples/04-backfilling.toml"),
                            "--size",
                            "1200x700",
                            "--at",
                            "700",
                            "--screenshot"};
    ASSERT_EQ(run(scene + QStringList{"plain.png"}), 0) << errors;
    ASSERT_EQ(run(scene + QStringList{"again.png"}), 0);
    ASSERT_EQ(run(scene + QStringList{"selected.png", "--select", "2"}), 0);
    EXPECT_EQ(picture("plain.png").size(), QSize(1200, 700));
    EXPECT_EQ(picture("plain.png"), picture("again.png"));
    EXPECT_NE(picture("plain.png"), picture("selected.png"));
}

TEST_F(Program, BadInputExitsWithTwoAndItsCause) {
    folder.write("bad.toml", "netwrk = 'torus'\n");
    folder.write("good.toml", "jobs = 5\n");
    for (const auto& [arguments, cause] : {
             std::pair<QStringList, const char*>({"bad.toml"}, "bad.toml:1"),
             {{"--lod", "1"}, "--load"},
             {{"--size", "wide"}, "1366x768"},
             {{"good.toml", "--select", "nobody"}, "nobody"},
             {{"good.toml", "--screenshot", "nowhere/out.png"}, "nowhere/out.png"},
             {{"good.toml", "--screenshot", "good.toml"}, "is an input"},
         }) {
        EXPECT_EQ(run(QStringList{"--screenshot", "out.png"} + arguments), 2) << cause;
        EXPECT_THAT(errors, testing::HasSubstr(cause));
    }
    EXPECT_FALSE(std::filesystem::exists(folder / "out.png"));
}

TEST_F(Program, SaysSoWhenThereIsNoOpenGl) {
    environment.insert("QT_XCB_GL_INTEGRATION", "none");
    EXPECT_EQ(run({"--jobs", "5", "--screenshot", "out.png"}), 2);
    EXPECT_THAT(errors, testing::HasSubstr("OpenGL"));
}

TEST_F(Program, SaysSoWhenThereIsNoDisplay) {
    for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
        environment.remove(variable);
    EXPECT_EQ(run({}), 2);
    EXPECT_THAT(errors, testing::HasSubstr("no display"));
}

} // namespace
} // namespace toroscope::test
