#include "ui/features/netlab/all_reduce/all_reduce_tab.h"

#include "core/lab/collective/all_reduce.h"
#include "ui/features/netlab/all_reduce/all_reduce_view.h"
#include "ui/features/netlab/parts/sheet.h"
#include "ui/features/netlab/parts/wrapping_row.h"
#include "ui/features/netlab/switching/cycle_player.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QLabel>
#include <QSpinBox>

namespace toroscope {
namespace {

QString allReduceVerdict(const collective::AllReduce& mesh, const collective::AllReduce& torus) {
    const auto cost = [](const collective::AllReduce& run) {
        return QString("%1 steps and %2 µs")
            .arg(run.stepCount())
            .arg(sheet::figureText(run.microseconds()));
    };
    if (mesh.stepCount() == torus.stepCount())
        return "Both take " + cost(mesh) +
               ". With sides of 2, a torus has no more links than a mesh.";
    return QString("The mesh takes %1. The torus takes %2, so it is %3 times as fast. The busiest "
                   "link carries %4 kB one way on the mesh, and %5 kB on the torus.")
        .arg(cost(mesh), cost(torus),
             QString::number(mesh.microseconds() / torus.microseconds(), 'f', 2),
             sheet::figureText(mesh.busiestLink()), sheet::figureText(torus.busiestLink()));
}

} // namespace

AllReduceTab::AllReduceTab()
    : m_inputs(new QWidget), m_verdict(plainLabel("all-reduce verdict")), m_view(new AllReduceView),
      m_player(new CyclePlayer("all-reduce", 0.5, CyclePlayer::Unit::Step)) {
    using Limits = collective::AllReduceRequest;
    setObjectName("all-reduce");
    auto* row = new WrappingRow;
    const auto addBox = [&](const QString& name, const QString& label, SettingRange range,
                            const QString& tip) {
        QSpinBox* box = sheet::count("all-reduce " + name, tip, static_cast<int>(range.min),
                                     static_cast<int>(range.max));
        row->addLabelled(label, box);
        connect(box, &QSpinBox::valueChanged, this, &AllReduceTab::simulate);
        return box;
    };
    m_columns = addBox("columns", "Columns", Limits::kColumns, "The nodes along x");
    m_rows =
        addBox("rows", "Rows", Limits::kRows, "The nodes along y. One row makes a line and a ring");
    m_kilobytes = addBox("kilobytes", "Data (kB)", Limits::kKilobytes,
                         "The size of each node's list of numbers");
    m_latency = addBox("latency", "Latency (µs)", Limits::kLatency,
                       "The time that even the shortest message takes to reach a neighbour");
    m_bandwidth = addBox("bandwidth", "Bandwidth (GB/s)", Limits::kBandwidth,
                         "What a link carries each way. 1 GB/s is 1 kB in a microsecond");
    columnLayout({row, m_verdict}, {.owner = m_inputs, .margins = kNoMargins});
    columnLayout({m_inputs, {m_view, 1}, m_player}, {.owner = this});
    m_player->shareKeysWith(*this, {m_columns, m_rows, m_kilobytes, m_latency, m_bandwidth});
    connect(m_player, &CyclePlayer::moved, m_view, [this] { m_view->setStep(m_player->cycle()); });
    setRequest({});
}

collective::AllReduceRequest AllReduceTab::request() const {
    return {.columns = m_columns->value(),
            .rows = m_rows->value(),
            .kilobytes = m_kilobytes->value(),
            .latency = m_latency->value(),
            .bandwidth = m_bandwidth->value()};
}

void AllReduceTab::setRequest(const collective::AllReduceRequest& request) {
    for (const auto& [box, value] : {std::pair(m_columns, request.columns),
                                     {m_rows, request.rows},
                                     {m_kilobytes, request.kilobytes},
                                     {m_latency, request.latency},
                                     {m_bandwidth, request.bandwidth}}) {
        const QSignalBlocker quiet(box);
        box->setValue(value);
    }
    simulate();
}

void AllReduceTab::setPicturesOnly(bool only) {
    m_inputs->setVisible(!only);
}

void AllReduceTab::simulate() {
    const collective::AllReduce mesh(request(), false);
    const collective::AllReduce torus(request(), true);
    m_verdict->setText(allReduceVerdict(mesh, torus));
    m_view->setRuns(mesh, torus);
    m_player->restart(mesh.stepCount());
}

} // namespace toroscope
