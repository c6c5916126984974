#include "core/studies/experiment/experiment_file.h"
#include "core/studies/experiment/runner.h"
#include "tests/support/german_locale.h"
#include "tests/support/paths.h"
#include "tests/support/temp_folder.h"
#include "ui/model/qt_text.h"

#include <QGuiApplication>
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

TEST_F(Program, OpensAtATimeOnTheRunsOwnClock) {
    const auto shoot = [this](const char* sample, const QString& time, const QString& name) {
        return run({QString::fromStdString((sourceDir() / "samples" / sample).string()), "--at",
                    time, "--screenshot", name});
    };
    ASSERT_EQ(shoot("04-backfilling.toml", "4200", "seconds.png"), 0) << errors;
    ASSERT_EQ(shoot("04-backfilling.toml", "day 0 01:10", "clock.png"), 0) << errors;
    EXPECT_EQ(picture("seconds.png"), picture("clock.png"));
    EXPECT_EQ(shoot("replay/tuesday.toml", "2024-03-05 10:20", "date.png"), 0) << errors;
    EXPECT_EQ(shoot("04-backfilling.toml", "2024-03-05 10:20", "none.png"), 2);
    EXPECT_THAT(errors, testing::HasSubstr("--at"));
}

TEST_F(Program, ASweepsJournalOpensWithItsResults) {
    const sweep::Plan plan(sweep::openExperiment(
        folder.write("e.toml", "scenario.jobs = 9\nvary = [{key = 'load', values = [1, 2]}]\n")));
    sweep::Journal journal(folder / "e.journal", plan);
    EXPECT_EQ(run({"e.journal", "--screenshot", "early.png"}), 2);
    EXPECT_THAT(errors, testing::HasSubstr("e.journal"));
    sweep::runSweep(plan, {.journal = &journal});
    ASSERT_EQ(run({"e.journal", "--screenshot", "results.png"}), 0) << errors;
    ASSERT_EQ(run({"e.toml", "--screenshot", "setup.png"}), 0) << errors;
    EXPECT_NE(picture("results.png"), picture("setup.png"));
    ASSERT_EQ(run({"e.journal", "--export", "a.png", "--dpi", "100", "--paper", "4x3in"}), 0)
        << errors;
    EXPECT_EQ(picture("a.png").size(), QSize(400, 300));
    EXPECT_THAT(folder.read("a.png.caption.txt"), testing::HasSubstr("one run a point"));
}

TEST_F(Program, AScriptGetsTheLookThatItNamesAndNotTheUsers) {
    std::filesystem::create_directory(folder / "Toroscope");
    folder.write("Toroscope/Toroscope.conf", "[General]\nlook=dark\n");
    environment.insert("XDG_CONFIG_HOME", pathText(folder.path()));
    const QStringList chart{"--jobs",       "5",       "--view",  "queue",
                            "--resolution", "400x240", "--export"};
    ASSERT_EQ(run(chart + QStringList{"usual.png"}), 0) << errors;
    ASSERT_EQ(run(chart + QStringList{"dark.png", "--look", "dark"}), 0) << errors;
    EXPECT_EQ(picture("usual.png").pixelColor(0, 0), QColor(Qt::white));
    EXPECT_LT(picture("dark.png").pixelColor(0, 0).value(), 60);
    EXPECT_EQ(run({"--look", "drak"}), 2);
    EXPECT_THAT(errors, testing::HasSubstr("dark"));
}

