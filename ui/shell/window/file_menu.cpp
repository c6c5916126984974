#include "ui/shell/window/file_menu.h"

#include "core/scenario/scenario_file.h"
#include "core/scenario/several_files.h"
#include "core/studies/experiment/experiment_file.h"
#include "core/studies/experiment/journal_sets.h"
#include "core/teaching/homework/assignment.h"
#include "core/teaching/lesson/lesson_file.h"
#include "core/workload/log_preview.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/panels/import/import_dialog.h"
#include "ui/panels/import/swf_export.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/file_chooser.h"
#include "ui/widgets/save_question.h"

#include <QDir>
#include <QFileDialog>
#include <QMenuBar>
#include <QRegularExpression>
#include <QSettings>
#include <algorithm>

namespace toroscope {
namespace {

constexpr auto kRecentKey = "recentFiles";

bool holdsJobsToImport(const std::filesystem::path& path) {
    try {
        return wantsImporting(path) && openScenario(path).isBareLog;
    } catch (const InputError&) {
        return false; // opening it will say what is wrong
    }
}

bool namesTopology(const QString& path) {
    try {
        return isTopologyFile(pathOf(path));
    } catch (const InputError&) {
        return false; // as above
    }
}

/// The topology file that the user has opened or chosen, and no scenario has named; or empty.
QString chosenTopology(const Session& session) {
    const Scenario& scenario = session.scenario();
    return scenario.settings.originOf("topology-file").line == 0
               ? qText(scenario.text("topology-file"))
               : QString();
}

/// Whether it is a log that needs no questions on that topology.
bool runsAtOnceOn(const QString& topology, const QString& path) {
    try {
        if (!openScenario(pathOf(path)).isBareLog) return false;
        const std::array files{pathOf(path), pathOf(topology)};
        return !wantsImporting(files.front()) ||
               std::ranges::count(combineFiles(files).overrides, "allocator", &Override::name) > 0;
    } catch (const InputError&) {
        return false;
    }
}

} // namespace

FileMenu::FileMenu(Workspace* workspace, QMenuBar* bar, QWidget* window)
    : QObject(window), m_workspace(workspace), m_window(window) {
    QMenu* menu = m_commands.menu = bar->addMenu("&File");
    addCommand(menu, "open", "&Open…", QKeySequence::Open, [this] { chooseFiles(); });
    QMenu* recent = menu->addMenu("Open &recent");
    recent->setObjectName("recent");
    connect(menu, &QMenu::aboutToShow, this, [this, recent] { fillRecent(recent); });
    m_commands.importJobs = addCommand(menu, "import jobs", "&Import jobs…", {"Ctrl+I"}, [this] {
        chooseFileToOpen(m_window, "Import jobs from Slurm, Batsim or a table", jobFileFilter(),
                         [this](const QString& path) { importJobs(path); });
    });
    menu->addSeparator();
    m_commands.save = addCommand(menu, "save", "&Save scenario", {}, [this] { save({}); });
    m_commands.writingTheRun << m_commands.save
                             << addCommand(menu, "save as", "Save scenario &as…", {"Ctrl+Shift+S"},
                                           [this] { saveAs({}); });
    m_commands.saveExperiment = addCommand(menu, "save experiment", "Save experiment…", {},
                                           [this] { emit experimentSaveWanted(); });
    m_commands.writingTheRun << addCommand(menu, "export", "&Export…", {"Ctrl+E"}, [this] {
        if (m_workspace->run.shown()) emit exportWanted();
    });
    m_commands.writingTheRun << addCommand(
        menu, "export swf", "Export &workload as SWF…", {},
        [saver = new SwfExport(workspace, window)] { saver->begin(); });
    menu->addSeparator();
    addCommand(menu, "quit", "&Quit", {"Ctrl+Q"}, [window] { window->close(); });
    addExamples(bar->addMenu("E&xamples"));
}

void FileMenu::keepRecentFiles() {
    connect(&m_workspace->session, &Session::opened, this, &FileMenu::remember);
    connect(&m_workspace->session, &Session::saved, this, &FileMenu::remember);
}

void FileMenu::addExamples(QMenu* menu) {
    menu->setObjectName("examples");
    menu->setToolTipsVisible(true);
    for (const QFileInfo& sample : QDir(":/samples").entryInfoList(QDir::Files, QDir::Name)) {
        const QString resource = sample.filePath();
        const Scenario scenario = sampleStudy(resource).scenario();
        addCommand(
            menu, sample.baseName(), menuText(qText(scenario.title)), {},
            [this, resource] {
                beforeOpening([this, resource] { m_workspace->session.openSample(resource); });
            },
            tipText(scenario.description));
    }
}

void FileMenu::fillRecent(QMenu* menu) {
    menu->clear();
    for (const QString& path : QSettings().value(kRecentKey).toStringList())
        menu->addAction(menuText(QDir::toNativeSeparators(path)), this,
                        [this, path] { open(path); });
    menu->setEnabled(!menu->isEmpty());
}

void FileMenu::remember() {
    constexpr int kRemembered = 8;
    if (m_workspace->session.source().empty()) return;
    const QString path = QFileInfo(pathText(m_workspace->session.source())).absoluteFilePath();
    QSettings settings;
    QStringList recent = settings.value(kRecentKey).toStringList();
    recent.removeAll(path);
    recent.prepend(path);
    settings.setValue(kRecentKey, recent.mid(0, kRemembered));
}

void FileMenu::chooseFiles() {
    auto* dialog = new QFileDialog(
        m_window, "Open a scenario, a job log, a Slurm topology, or a log and a topology", {},
        QString("Runs, logs and topologies (*.toml %1 *.conf *.yaml *.yml);;All files (*)")
            .arg(kJobFilePatterns));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    dialog->setOption(QFileDialog::HideNameFilterDetails);
    connect(dialog, &QFileDialog::filesSelected, this, &FileMenu::openAll, Qt::QueuedConnection);
    dialog->open();
}

void FileMenu::openAll(const QStringList& paths) {
    if (paths.size() == 1) {
        open(paths.front());
    } else if (paths.size() == 2 && std::ranges::count_if(paths, namesTopology) == 1) {
        openTogether(paths);
    } else {
        emit m_workspace->problem("Open one file at a time, or one Slurm topology file together "
                                  "with one log or scenario.");
    }
}

void FileMenu::openTogether(const QStringList& paths, const std::string& columns) {
    std::vector<Override> flags;
    if (!columns.empty()) flags.push_back({"columns", columns});
    try {
        const CombinedFiles both =
            combineFiles(std::array{pathOf(paths.front()), pathOf(paths.back())}, flags);
        beforeOpening(
            [this, both] { m_workspace->session.open(both.file, {.overrides = both.overrides}); });
    } catch (const InputError& error) {
        emit m_workspace->session.refused(qText(error.what()));
    }
}

void FileMenu::open(const QString& path) {
    const Session& session = m_workspace->session;
    const QString topology = chosenTopology(session);
    if (session.scenario().logPath() == session.source() && namesTopology(path)) {
        openTogether({pathText(session.source()), path}, session.scenario().text("columns"));
    } else if (!topology.isEmpty() && runsAtOnceOn(topology, path)) {
        openTogether({path, topology});
    } else if (holdsAssignment(pathOf(path))) {
        emit assignmentChosen(path);
    } else if (holdsLesson(pathOf(path))) {
        emit lessonChosen(path);
    } else if (sweep::holdsExperiment(pathOf(path)) || sweep::isJournal(pathOf(path))) {
        emit experimentChosen(path);
    } else if (holdsJobsToImport(pathOf(path))) {
        importJobs(path);
    } else {
        beforeOpening([this, path] { m_workspace->session.open(pathOf(path)); });
    }
}

void FileMenu::importJobs(const QString& path) {
    showImportDialog(m_window, pathOf(path), [this, path](const std::string& columns) {
        if (const QString topology = chosenTopology(m_workspace->session); !topology.isEmpty())
            return openTogether({path, topology}, columns);
        Session::Opening opening;
        if (!columns.empty()) opening.overrides.push_back({"columns", columns});
        beforeOpening([this, path, opening] { m_workspace->session.open(pathOf(path), opening); });
    });
}

void FileMenu::beforeOpening(const std::function<void()>& proceed) {
    if (m_workspace->session.isScratch()) {
        proceed();
    } else {
        afterSaving(proceed);
    }
}

void FileMenu::afterSaving(const std::function<void()>& proceed) {
    askWhetherToSave(
        m_workspace->session.isModified(), m_window,
        m_workspace->session.savePath().empty()
            ? "Save your changes as a new scenario?"
            : "Save the changes to " + m_workspace->session.name() + '?',
        [this, proceed] { save(proceed); }, proceed);
}

void FileMenu::save(const std::function<void()>& then) {
    const auto& path = m_workspace->session.savePath();
    if (path.empty()) {
        saveAs(then);
    } else {
        write(pathText(path), then);
    }
}

void FileMenu::saveAs(const std::function<void()>& then) {
    const Session& session = m_workspace->session;
    const QFileInfo source(session.source().empty() ? session.name() : pathText(session.source()));
    // Saving over a file that was written by hand would drop its comments.
    const bool keepsOriginal =
        session.savePath().empty() && source.exists() && source.suffix() == "toml";
    const QString name =
        QString(source.fileName())
            .remove(QRegularExpression(
                R"((\.(toml|swf|sacct|csv|tsv|txt|log|json|conf|ya?ml))?(\.gz)?$)")) +
        (keepsOriginal ? "-saved.toml" : ".toml");
    chooseFileToSave(
        m_window,
        keepsOriginal ? "Save under a new name, to keep the original's comments"
                      : "Save the scenario",
        QDir::cleanPath(source.dir().filePath(name)), "Scenarios (*.toml)",
        [this, then](const QString& path) { write(path, then); }, session.savePath());
}

void FileMenu::write(const QString& path, const std::function<void()>& then) {
    if (!m_workspace->session.save(pathOf(path))) return;
    emit m_workspace->notice("Saved " + path);
    if (then) then();
}

} // namespace toroscope
