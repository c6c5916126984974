#include "ui/features/experiment/experiments_page.h"

#include "core/base/phrases.h"
#include "core/scenario/redraw.h"
#include "core/studies/cost/cable_study.h"
#include "core/studies/experiment/experiment_file.h"
#include "core/studies/experiment/journal_sets.h"
#include "core/studies/experiment/sweep_report.h"
#include "ui/features/experiment/experiment_form.h"
#include "ui/features/experiment/experiment_model.h"
#include "ui/features/experiment/results_pane.h"
#include "ui/features/experiment/run_box.h"
#include "ui/features/experiment/variation_editor.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_chooser.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/problems.h"
#include "ui/widgets/save_question.h"

#include <QComboBox>
#include <QScrollArea>
#include <QSettings>
#include <QSplitter>

namespace toroscope {
namespace {

constexpr int kReadyNameRole = Qt::UserRole;
constexpr int kExperimentPathRole = Qt::UserRole + 1;
constexpr auto kLastSetupKey = "experiments/last-setup";
constexpr auto kLastSetupItem = "The setup that you last edited";

/// A saved scenario spells out its defaults, which must be free to follow what is varied.
Scenario withDefaultsLoose(Scenario scenario) {
    for (const char* name : {"allocator", "torus-fraction", "scale"})
        if (scenario.settings.given(name) == scenario.defaultOf(name) &&
            !(name == std::string_view("scale") && scenario.logPath()))
            scenario.settings.unset(name);
    return scenario;
}

sweep::Experiment firstExperimentOn(const Scenario& scenario) {
    sweep::Experiment experiment{.title = scenario.title, .base = withDefaultsLoose(scenario)};
    if (!scenario.logPath()) experiment.withLog = {{"scale", "fit"}};
    // Jobs that are written by hand may have no span to stretch to a load, and nothing to draw.
    const bool byHand = scenario.text("workload") == kNoWorkload;
    const bool switched = scenario.applies("torus-fraction");
    for (const char* key : {switched ? "network" : "scheduler", "load"})
        if (!byHand || experiment.variations.empty())
            experiment.variations.push_back(
                sweep::varySetting(key, suggestedValues(settingNamed(key), scenario)));
    // An event happens once in a log, so most windows of it would show nothing of the event.
    const bool overWindows =
        scenario.logPath() && scenario.events.empty() && scenario.text("takeover-at").empty();
    const bool replicates = !byHand && (overWindows || seedMatters(scenario));
    experiment.replication = {replicates ? 5 : 1, overWindows};
    const sweep::Variation& first = experiment.variations.front();
    experiment.baseline = {first.key, first.levels.front().name};
    return experiment;
}

} // namespace

ExperimentsPage::ExperimentsPage(Workspace* workspace)
    : UnsavedWork(WorkKind::Experiment), m_workspace(workspace), m_model(new ExperimentModel(this)),
      m_source(new QComboBox), m_form(new ExperimentForm(m_model)),
      m_remarks(plainLabel("experiment remarks")) {
    auto* results = new QWidget;
    columnLayout(
        {{new ResultsPane(workspace, m_model, [this] { chooseCostRuns(); }), 1}, m_remarks},
        {.owner = results, .margins = kNoMargins, .spacing = 0});
    m_remarks->setStyleSheet("QLabel { padding: 6px 10px; background: palette(window) }");

    auto* splitter = new QSplitter;
    splitter->setObjectName("experiment columns");
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(makeSetup());
    splitter->addWidget(results);
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({350, 1000});
    columnLayout({splitter}, {.owner = this, .margins = kNoMargins});

    connect(m_model, &ExperimentModel::stateChanged, this, &ExperimentsPage::showRemarks);
    connect(&workspace->session, &Session::changed, this, [this] { m_scenarioChanged = true; });
    connect(m_form, &ExperimentForm::edited, this, &ExperimentsPage::noteEdit);
    connect(m_model, &ExperimentModel::replaced, this, [this] { markSaved({}); });
    connect(m_model, &ExperimentModel::stateChanged, this, [this] { workChanged(); });
    guardFiles({[this] {
                    Paths files = m_model->draft().inputFiles();
                    appendPaths(files, m_model->results().experiment().inputFiles());
                    files.push_back(m_path);
                    return files;
                },
                problemTeller(workspace)});
    offerLastSetup();
    choose(0);
}

QWidget* ExperimentsPage::makeSetup() {
    described(m_source, "experiment source", "Experiment",
              tipText("Your own sweep of the scenario that is open, or a ready "
                      "experiment. Choose the first again to take the scenario anew."));
    m_source->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_source->setMaxVisibleItems(30);
    m_source->addItem("A sweep of the open scenario");
    for (const sweep::ReadyExperiment& ready : sweep::readyExperiments()) {
        m_source->addItem(qText(ready.experiment.title));
        m_source->setItemData(m_source->count() - 1, qText(ready.name), kReadyNameRole);
    }
    connect(m_source, &QComboBox::activated, this, &ExperimentsPage::choose);

    QPushButton* openButton =
        pushButton("open experiment", "Open…",
                   "Open an experiment, or the journal of a sweep that ran elsewhere", [this] {
                       chooseFileToOpen(this, "Open an experiment",
                                        "Experiments and results (*.toml *.journal)",
                                        [this](const QString& path) { open(pathOf(path)); });
                   });
    QPushButton* saveButton =
        pushButton("save experiment", "Save…",
                   "Save the setup, to open again or to run with toroscope-cli sweep",
                   [this] { saveSetup(); });
    auto* heading = rowLayout({{new QLabel("<b>Experiment</b>"), 1}, openButton, saveButton});
    auto* top =
        columnLayout({heading, m_source}, {.margins = QMargins(10, 8, 10, 4), .spacing = 4});

    auto* scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setAccessibleName("Design of the experiment");
    scroller->setWidgetResizable(true);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setWidget(m_form);
    auto* runBox = new ExperimentRunBox(m_model);
    connect(m_form, &ExperimentForm::checked, this, [this, runBox, saveButton] {
        runBox->setMistake(m_form->mistake());
        saveButton->setEnabled(m_form->mistake().isEmpty());
    });
    connect(m_model, &ExperimentModel::stateChanged, this, [this] {
        m_form->setEnabled(!m_model->isRunning());
        m_source->setEnabled(!m_model->isRunning());
    });

    auto* setup = new QWidget;
    setup->setMinimumWidth(310);
    columnLayout({top, {scroller, 1}, runBox},
                 {.owner = setup, .margins = kNoMargins, .spacing = 0});
    return setup;
}

void ExperimentsPage::showEvent(QShowEvent* event) {
    // Once there are results, the open scenario may be one of their runs, and is no new start.
    if (m_source->currentIndex() == 0 && m_scenarioChanged && !m_model->hasRun() &&
        !m_model->isRunning()) {
        if (m_unsaved) {
            m_form->rebase(withDefaultsLoose(m_workspace->session.scenario()));
        } else {
            choose(0); // what suited the last scenario may not suit this one
        }
    }
    m_scenarioChanged = false;
    QWidget::showEvent(event);
}

void ExperimentsPage::choose(int row) {
    if (const QString path = m_source->itemData(row, kExperimentPathRole).toString();
        !path.isEmpty()) {
        open(pathOf(path));
    } else if (m_source->itemText(row) == kLastSetupItem) {
        openLastSetup();
    } else if (row == 0) {
        m_model->replace(firstExperimentOn(m_workspace->session.scenario()));
    } else {
        m_model->replace(sweep::readyExperiment(
            m_source->itemData(row, kReadyNameRole).toString().toStdString()));
    }
}

void ExperimentsPage::noteEdit() {
    QSettings().setValue(kLastSetupKey, qText(sweep::experimentText(m_model->draft())));
    offerLastSetup();
    m_unsaved = true;
    workChanged();
}

void ExperimentsPage::markSaved(const std::filesystem::path& path) {
    m_path = path;
    m_unsaved = false;
    workChanged();
}

bool ExperimentsPage::isUnsaved() const {
    return m_unsaved;
}

WorkDraft ExperimentsPage::draft() const {
    const sweep::Experiment& experiment = m_model->draft();
    const QString name = m_path.empty() ? qText(experiment.title) : pathText(m_path.filename());
    return {{name.isEmpty() ? "Untitled" : name, m_path, m_path},
            [experiment] { return sweep::experimentText(experiment); }};
}

void ExperimentsPage::afterSaving(const std::function<void()>& proceed) {
    askWhetherToSave(
        m_unsaved, this, "Save the changes to the experiment?", [this, proceed] { save(proceed); },
        proceed);
}

void ExperimentsPage::recover(const std::filesystem::path& copy, const WorkLabel& label,
                              const Recovered& done) {
    sweep::Experiment experiment = sweep::openExperiment(copy);
    requireFitForWindow(experiment);
    m_model->replace(std::move(experiment));
    m_path = label.savePath;
    noteEdit();
    m_source->setCurrentText(kLastSetupItem);
    done({});
}

void ExperimentsPage::offerLastSetup() {
    if (m_source->findText(kLastSetupItem) < 0 && QSettings().contains(kLastSetupKey))
        m_source->insertItem(1, kLastSetupItem);
}

void ExperimentsPage::openLastSetup() {
    tryOrTell(m_workspace, [&] {
        sweep::Experiment experiment = sweep::parseExperiment(
            QSettings().value(kLastSetupKey).toString().toStdString(), "your last setup");
        requireFitForWindow(experiment);
        m_model->replace(std::move(experiment));
    });
}

void ExperimentsPage::chooseCostRuns() {
    sweep::Experiment experiment = sweep::readyExperiment(cost::kCableExperiment);
    if (const auto log = m_model->draft().base.logPath())
        experiment.base.settings.set("workload", log->string());
    m_source->setCurrentIndex(m_source->findData(qText(cost::kCableExperiment), kReadyNameRole));
    m_model->replace(std::move(experiment));
}

void ExperimentsPage::open(const std::filesystem::path& path) {
    const bool opened = tryOrTell(m_workspace, [&] {
        if (sweep::isJournal(path)) {
            const sweep::Results results = sweep::mergeJournals(sweep::journalsWith(path));
            blaming({path.string()}, [&] { requireFitForWindow(results.experiment()); });
            m_model->adopt(results, sweep::readJournal(path).heading.value().identity);
        } else {
            sweep::Experiment experiment = sweep::openExperiment(path);
            blaming({path.string()}, [&] { requireFitForWindow(experiment); });
            m_model->replace(std::move(experiment));
            markSaved(path);
        }
    });
    if (!opened) return;
    int row = m_source->findData(pathText(path), kExperimentPathRole);
    if (row < 0) {
        row = m_source->count();
        m_source->addItem(pathText(path.filename()));
        m_source->setItemData(row, pathText(path), kExperimentPathRole);
    }
    m_source->setCurrentIndex(row);
}

void ExperimentsPage::saveSetup() {
    if (m_form->mistake().isEmpty()) {
        save({});
    } else {
        emit m_workspace->problem("The experiment cannot be saved yet. " + m_form->mistake());
    }
}

void ExperimentsPage::save(const std::function<void()>& then) {
    const auto write = [this, then](const QString& path) {
        if (!tryOrTell(m_workspace, [&] { sweep::saveExperiment(m_model->draft(), pathOf(path)); }))
            return;
        markSaved(pathOf(path));
        emit m_workspace->notice("Saved " + path);
        if (then) then();
    };
    const bool keepsOriginal = sweep::losesBySaving(m_path);
    std::filesystem::path offered = m_path.empty() ? "experiment.toml" : m_path;
    if (keepsOriginal) offered.replace_filename(m_path.stem() += "-saved.toml");
    chooseFileToSave(this, "Save the experiment", pathText(offered), "Experiments (*.toml)", write,
                     keepsOriginal ? std::filesystem::path() : m_path);
}

void ExperimentsPage::showRemarks() {
    constexpr int kMostLines = 3;
    QStringList lines;
    if (const auto failures = sweep::sweepFailures(m_model->results()); !failures.empty())
        lines << qText(counted(std::ssize(failures), "point") + " failed" +
                       (failures.size() > 1 ? "; the table says why. The first is " : ": ") +
                       failures.front());
    for (const QString& warning : m_model->warnings())
        // The form and the caption already say that the jobs are synthetic.
        if (!warning.startsWith("no log was given")) lines << "Note: " + warning;
    m_remarks->setToolTip(lines.size() > kMostLines ? tipText(lines.join(". ").toStdString()) : "");
    m_remarks->setText(lines.mid(0, kMostLines).join('\n'));
    m_remarks->setVisible(!lines.empty());
}

} // namespace toroscope