TEST_F(Program, BadInputExitsWithTwoAndItsCause) {
    folder.write("bad.toml", "netwrk = 'torus'\n");
    folder.write("good.toml", "jobs = 5\n");
    folder.write("sweep.toml", "[[vary]]\nkey = 'lod'\nvalues = [1]\n");
    for (const auto& [arguments, cause] : {
             std::pair<QStringList, const char*>({"bad.toml"}, "bad.toml:1"),
             {{"sweep.toml"}, "sweep.toml:2"},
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

TEST_F(Program, APictureReplacesNeitherTheNodeMapNorAnotherPicture) {
    std::filesystem::copy(sourceDir() / "samples/replay", folder.path());
    create_symlink(folder / "nodes.csv", folder / "map.png");
    const std::string map = folder.read("nodes.csv");
    for (const char* flag : {"--screenshot", "--export"}) {
        EXPECT_EQ(run({"tuesday.toml", flag, "map.png"}), 2);
        EXPECT_THAT(errors, testing::HasSubstr("it is an input"));
    }
    EXPECT_EQ(folder.read("nodes.csv"), map);
    EXPECT_EQ(run({"tuesday.toml", "--screenshot", "a.png", "--export", "./a.png"}), 2);
    EXPECT_THAT(errors, testing::HasSubstr("another output"));
}

TEST_F(Program, ExportsPicturesChartsAndFilms) {
    folder.write("few.toml", "dims = '4x4x1'\njobs = 9\n");
    const QStringList scene{"few.toml", "--resolution", "400x240", "--export"};
    ASSERT_EQ(run(scene + QStringList{"machine.png"}), 0) << errors;
    EXPECT_EQ(picture("machine.png").size(), QSize(400, 240));
    ASSERT_EQ(run(scene + QStringList{"queue.svg", "--view", "queue"}), 0) << errors;
    EXPECT_THAT(folder.read("queue.svg"), testing::HasSubstr(">Queue<"));
    ASSERT_EQ(run(scene + QStringList{"run.mp4", "--frames", "2"}), 0) << errors;
    EXPECT_EQ(folder.read("run.mp4").substr(4, 4), "ftyp");
    EXPECT_THAT(errors, testing::HasSubstr("frame 2 of 2"));
}

TEST_F(Program, ThroughEglItDrawsTheSameWithNoComplaint) {
    if (QGuiApplication::platformName() != "xcb") GTEST_SKIP() << "needs X11";
    const QStringList scene{"--jobs", "9", "--resolution", "400x240", "--export"};
    ASSERT_EQ(run(scene + QStringList{"glx.png"}), 0) << errors;
    environment.insert("QT_XCB_GL_INTEGRATION", "xcb_egl");
    ASSERT_EQ(run(scene + QStringList{"egl.png"}), 0) << errors;
    EXPECT_THAT(errors, testing::Not(testing::HasSubstr("GLEW")));
    EXPECT_EQ(picture("egl.png"), picture("glx.png"));
}

TEST_F(Program, ShowsAndExportsTheSameUnderADecimalComma) {
    if (!GermanLocale::isAvailable()) GTEST_SKIP() << "needs the sources of glibc's locales";
    folder.write("run.toml", "dims = '4x4x1'\njobs = 9\nload = 0.9\nmean-run = 1234.5\n");
    // Its page has a spin box with decimals.
    folder.write("sweep.toml",
                 "[scenario]\njobs = 9\n[[vary]]\nkey = 'load'\nvalues = [0.5, 1.25]\n"
                 "[replicate]\nseeds = 20\nwithin = 0.025\n");
    const auto filesMade = [&] {
        EXPECT_EQ(run({"run.toml", "--screenshot", "run.png", "--export", "queue.svg", "--view",
                       "queue"}),
                  0)
            << errors;
        EXPECT_EQ(run({"sweep.toml", "--screenshot", "sweep.png"}), 0) << errors;
        return std::tuple(picture("run.png"), picture("sweep.png"), folder.read("queue.svg"));
    };
    environment.insert("LC_ALL", "C.UTF-8");
    const auto [machine, experiment, chart] = filesMade();
    const GermanLocale german;
    for (const auto& [name, value] : german.environment())
        environment.insert(qText(name), qText(value));
    const auto [germanMachine, germanExperiment, germanChart] = filesMade();
    EXPECT_EQ(germanMachine, machine);
    EXPECT_EQ(germanExperiment, experiment);
    EXPECT_EQ(germanChart, chart);
}

TEST_F(Program, AFilmWithoutFfmpegIsNumberedPictures) {
    const QStringList film{"--jobs",  "5",        "--view", "queue",    "--resolution",
                           "400x240", "--frames", "2",      "--export", "run.gif"};
    environment.insert("PATH", pathText(folder.path()));
    ASSERT_EQ(run(film), 0) << errors;
    EXPECT_THAT(errors, testing::HasSubstr("ffmpeg is not installed"));
    EXPECT_EQ(picture("run-frames/frame-0002.png").size(), QSize(400, 240));

    std::filesystem::permissions(folder.write("ffmpeg", "#!/bin/sh\necho no encoder >&2\nexit 1\n"),
                                 std::filesystem::perms::owner_all);
    EXPECT_EQ(run(film), 2);
    EXPECT_THAT(errors, testing::HasSubstr("ffmpeg failed: no encoder"));
    EXPECT_FALSE(std::filesystem::exists(folder / "run.gif"));
}

TEST_F(Program, ABadExportExitsWithTwoAndItsCause) {
    folder.write("good.png", "jobs = 5\n");
    for (const auto& [arguments, cause] : {
             std::pair<QStringList, const char*>({"--fps", "5"}, "--fps: needs --export"),
             {{"--export", "a.jpg"}, "must end in .png"},
             {{"--export", "a.svg"}, "only charts"},
             {{"--export", "a.pdf"}, "only a chart can be drawn for print"},
             {{"--export", "a.pdf", "--view", "queue", "--paper", "85x60"}, "such as 85x60mm"},
             {{"--export", "a.pdf", "--view", "queue", "--paper", "85x60in"}, "2159 mm"},
             {{"--export", "a.png", "--view", "gant"}, "gantt"},
             {{"--export", "a.png", "--resolution", "9000x9000"}, "8192"},
             {{"--export", "a.gif", "--film-from", "9", "--film-to", "3"}, "end later"},
             {{"--export", "a.gif", "--film-from", "9e8"}, "nothing to film"},
             {{"--export", "a.png", "--view", "both"}, "only one machine"},
             {{"--export", "nowhere/a.gif"}, "nowhere/a.gif"},
             {{"--export", "good.png"}, "an input"},
         }) {
        EXPECT_EQ(run(QStringList{"good.png"} + arguments), 2) << cause;
        EXPECT_THAT(errors, testing::HasSubstr(cause));
    }
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST_F(Program, SaysSoWhenThereIsNoOpenGl) {
    if (QGuiApplication::platformName() != "xcb") GTEST_SKIP() << "needs X11";
    environment.insert("QT_XCB_GL_INTEGRATION", "none");
    EXPECT_EQ(run({"--jobs", "5", "--screenshot", "out.png"}), 2);
    EXPECT_THAT(errors, testing::HasSubstr("OpenGL"));
}

TEST_F(Program, SaysSoWhenThereIsNoDisplay) {
    if (QSysInfo::kernelType() != "linux") GTEST_SKIP() << "this system always has one";
    for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
        environment.remove(variable);
    EXPECT_EQ(run({}), 2);
    EXPECT_THAT(errors, testing::HasSubstr("no display"));

    environment.insert("WAYLAND_DISPLAY", pathText(folder / "no-such-socket"));
    EXPECT_EQ(run({}), 2);
    EXPECT_THAT(errors, testing::HasSubstr("the display cannot be opened"));
}

} // namespace
} // namespace toroscope::test
