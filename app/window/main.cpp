#include "app/common/outputs.h"
#include "app/common/setting_options.h"
#include "app/window/arguments.h"
#include "app/window/handout_run.h"
#include "app/window/sweep_chart.h"
#include "core/base/text.h"
#include "core/scenario/scenario_file.h"
#include "core/studies/experiment/experiment_file.h"
#include "core/studies/experiment/journal_sets.h"
#include "core/teaching/lesson/lesson_file.h"
#include "ui/features/assignment/assignment_menu.h"
#include "ui/features/lesson/lesson_menu.h"
#include "ui/model/number_box.h"
#include "ui/model/qt_text.h"
#include "ui/shell/recovery/recovery.h"
#include "ui/shell/window/file_menu.h"
#include "ui/shell/window/main_window.h"
#include "ui/views/look/look_menu.h"
#include "ui/views/look/theme.h"
#include "ui/views/scene/open_gl.h"
#include "ui/widgets/png_writer.h"

#include <QApplication>
#include <QTimer>

#include <cstdlib>
#include <iostream>

namespace toroscope {
namespace {

/// Qt would abort, with advice about plugins.
void requireDisplay() {
#ifdef Q_OS_LINUX
    for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
        if (!qEnvironmentVariableIsEmpty(variable)) return;
    throw InputError("there is no display to open a window on; use xvfb-run, or toroscope-cli");
#endif
}

/// Qt also aborts if it cannot use the display that is named, and gives no way to ask beforehand.
void exitIfFatal(QtMsgType type, const QMessageLogContext& /*context*/, const QString& text) {
    if (type != QtFatalMsg) {
        std::cerr << text.toStdString() << '\n';
        return;
    }
    std::cerr << "error: the display cannot be opened. Check DISPLAY or WAYLAND_DISPLAY, and on "
                 "Wayland that Qt's plug-in is installed (qt6-wayland on Debian)\n";
    std::_Exit(2);
}

/// Runs the event loop until `done`; false if the user closes the window first.
bool waitUntil(MainWindow& window, const std::function<bool()>& done) {
    QTimer wakeUp;
    wakeUp.start(20);
    // A worker that has dropped its run, as for lack of memory, would never be done.
    std::optional<QString> crash;
    QObject::connect(&window.workspace().run, &RunModel::crashed, &wakeUp,
                     [&](const QString& text) { crash = text; });
    while (window.isVisible() && !crash && !done())
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    if (crash) throw InputError(crash->toStdString());
    return window.isVisible();
}

/// A script must be able to tell bad input, so what the command line names is refused by exit code.
bool openFirst(MainWindow& window, const WindowArguments& arguments) {
    Workspace& workspace = window.workspace();
    QObject listener;
    std::optional<QString> refusal;
    const auto refuse = [&](const QString& text) { refusal = text; };
    QObject::connect(&workspace.session, &Session::refused, &listener, refuse);
    QObject::connect(&workspace.session, &Session::warned, &listener, [](const QString& text) {
        std::cerr << "warning: " << text.toStdString() << '\n';
    });
    const Session::Opening opening{arguments.overrides, arguments.at, arguments.branch,
                                   arguments.allowsCommands};
    const bool isAssignment = arguments.file && holdsAssignment(*arguments.file);
    const bool isLesson = arguments.file && holdsLesson(*arguments.file);
    const bool isExperiment = arguments.file && (sweep::isJournal(*arguments.file) ||
                                                 sweep::holdsExperiment(*arguments.file));
    if ((isLesson || isAssignment || isExperiment) &&
        (!arguments.overrides.empty() || arguments.at || arguments.branch))
        throw InputError({arguments.file->string()},
                         std::string(isExperiment ? "an experiment sets its own runs"
                                                  : "a lesson sets its own scenes") +
                             ", so takes no setting, time or branch");
    if (isExperiment) {
        workspace.session.openSample(FileMenu::kFirstSample, opening);
    } else if (isAssignment) {
        const auto assignment = std::make_shared<const Assignment>(openAssignment(*arguments.file));
        proveAssignment(*assignment);
        workspace.session.openSample(FileMenu::kFirstSample, {.at = Time::zero()});
        window.assignments().start(assignment, pathText(*arguments.file));
    } else if (isLesson) {
        const auto lesson = std::make_shared<const Lesson>(openLesson(*arguments.file));
        proveLesson(*lesson);
        window.lessons().start(lesson, pathText(*arguments.file));
    } else if (arguments.file) {
        workspace.session.open(*arguments.file, opening);
    } else if (!arguments.overrides.empty()) {
        workspace.session.openDefaults(opening);
    } else {
        workspace.session.openSample(FileMenu::kFirstSample, opening);
        window.lessons().setWelcomeShown(true);
    }
    if (!refusal) window.show();
    const bool stillOpen = waitUntil(window, [&] { return !workspace.session.isLoading(); });
    if (stillOpen && isExperiment) {
        QObject::connect(&workspace, &Workspace::problem, &listener, refuse);
        window.openExperiment(pathText(*arguments.file));
    }
    if (refusal) throw InputError(refusal->toStdString());
    return stillOpen && workspace.run.shown();
}

void selectJob(Workspace& workspace, const WindowArguments& arguments) {
    const auto job = workspace.run.shown()->workload().find(*arguments.select);
    if (!job) throw InputError({"--select"}, "the run has no job " + inQuotes(*arguments.select));
    workspace.selection.select(job);
    if (!arguments.at && !workspace.session.study().at)
        workspace.goTo(*job, Workspace::Milestone::Start);
}

/// With no time or job named, a picture shows the arrival of the middle job.
void goToTellingMoment(Workspace& workspace, const WindowArguments& arguments) {
    const Workload& workload = workspace.run.shown()->workload();
    if (!arguments.at && !arguments.select && !workspace.session.study().at)
        workspace.run.send(command::SeekTime{
            workload.jobs.empty() ? Time::zero() : workload.jobs[workload.arriving / 2].submit});
}

void takeScreenshot(MainWindow& window, const cli::OutputFile& file) {
    if (const auto problem = openGlProblem()) throw InputError(problem->toStdString());
    waitUntil(window, [&] { return window.isSettled(); });
    QApplication::processEvents();
    file.write(pngOf(window.picture()));
}

Paths inputsOf(const MainWindow& window, const WindowArguments& arguments) {
    Paths inputs = window.filesInUse();
    if (!arguments.file) return inputs;
    inputs.push_back(*arguments.file);
    // The window has only the first step of a lesson open, and no file that a flag has displaced.
    if (holdsLesson(*arguments.file)) {
        appendPaths(inputs, inputFilesOf(openLesson(*arguments.file)));
    } else if (!arguments.overrides.empty() && is_regular_file(*arguments.file)) {
        appendPaths(inputs, inputFilesOf(openScenario(*arguments.file).study));
    }
    return inputs;
}

void openWindow(const WindowArguments& arguments, char** argv) {
    const bool forHandout = arguments.exporting.wantsHandout();
    const std::optional<ExportRequest> exported =
        forHandout ? std::nullopt : arguments.exporting.request();
    const bool scripted = arguments.screenshot || exported || forHandout;
    const bool chartsSweep = exported && exported->paper && arguments.file &&
                             !arguments.exporting.namesView() && sweep::isJournal(*arguments.file);
    if (exported && exported->paper && !chartsSweep && !entryOf(exported->view).isChart)
        throw InputError({exported->path.string()},
                         "only a chart can be drawn for print: name one with --view, such as "
                         "utilization or gantt, or open a sweep's journal");
    requireDisplay();
    prepareOpenGl();
    int qtArgumentCount = 1;
    const QtMessageHandler usualHandler = qInstallMessageHandler(exitIfFatal);
    const QApplication application(qtArgumentCount, argv);
    qInstallMessageHandler(usualHandler);
    // Wayland takes a window's icon and name from the desktop entry.
    QApplication::setDesktopFileName("toroscope");
    useDecimalPoints();
    QApplication::setOrganizationName("Toroscope");
    QApplication::setApplicationName("Toroscope");
    applyTheme();
    setLook(arguments.look.value_or(scripted ? Look::Light : rememberedLook()));
    if (forHandout) return runHandoutExport(arguments);
    if (chartsSweep) return exportSweepChart(arguments, *exported);

    MainWindow window;
    // A screenshot is the same whoever takes it, and leaves their settings alone.
    if (!scripted) window.rememberUser();
    if (arguments.size) window.resize(arguments.size->first, arguments.size->second);
    if (!openFirst(window, arguments)) return;
    cli::Outputs outputs(scripted ? inputsOf(window, arguments) : Paths());
    const auto screenshot = outputs.addIfGiven("--screenshot", arguments.screenshot);
    for (const auto& file : exported ? exported->files() : Paths())
        outputs.add("--export", file);
    if (RunModel& run = window.workspace().run; arguments.clock)
        run.send(command::SeekTime{cli::timeOnClock(*run.shown()->setup, *arguments.clock)});
    if (arguments.select) selectJob(window.workspace(), arguments);
    if (scripted) goToTellingMoment(window.workspace(), arguments);
    if (screenshot) takeScreenshot(window, *screenshot);
    if (exported) runExport(window, *exported);
    if (scripted) return;
    window.keepCopiesIn(Recovery::usualFolder()).offer();
    QApplication::exec();
}

} // namespace
} // namespace toroscope

int main(int argc, char** argv) {
    using namespace toroscope;
    WindowArguments arguments;
    return cli::runProgram(
        {"toroscope", "Shows jobs being placed on mesh and torus supercomputers.",
         arguments.options(),
         [&] {
             cli::takeTopologyArgument(arguments.file, arguments.secondFile, arguments.overrides);
             openWindow(arguments, argv);
         }},
        {}, argc, argv);
}
