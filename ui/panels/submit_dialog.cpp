#include "ui/panels/submit_dialog.h"

#include "core/base/text.h"
#include "core/machine/group_text.h"
#include "core/machine/slots.h"
#include "core/policy/allocate/registry.h"
#include "core/scenario/values.h"
#include "ui/model/background.h"
#include "ui/model/number_box.h"
#include "ui/model/part_words.h"
#include "ui/model/qt_text.h"
#include "ui/panels/where_now.h"
#include "ui/widgets/controls.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <algorithm>

namespace toroscope {
namespace {

QDoubleSpinBox* minutesBox(double least) {
    auto* box = new DecimalBox;
    box->setRange(least, 1e7);
    box->setDecimals(1);
    box->setSuffix(" min");
    return box;
}

/// Offers the names that the run has, and takes any other.
QComboBox* nameBox(const NameTable& known, const QString& tip) {
    auto* box = new QComboBox;
    box->setEditable(true);
    box->setInsertPolicy(QComboBox::NoInsert);
    box->setCompleter(nullptr); // it would change the capitals of a new name
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    for (const std::string& name : known.names())
        box->addItem(qText(name));
    box->model()->sort(0);
    box->setCurrentIndex(-1);
    box->lineEdit()->setPlaceholderText("none");
    box->setToolTip(tip);
    return box;
}

/// For a number that may be left out, and is then 0.
int optionalCount(std::string_view name, const QLineEdit& entry) {
    const std::string text = entry.text().trimmed().toStdString();
    return text.empty() ? 0 : static_cast<int>(integerFrom(name, text, {1, kMaxUnits}));
}

} // namespace

SubmitDialog::SubmitDialog(const Snapshot& shown, const std::string& freshId, QWidget* parent)
    : QDialog(parent), m_setup(shown.setup), m_available(shown.available),
      m_placer(new Background(this)), m_id(new QLineEdit(qText(freshId))),
      m_size(new QLineEdit("2")), m_topology(new QComboBox), m_hosts(new QLineEdit),
      m_segment(new QLineEdit), m_run(minutesBox(0.1)), m_estimate(minutesBox(0)),
      m_user(
          nameBox(shown.workload().users, "Whose job it is, for fair share and the waits by user")),
      m_queue(nameBox(shown.workload().queues,
                      "A named queue, which the setting queue-priorities may give a priority")),
      m_priority(new QLineEdit), m_byHand(new QCheckBox), m_where(plainLabel("where now")),
      m_problem(plainLabel("problem")) {
    setWindowTitle("Submit a job");
    setAttribute(Qt::WA_DeleteOnClose);
    const Machine& machine = shown.machine();
    const bool shaped = machine.wiresJobs() || cutsSlices(machine);
    m_size->setToolTip("A count of " + qText(pluralOf(machine.unitNoun())) +
                       (shaped ? ", or a shape such as 4x4x2" : ""));
    m_byHand->setText(
        "Place it by clicking its " +
        qText(pluralOf(cutsSlices(machine) ? machine.groups().front().noun : machine.unitNoun())));
    offerWirings();
    m_hosts->setPlaceholderText("as few as will do");
    m_hosts->setToolTip("Over how many nodes its slots are spread, as sbatch --nodes");
    m_segment->setPlaceholderText("as the settings say");
    m_segment->setToolTip("It is placed in pieces of this many nodes, as sbatch --segment");
    m_where->setToolTip("The allocator's answer. Jobs that are waiting may still go first");
    m_where->setAlignment(Qt::AlignTop);
    m_where->setMinimumSize(45 * fontMetrics().averageCharWidth(), 3 * fontMetrics().lineSpacing());
    m_run->setValue(60);
    m_estimate->setSpecialValueText("the run time");
    m_estimate->setToolTip("The time that the job asks for");
    m_priority->setPlaceholderText("0");
    m_priority->setToolTip(
        "A whole number. It counts if the queue is in order of priority, and for preemption");

    auto* form = new QFormLayout(this);
    for (const auto& [label, field] : {std::pair<QString, QWidget*>("Id", m_id),
                                       {shaped ? "Size or shape" : "Size", m_size},
                                       {"Wired as", m_topology},
                                       {"Nodes", m_hosts},
                                       {"Segment", m_segment},
                                       {"Run time", m_run},
                                       {"Estimate", m_estimate},
                                       {"User", m_user},
                                       {"Queue", m_queue},
                                       {"Priority", m_priority}}) {
        field->setObjectName("job " + label.section(' ', 0, 0).toLower());
        form->addRow(label, field);
    }
    m_byHand->setObjectName("by hand");
    form->addRow(m_byHand);
    form->setRowVisible(m_topology, shaped);
    form->setRowVisible(m_hosts, hasSlots(machine));
    form->setRowVisible(m_segment, machineHas(machine, "segment"));
    form->addRow(m_where);
    form->setRowVisible(m_where, m_setup->allocatorName != kExternalAllocator);
    form->addRow(m_problem);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form->addRow(buttons);
    for (QLineEdit* entry : {m_size, m_hosts, m_segment}) {
        connect(m_byHand, &QCheckBox::toggled, entry, &QWidget::setDisabled);
        connect(entry, &QLineEdit::textChanged, this, &SubmitDialog::tellWhere);
    }
    connect(m_topology, &QComboBox::currentIndexChanged, this, &SubmitDialog::tellWhere);
    connect(m_byHand, &QCheckBox::toggled, this, &SubmitDialog::tellWhere);
    tellWhere();
    connect(buttons, &QDialogButtonBox::accepted, this, &SubmitDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    m_size->setFocus();
    m_size->selectAll();
}

void SubmitDialog::offerWirings() {
    const Machine& machine = *m_setup->machine;
    const auto offer = [this](const char* text, Topology topology) {
        m_topology->addItem(text, static_cast<int>(topology));
    };
    if (machine.wiresJobs()) {
        offer("mesh", Topology::Mesh);
        offer("torus", Topology::Torus);
        m_topology->setCurrentIndex(m_setup->allocatorContext.workloadHasTori ? 1 : 0);
    } else if (cutsSlices(machine)) {
        m_topology->addItem("as its size suits");
        offer("torus", Topology::Torus);
        offer("twisted torus", Topology::Twisted);
        m_topology->setToolTip("A small job is a mesh inside one cube. A torus takes whole cubes");
    }
}

void SubmitDialog::follow(const Snapshot& shown) {
    if (shown.setup != m_setup || shown.available == m_available) return;
    m_available = shown.available;
    tellWhere();
}

void SubmitDialog::readNeed(HandJob& job) const {
    if (const QVariant wiring = m_topology->currentData(); wiring.isValid())
        job.topology = static_cast<Topology>(wiring.toInt());
    if (m_byHand->isChecked()) return;
    const Dims sides = sidesFrom("size", m_size->text().trimmed().toStdString());
    if (sides.size() == 1) {
        job.size = sides.front();
    } else {
        job.shape = sides;
    }
    job.hosts = optionalCount("nodes", *m_hosts);
    job.segment = optionalCount("segment", *m_segment);
}

void SubmitDialog::tellWhere() {
    m_placer->cancel();
    m_where->clear();
    m_problem->clear();
    if (m_byHand->isChecked() || m_setup->allocatorName == kExternalAllocator) return;
    HandJob job{.id = m_id->text().trimmed().toStdString()};
    try {
        readNeed(job);
    } catch (const InputError&) {
        return; // it is half typed
    }
    m_placer->run([job, setup = m_setup, available = m_available](
                      const std::stop_token&) { return whereNowText(job, *setup, available); },
                  [this](const std::string& text) {
                      if (m_problem->text().isEmpty()) m_where->setText(qText(text));
                      resize(width(), std::max(height(), heightForWidth(width())));
                  });
}

HandJob SubmitDialog::job() const {
    HandJob job{.id = m_id->text().trimmed().toStdString(),
                .run = fromSeconds(60 * m_run->value())};
    if (job.id.empty()) throw InputError("the job needs an id");
    if (m_setup->workload->find(job.id))
        throw InputError("there is already a job " + inQuotes(job.id));
    if (m_estimate->value() > 0) job.estimate = fromSeconds(60 * m_estimate->value());

    job.user = m_user->currentText().trimmed().toStdString();
    job.queue = m_queue->currentText().trimmed().toStdString();
    constexpr auto kMost = static_cast<double>(kMaxPriority);
    if (const QString priority = m_priority->text().trimmed(); !priority.isEmpty())
        job.priority = integerFrom("priority", priority.toStdString(), {-kMost, kMost});
    readNeed(job);
    if (!m_byHand->isChecked()) requestOfHandJob(job, *m_setup);
    return job;
}

void SubmitDialog::accept() {
    try {
        const HandJob wanted = job();
        QDialog::accept();
        emit submitted(wanted, m_byHand->isChecked());
    } catch (const InputError& error) {
        m_where->clear();
        m_problem->setText(qText(error.what()));
        adjustSize();
    }
}

} // namespace toroscope
