#include "ui/shell/window/view_bar.h"

#include "core/machine/machine.h"
#include "core/machine/switched/lines.h"
#include "ui/views/grid/projection.h"
#include "ui/widgets/actions.h"

#include <QComboBox>
#include <QLabel>
#include <QSlider>
#include <QToolButton>

#include <algorithm>

namespace toroscope {
namespace {

constexpr int kExplodeNotches = 100;

} // namespace

ViewBar::ViewBar(QMenu* menu, QWidget* parent)
    : QToolBar(parent), m_explode(new QSlider(Qt::Horizontal)), m_sliceAxis(new QComboBox),
      m_sliceLayer(new QSlider(Qt::Horizontal)), m_links(new QComboBox) {
    const auto changed = [this] { emit optionsChanged(); };
    addCameras(menu);
    menu->addSeparator();

    m_explode->setObjectName("explode");
    m_explode->setAccessibleName("Explode");
    m_explode->setRange(0, kExplodeNotches);
    m_explode->setFixedWidth(70);
    m_explode->setToolTip("Pull the layers apart (E)");
    connect(m_explode, &QSlider::valueChanged, this, changed);
    m_explodeControls << addCommand(menu, "explode or close", "Explode or close up", {"E"}, [this] {
        m_explode->setValue(m_explode->value() > 0 ? 0 : kExplodeNotches);
    });
    m_explodeControls << addWidget(new QLabel(" Explode ")) << addWidget(m_explode);

    m_sliceAxis->setObjectName("slice axis");
    m_sliceAxis->setAccessibleName("Slice");
    m_sliceAxis->addItems({"No slice", "Slice x", "Slice y", "Slice z"});
    m_sliceAxis->setToolTip("Show one layer alone");
    m_sliceLayer->setObjectName("slice layer");
    m_sliceLayer->setAccessibleName("Layer of the slice");
    m_sliceLayer->setFixedWidth(70);
    m_sliceLayer->setPageStep(1);
    m_sliceLayer->setToolTip("Which layer");
    connect(m_sliceAxis, &QComboBox::currentIndexChanged, this, &ViewBar::fitSlice);
    connect(m_sliceLayer, &QSlider::valueChanged, this, changed);
    m_switchedOnly << addWidget(m_sliceAxis);
    m_layerSlot = addWidget(m_sliceLayer);
    m_layerSlot->setVisible(false);

    m_links->setObjectName("links shown");
    m_links->setAccessibleName("Links to draw");
    m_links->addItems({"All links", "Held links", "Job's links"});
    m_links->setCurrentIndex(static_cast<int>(SceneOptions().links));
    m_links->setToolTip("Which links to draw");
    connect(m_links, &QComboBox::currentIndexChanged, this, changed);
    m_switchedOnly << addWidget(m_links);

    m_legend = addCommand(menu, "legend", "Legend", {"H"}, changed);
    m_legend->setCheckable(true);
    m_legend->setChecked(true);
    m_isolate =
        addSwitch(menu, "isolate", "Isolate", {"I"}, changed, "Draw no job but the selected one");
    m_ringOrder =
        addSwitch(menu, "ring order", "Ring order", {"R"}, changed,
                  "Order the units as the folded ring visits them, not as they stand in the rack");
    m_freeSpace = addSwitch(menu, "free space", "Free space", {"S"}, changed,
                            "Show the free units, and the largest job that fits now");
    addActions({m_isolate, m_ringOrder, m_freeSpace});
}

void ViewBar::addCameras(QMenu* menu) {
    auto* cameras = menu->addMenu("Camera");
    int key = 0;
    for (const auto& [preset, name] : {std::pair(CameraPreset::Isometric, "Isometric"),
                                       {CameraPreset::Front, "Front"},
                                       {CameraPreset::Right, "Right"},
                                       {CameraPreset::Top, "Top"}}) {
        addCommand(cameras, QString("camera ") + name, name, QString::number(++key),
                   [this, wanted = preset] { emit presetWanted(wanted); });
    }
    auto* button = new QToolButton;
    button->setText("Camera ");
    button->setMenu(cameras);
    button->setPopupMode(QToolButton::InstantPopup);
    addWidget(button);
    // The first also frames the whole machine, which is of use even when nothing turns.
    m_cameraControls = cameras->actions().mid(1);
    m_flatCamera = addCommand(
        cameras, "camera Flat", "Flat", {"5"},
        [this] {
            m_links->setCurrentIndex(static_cast<int>(LinksShown::All));
            emit presetWanted(CameraPreset::Flat);
        },
        "Look straight at a line, a 2D machine or a slice, with all its links");
}

SceneOptions ViewBar::options() const {
    SceneOptions options{.explode = static_cast<double>(m_explode->value()) / kExplodeNotches,
                         .isolate = m_isolate->isChecked(),
                         .ringOrder = m_ringOrder->isChecked(),
                         .freeSpace = m_freeSpace->isChecked(),
                         .legend = m_legend->isChecked(),
                         .links = static_cast<LinksShown>(m_links->currentIndex())};
    if (m_sliceAxis->currentIndex() > 0)
        options.slice =
            Slice{m_sliceAxis->currentIndex() - 1, m_sliceLayer->value(), m_sliceLayer->value()};
    return options;
}

void ViewBar::setOptions(const SceneOptions& options) {
    m_explode->setValue(qRound(options.explode * kExplodeNotches));
    m_sliceAxis->setCurrentIndex(options.slice ? options.slice->axis + 1 : 0);
    if (options.slice) m_sliceLayer->setValue(options.slice->first);
    m_isolate->setChecked(options.isolate);
    m_ringOrder->setChecked(options.ringOrder);
    m_freeSpace->setChecked(options.freeSpace);
    m_links->setCurrentIndex(static_cast<int>(options.links));
}

void ViewBar::suit(const std::vector<const Machine*>& machines) {
    m_gridsOnly = std::ranges::all_of(machines, &Machine::grid);
    // A grid has flat projections instead, and its key is theirs.
    m_flatCamera->setVisible(std::ranges::none_of(machines, &Machine::grid));
    const auto firstSwitched = std::ranges::find_if(machines, &Machine::lines);
    const Machine& machine = firstSwitched == machines.end() ? *machines.front() : **firstSwitched;
    m_dims = machine.dims();
    const bool switched = machine.lines() != nullptr;
    for (QAction* slot : m_switchedOnly)
        slot->setVisible(switched);
    if (!switched) m_sliceAxis->setCurrentIndex(0);
    bool folded = false;
    for (int axis = 0; switched && axis < kAxes; ++axis)
        folded |= !std::ranges::is_sorted(machine.lines()->line(axis).ring);
    m_ringOrder->setVisible(folded);
    fitSlice();
}

void ViewBar::suitProjection(const Projection& projection) {
    const bool turns = !m_gridsOnly || !projection.isFlat();
    for (QAction* control : m_cameraControls)
        control->setVisible(turns);
    for (QAction* control : m_explodeControls)
        control->setVisible(turns &&
                            !(m_gridsOnly && projection.kind == Projection::Kind::Rotating));
    m_isolate->setVisible(!m_gridsOnly || projection.kind != Projection::Kind::Collapsed);
}

void ViewBar::fitSlice() {
    const int axis = m_sliceAxis->currentIndex() - 1;
    const bool slices = axis >= 0 && axis < std::ssize(m_dims);
    m_layerSlot->setVisible(slices);
    if (slices) m_sliceLayer->setRange(0, m_dims[axis] - 1);
    emit optionsChanged();
}

} // namespace toroscope
