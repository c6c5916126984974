#include "ui/features/netlab/switching/traffic_inputs.h"

#include "ui/features/netlab/parts/sheet.h"
#include "ui/features/netlab/parts/wrapping_row.h"
#include "ui/model/number_box.h"
#include "ui/widgets/layouts.h"

#include <QCheckBox>
#include <QComboBox>

namespace toroscope {

TrafficInputs::TrafficInputs() : m_dateline(new QCheckBox("Dateline")) {
    m_network = sheet::choice(
        "traffic network", "A torus also joins the ends of each row and column", {"Mesh", "Torus"});
    m_side = sheet::count("traffic side", "Nodes in a row, and in a column", 3, 16);
    // In the order of TrafficPattern.
    m_pattern = sheet::choice(
        "traffic pattern",
        "Where a node sends. Uniform: to any node. Transpose: from x,y to y,x. Tornado: almost "
        "half "
        "way round, along each axis. Hot spot: partly to the middle node, and otherwise to any.",
        {"Uniform", "Transpose", "Tornado", "Hot spot"});
    m_hotPercent = sheet::count(
        "traffic hot percent",
        "The percentage of each node's packets that are meant for the hot spot", 1, 100);
    m_load = described(new DecimalBox, "traffic load", {},
                       "The flits that each node offers in a cycle, on average");
    m_load->setDecimals(3);
    m_load->setRange(0.001, 1);
    m_load->setSingleStep(0.05);
    m_load->setKeyboardTracking(false);
    m_packetFlits = sheet::count("traffic packet", "The length of each worm", 1, 64);
    auto* traffic = new WrappingRow;
    traffic->addLabelled("Network", m_network);
    traffic->addLabelled("Side", m_side);
    traffic->addLabelled("Pattern", m_pattern);
    traffic->addLabelled("Hot %", m_hotPercent);
    traffic->addLabelled("Load", m_load);
    traffic->addLabelled("Packet flits", m_packetFlits);

    m_router = sheet::choice(
        "traffic router",
        "Four stages, as in BookSim 2: a head takes four cycles in each router and one on each "
        "link. Or one cycle for the whole hop.",
        {"Four stages", "One cycle"});
    m_channels = sheet::count("traffic channels",
                              "How many worms can share a link. A dateline needs at least 2", 1, 4);
    m_bufferFlits = sheet::count("traffic buffer",
                                 "The flits that a router holds for each virtual channel", 1, 64);
    m_seed = sheet::count("traffic seed", "Decides every random draw", 1, 9999);
    auto* routers = new WrappingRow;
    routers->addLabelled("Router", m_router);
    routers->addLabelled("Virtual channels", m_channels);
    routers->addLabelled("Buffer flits", m_bufferFlits);
    m_dateline->setObjectName("traffic dateline");
    m_dateline->setToolTip(
        "<qt>On a torus, worms that go over the edge keep to virtual channels of "
        "their own, so that no circle of waiting can close round a ring.</qt>");
    routers->addWidget(m_dateline);
    routers->addLabelled("Seed", m_seed);

    columnLayout({traffic, routers}, {.owner = this, .margins = kNoMargins});

    const auto onEdit = [this] {
        applyLimits();
        emit changed();
    };
    for (const QComboBox* box : {m_network, m_pattern, m_router})
        connect(box, &QComboBox::currentIndexChanged, this, onEdit);
    for (const QSpinBox* box :
         {m_side, m_hotPercent, m_packetFlits, m_seed, m_channels, m_bufferFlits})
        connect(box, &QSpinBox::valueChanged, this, onEdit);
    connect(m_load, &QDoubleSpinBox::valueChanged, this, onEdit);
    connect(m_dateline, &QCheckBox::toggled, this, onEdit);
}

QList<QAbstractSpinBox*> TrafficInputs::numberBoxes() const {
    return {m_side, m_hotPercent, m_load, m_packetFlits, m_seed, m_channels, m_bufferFlits};
}

flit::TrafficSetup TrafficInputs::setup() const {
    const int channels = m_channels->value();
    const int buffer = m_bufferFlits->value();
    return {.side = m_side->value(),
            .torus = m_network->currentIndex() == 1,
            .dateline = m_dateline->isChecked() ? flit::Dateline::On : flit::Dateline::Off,
            .router = m_router->currentIndex() == 0 ? flit::pipelinedRouter(channels, buffer)
                                                    : flit::simpleRouter(1, channels, buffer),
            .packetFlits = m_packetFlits->value(),
            .seed = static_cast<std::uint64_t>(m_seed->value()),
            .pattern = static_cast<flit::TrafficPattern>(m_pattern->currentIndex()),
            .hotPercent = m_hotPercent->value()};
}

double TrafficInputs::load() const {
    return m_load->value();
}

void TrafficInputs::set(const flit::TrafficSetup& setup, double load) {
    {
        const QSignalBlocker quiet(this);
        m_network->setCurrentIndex(setup.torus ? 1 : 0);
        m_dateline->setChecked(setup.dateline == flit::Dateline::On);
        m_side->setValue(setup.side);
        m_pattern->setCurrentIndex(static_cast<int>(setup.pattern));
        m_hotPercent->setValue(setup.hotPercent);
        m_load->setValue(load);
        m_packetFlits->setValue(setup.packetFlits);
        m_seed->setValue(static_cast<int>(setup.seed));
        m_router->setCurrentIndex(setup.router.hopCycles() > 3 ? 0 : 1);
        m_channels->setValue(setup.router.virtualChannels);
        m_bufferFlits->setValue(setup.router.bufferFlits);
    }
    emit changed();
}

void TrafficInputs::applyLimits() {
    const bool torus = m_network->currentIndex() == 1;
    m_dateline->setEnabled(torus);
    m_hotPercent->setEnabled(setup().pattern == flit::TrafficPattern::HotSpot);
    const QSignalBlocker quiet(m_channels);
    m_channels->setMinimum(torus && m_dateline->isChecked() ? 2 : 1);
}

} // namespace toroscope
