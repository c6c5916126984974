#include "ui/features/experiment/experiment_form.h"

#include "core/studies/experiment/sweep_report.h"
#include "ui/features/experiment/experiment_model.h"
#include "ui/features/experiment/variation_editor.h"
#include "ui/model/look_change.h"
#include "ui/model/number_box.h"
#include "ui/model/qt_text.h"
#include "ui/panels/import/import_dialog.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_chooser.h"
#include "ui/widgets/layouts.h"

#include <QCheckBox>
#include <QComboBox>
#include <QScopedValueRollback>

#include <algorithm>

namespace toroscope {
namespace {

/// More would make a chart that nobody can read, and is slow to draw.
constexpr std::size_t kMostPointsInWindow = 2000;

QLabel* mutedFormLabel(const QString& name) {
    QLabel* label = plainLabel(name);
    label->setForegroundRole(kMutedRole);
    // A long address must not widen the panel.
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return label;
}

void addFormHeading(QBoxLayout* layout, const QString& text) {
    layout->addSpacing(6);
    layout->addWidget(new QLabel("<b>" + text + "</b>"));
}

/// The settings that differ from their defaults at the first point and are not varied, and events.
QString fixedSettingsText(const sweep::Experiment& experiment) {
    const Scenario scenario = experiment.scenarioAt(0);
    QStringList parts;
    for (const Setting& setting : settingTable()) {
        const bool isVaried = std::ranges::any_of(experiment.variations, [&](const auto& varied) {
            return std::ranges::any_of(varied.levels, [&](const sweep::Level& level) {
                return std::ranges::count(level.settings, setting.name, &Override::name) > 0;
            });
        });
        const bool alwaysShown = setting.name == "network" || setting.name == "dims" ||
                                 setting.name == "cubes" || setting.name == "cluster";
        if (!isVaried && setting.name != "workload" && scenario.applies(setting.name) &&
            (alwaysShown || scenario.settings.isSet(setting.name)))
            parts << qText(setting.name) + QChar::Nbsp + qText(scenario.text(setting.name));
    }
    if (!scenario.events.empty()) parts << qText(sweep::eventsText(scenario.events));
    return parts.empty() ? QString() : "With " + parts.join(", ") + '.';
}

} // namespace

ExperimentForm::ExperimentForm(ExperimentModel* model)
    : m_model(model), m_description(plainLabel("experiment description")),
      m_fixed(mutedFormLabel("fixed settings")), m_editorRows(new QVBoxLayout) {
    auto* layout = columnLayout({m_description, m_fixed},
                                {.owner = this, .margins = QMargins(10, 4, 10, 4), .spacing = 4});
    addLogRow(layout);
    addFormHeading(layout, "Vary");
    layout->addLayout(m_editorRows);
    layout->addWidget(pushButton("vary another", "Vary something else too",
                                 "Every combination is run", [this] { addAnother(); }),
                      0, Qt::AlignLeft);
    addRepeatRows(layout);
    layout->addStretch();
    connect(model, &ExperimentModel::replaced, this, &ExperimentForm::load);
    load();
}

void ExperimentForm::addLogRow(QBoxLayout* layout) {
    addFormHeading(layout, "Jobs");
    m_log = plainLabel("experiment log");
    m_log->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_synthetic = pushButton("use synthetic", "Synthetic", "Use seeded random jobs",
                             [this] { setWorkload(std::string(kSyntheticWorkload)); });
    auto* useLog = pushButton("use log", "Log…", "Use the jobs of a real log", [this] {
        chooseFileToOpen(this, "Choose a job log", jobFileFilter(),
                         [this](const QString& path) { setWorkload(path.toStdString()); });
    });
    layout->addLayout(rowLayout({{m_log, 1}, m_synthetic, useLog}));
    layout->addWidget(m_advice = mutedFormLabel("log advice"));
}

void ExperimentForm::addRepeatRows(QBoxLayout* layout) {
    addFormHeading(layout, "Repeat each point");
    m_count = described(new WholeBox, "replicates", "Runs of each point",
                        "With 2 or more, each point gets a 95% interval");
    m_count->setRange(1, sweep::kMostReplicates);
    m_over = described(new QComboBox, "replicate over", "What differs between the runs",
                       tipText("A seed may change nothing in a real log. Windows cut it into "
                               "stretches of equally many jobs. With no log, seeds are used."));
    m_over->addItems({"seeds", "windows of the log"});
    auto* row = rowLayout({m_count, {m_over, 1}});
    layout->addLayout(row);

    m_stopEarly = described(new QCheckBox("Stop early, once sure to"), "stop early", {},
                            tipText("A point gets no more runs once the 95% interval of the "
                                    "charted figure is within this share of its mean."));
    m_within = described(new DecimalBox, "within", "Share of the mean", m_stopEarly->toolTip());
    m_within->setRange(0.01, 99);
    m_within->setPrefix("± ");
    m_within->setSuffix("%");
    layout->addLayout(rowLayout({m_stopEarly, {m_within, 1}}));

    connect(m_count, &QSpinBox::valueChanged, this, &ExperimentForm::commit);
    connect(m_over, &QComboBox::currentIndexChanged, this, &ExperimentForm::commit);
    connect(m_within, &QDoubleSpinBox::valueChanged, this, &ExperimentForm::commit);
    connect(m_stopEarly, &QCheckBox::toggled, this, &ExperimentForm::commit);
    connect(m_stopEarly, &QCheckBox::clicked, this, [this](bool on) {
        // The count is now a limit, and must leave room to stop early.
        constexpr int kRoomyLimit = 50;
        if (on && m_count->value() <= m_start.replication.atLeast) m_count->setValue(kRoomyLimit);
    });
}

void ExperimentForm::load() {
    {
        const QScopedValueRollback loading(m_loading, true);
        m_start = m_model->draft();
        for (const VariationEditor* editor : std::exchange(m_editors, {}))
            delete editor;
        for (const sweep::Variation& variation : m_start.variations)
            addEditor(variation);
        const sweep::Replication& replication = m_start.replication;
        m_count->setValue(replication.count);
        m_over->setCurrentIndex(replication.overWindows ? 1 : 0);
        m_stopEarly->setChecked(replication.within.has_value());
        m_within->setValue(100 * replication.within.value_or(0.05));
    }
    m_mistake.clear();
    describe();
}

void ExperimentForm::addEditor(const sweep::Variation& variation) {
    auto* editor = new VariationEditor(variation, [this] { return m_start.base; });
    m_editors.push_back(editor);
    m_editorRows->addWidget(editor);
    connect(editor, &VariationEditor::edited, this, &ExperimentForm::commit);
    connect(editor, &VariationEditor::removalWanted, this, [this, editor] {
        std::erase(m_editors, editor);
        editor->hide();
        editor->deleteLater();
        commit();
    });
}

void ExperimentForm::addAnother() {
    const char* key = "seed";
    for (const char* likely : {"allocator", "scheduler", "network", "load"})
        if (!m_model->draft().variationOf(likely)) key = likely;
    const std::string values = suggestedValues(settingNamed(key), m_start.base);
    addEditor(sweep::varySetting(key, values));
    commit();
}

void ExperimentForm::rebase(const Scenario& base) {
    m_start.base = base;
    m_start.title = base.title;
    apply();
}

void ExperimentForm::setWorkload(const std::string& workload) {
    Settings& settings = m_start.base.settings;
    // A count of synthetic jobs would cut the log short.
    if (const auto jobs = settings.given("jobs"); jobs && !m_start.base.logPath()) {
        std::erase_if(m_start.withoutLog, [](const Override& old) { return old.name == "jobs"; });
        m_start.withoutLog.push_back({"jobs", std::string(*jobs)});
        settings.unset("jobs");
    }
    settings.set("workload", workload);
    commit();
}

void ExperimentForm::commit() {
    if (m_loading) return;
    apply();
    if (m_mistake.isEmpty()) emit edited();
}

void ExperimentForm::apply() {
    sweep::Experiment experiment = m_start;
    // The results pane has the say in these.
    const sweep::Experiment& draft = m_model->draft();
    std::tie(experiment.metric, experiment.against, experiment.logX, experiment.logY) =
        std::tie(draft.metric, draft.against, draft.logX, draft.logY);
    if (draft.baseline) experiment.baseline = draft.baseline;
    experiment.replication.count = m_count->value();
    experiment.replication.overWindows = m_over->currentIndex() == 1;
    experiment.replication.within =
        m_stopEarly->isChecked() ? std::optional(m_within->value() / 100) : std::nullopt;
    m_mistake.clear();
    try {
        experiment.variations.clear();
        for (const VariationEditor* editor : m_editors) {
            sweep::Variation variation = editor->variation();
            // A second list of variants needs a column of its own.
            while (variation.setting() == nullptr && experiment.variationOf(variation.key))
                variation.key += "-2";
            experiment.variations.push_back(std::move(variation));
        }
        dropLooseEnds(experiment);
        experiment.check();
        requireFitForWindow(experiment);
        m_model->edit(std::move(experiment));
    } catch (const InputError& error) {
        m_mistake = qText(error.cause());
    }
    describe();
}

void ExperimentForm::describe() {
    const auto say = [](QLabel* label, const QString& text) {
        label->setText(text);
        label->setVisible(!text.isEmpty());
    };
    const auto log = m_start.base.logPath();
    say(m_description, qText(m_start.description));
    say(m_fixed, fixedSettingsText(m_model->draft()));
    say(m_advice, log ? QString() : qText(m_start.logAdvice));
    m_log->setText(log                                            ? pathText(log->filename())
                   : m_start.base.text("workload") == kNoWorkload ? "Written by hand"
                                                                  : "Synthetic");
    m_log->setToolTip(log ? tipText(log->string()) : QString());
    m_synthetic->setVisible(m_start.base.text("workload") != kSyntheticWorkload);
    m_within->setEnabled(m_stopEarly->isChecked());
    for (VariationEditor* editor : m_editors)
        editor->setRemovable(m_editors.size() > 1);
    emit checked();
}

void requireFitForWindow(const sweep::Experiment& experiment) {
    if (experiment.pointCount() > kMostPointsInWindow)
        throw InputError("the window charts up to 2,000 points; toroscope-cli sweep takes more");
}

} // namespace toroscope
