#include "ui/shell/window/view_bar.h"

#include "core/machine/machine.h"
#include "core/machine/switched/lines.h"
#include "ui/views/grid/projection.h"
#include "ui/views/machine/weave.h"
#include "ui/views/pane/kind_views.h"
#include "ui/widgets/actions.h"

#include <QMenu>
#include <QSlider>
#include <QToolButton>

#include <algorithm>
#include <ranges>

namespace toroscope {
namespace {

/// In the order of Level.
constexpr std::array kUsualLevels{
    LevelButton{Level::Jobs, "Jobs", "Each running job as a solid"},
    LevelButton{Level::Layers, "Layers", "Every plane side by side, so that nothing is hidden"},
    LevelButton{Level::Job, "One job", "The selected job's nodes and cables"},
    LevelButton{Level::Line, "One line", "The selected line, with its switches"},
    LevelButton{Level::Unit, "One unit", "The selected unit, with its three switches"},
};

bool isDrawnInDepth(const Machine* machine) {
    const auto hasDepth = viewOf(*machine).hasDepth;
    return hasDepth == nullptr || hasDepth(*machine);
}

void labelLevel(QAction& action, const LevelButton& button) {
    action.setText(button.text);
    action.setToolTip(
        QString("%1 (%2)").arg(button.tip, action.shortcut().toString(QKeySequence::NativeText)));
}

/// One that shows a state, and asks for a change only when the user works it.
QAction* checkable(QAction* action) {
    action->setCheckable(true);
    return action;
}

} // namespace

ViewBar::ViewBar(QMenu* menu, QWidget* parent) : QToolBar(parent) {
    addLevels(menu);
    menu->addSeparator();

    auto* more = new QMenu(this);
    addCameras(more);
    addSlices(more);
    m_links = more->addMenu("Links");
    for (const auto& [links, name, text] : {std::tuple(LinksShown::All, "all links", "All links"),
                                            {LinksShown::Held, "held links", "Held links"},
                                            {LinksShown::Selected, "no links", "None: solid jobs"}})
        checkable(addCommand(m_links, name, text, {}, [this, wanted = links] {
            change([=](SceneOptions& options) { options.links = wanted; });
        }));
    m_explode = checkable(addCommand(
        more, "explode or close", "Explode", {"E"},
        [this](bool on) { change([=](SceneOptions& options) { options.explode = on ? 1 : 0; }); },
        "Pull the layers apart"));
    const auto addOption = [&](bool SceneOptions::* option, const char* name, const char* text,
                               const char* key, const char* tip) {
        return checkable(addCommand(
            more, name, text, QKeySequence(key),
            [=, this](bool on) { change([=](SceneOptions& options) { options.*option = on; }); },
            tip));
    };
    m_isolate = addOption(&SceneOptions::isolate, "isolate", "Isolate", "I",
                          "Draw no job but the selected one");
    m_ringOrder =
        addOption(&SceneOptions::ringOrder, "ring order", "Ring order", "R",
                  "Order the units as the folded ring visits them, not as they stand in the rack");
    m_legend = addOption(&SceneOptions::legend, "legend", "Legend", "H",
                         "Show the legend, and the job that waits first");
    menu->addActions(more->actions());

    auto* button = new QToolButton;
    button->setObjectName("more views");
    button->setText("More ");
    button->setToolTip("Cameras, slices, links and other ways to look");
    button->setMenu(more);
    button->setPopupMode(QToolButton::InstantPopup);
    addWidget(button);
    m_layerSlot = addWidget(m_sliceLayer);
    showOptions();
}

void ViewBar::addLevels(QMenu* menu) {
    const auto addLevel = [&](Level level, const char* name, const char* key) {
        const LevelButton& usual = kUsualLevels[static_cast<int>(level)];
        m_levels[static_cast<int>(level)] = checkable(addCommand(
            menu, name, usual.text, QKeySequence(key), [=, this] { setLevel(level); }, usual.tip));
        addAction(m_levels[static_cast<int>(level)]);
    };
    addLevel(Level::Jobs, "level jobs", "J");
    addLevel(Level::Layers, "level layers", "Y");
    m_freeSpace = checkable(addCommand(
        menu, "free space", "Free space", {"S"},
        [this](bool on) {
            change([=](SceneOptions& options) {
                options.showLevel(Level::Jobs);
                options.freeSpace = on;
            });
        },
        "The holes, the largest job that fits, and why the first waiting job does not"));
    addAction(m_freeSpace);
    addLevel(Level::Job, "level job", "Shift+J");
    addLevel(Level::Line, "level line", "Shift+L");
    addLevel(Level::Unit, "level unit", "Shift+U");
    addSeparator();
    m_unfold = checkable(addCommand(
        menu, "unfold", "Unfold", {"U"},
        [this](bool on) {
            change(
                [=](SceneOptions& options) { options.unfold = on ? Unfold::Rolled : Unfold::No; });
        },
        "Put the selected job, or else the whole machine, in its own order, and roll it up"));
    m_flat = checkable(addCommand(
        menu, "keep flat", "Keep flat", {},
        [this](bool on) {
            change([=](SceneOptions& options) {
                options.unfold = on ? Unfold::Flat : Unfold::Rolled;
            });
        },
        "Do not roll up what is unfolded"));
    addActions({m_unfold, m_flat});
}

void ViewBar::addCameras(QMenu* menu) {
    auto* cameras = menu->addMenu("Camera");
    int key = 0;
    for (const auto& [preset, name] : {std::pair(CameraPreset::Isometric, "Isometric"),
                                       {CameraPreset::Front, "Front"},
                                       {CameraPreset::Right, "Right"},
                                       {CameraPreset::Top, "Top"}}) {
        addCommand(cameras, QString("camera ") + name, name, QString::number(++key),
                   [this, wanted = preset] {
                       leaveFlatDiagram();
                       emit presetWanted(wanted);
                   });
    }
    // The first also frames the whole machine, which is of use even when nothing turns.
    m_cameraControls = cameras->actions().mid(1);
    m_flatCamera = addCommand(
        cameras, "camera Flat", "Flat", {"5"},
        [this] {
            if (!m_beforeFlat) m_beforeFlat = m_options;
            change([this](SceneOptions& options) {
                options.level = Level::Jobs;
                options.unfold = Unfold::No;
                options.links = LinksShown::All;
                // The planes of a block would all be drawn on top of each other.
                if (!options.slice && std::ranges::count(m_dims, 1) == 0)
                    options.slice = Slice{1, 0, 0};
            });
            emit presetWanted(CameraPreset::Flat);
        },
        "Look straight at a line, a 2D machine or a slice, with all its links");
}

void ViewBar::addSlices(QMenu* menu) {
    m_slices = menu->addMenu("Slice");
    for (int axis = -1; axis < kAxes; ++axis) {
        const QString text = axis < 0 ? QString("No slice") : QString("Slice ") + "xyz"[axis];
        checkable(addCommand(
            m_slices, text.toLower(), text, {},
            [=, this] {
                change([=](SceneOptions& options) {
                    options.slice = axis < 0 ? std::nullopt : std::optional(Slice{axis, 0, 0});
                });
            },
            "Show one layer alone"));
    }
    m_sliceLayer = new QSlider(Qt::Horizontal);
    m_sliceLayer->setObjectName("slice layer");
    m_sliceLayer->setAccessibleName("Layer of the slice");
    m_sliceLayer->setFixedWidth(70);
    m_sliceLayer->setPageStep(1);
    m_sliceLayer->setToolTip("Which layer");
    connect(m_sliceLayer, &QSlider::valueChanged, this, [this](int layer) {
        change([=](SceneOptions& options) {
            if (options.slice) options.slice = Slice{options.slice->axis, layer, layer};
        });
    });
}

void ViewBar::setOptions(const SceneOptions& options) {
    m_beforeFlat.reset();
    change([&](SceneOptions& own) {
        const bool legend = own.legend;
        own = options;
        own.legend = legend;
    });
}

void ViewBar::setLevel(Level level) {
    const bool wasFlat = m_beforeFlat.has_value();
    leaveFlatDiagram();
    change([=](SceneOptions& options) {
        options.showLevel(level);
        if (level == Level::Jobs) options.links = LinksShown::Selected;
    });
    if (wasFlat) emit presetWanted(CameraPreset::Isometric);
}

void ViewBar::leaveFlatDiagram() {
    const auto before = std::exchange(m_beforeFlat, std::nullopt);
    if (!before) return;
    change([&](SceneOptions& options) {
        options.links = before->links;
        if (!before->slice) options.slice.reset();
    });
}

void ViewBar::change(const std::function<void(SceneOptions&)>& edit) {
    edit(m_options);
    // A control that this machine lacks could not undo what it had done.
    if (!m_levels[static_cast<int>(m_options.level)]->isVisible()) m_options.level = Level::Jobs;
    if (!m_unfold->isVisible()) m_options.unfold = Unfold::No;
    if (!m_slices->menuAction()->isVisible()) m_options.slice.reset();
    showOptions();
    emit optionsChanged();
}

void ViewBar::showOptions() {
    const bool unfolded = m_options.unfold != Unfold::No;
    const bool free = m_options.freeSpace && m_options.level < Level::Job && !unfolded;
    for (std::size_t index = 0; index < m_levels.size(); ++index)
        m_levels[index]->setChecked(static_cast<Level>(index) == m_options.level && !free &&
                                    (!unfolded || m_options.level == Level::Job));
    m_freeSpace->setChecked(free);
    m_unfold->setChecked(unfolded);
    m_flat->setVisible(unfolded);
    m_flat->setChecked(m_options.unfold == Unfold::Flat);
    m_explode->setChecked(m_options.explode > 0);
    m_isolate->setChecked(m_options.isolate);
    m_ringOrder->setChecked(m_options.ringOrder);
    m_legend->setChecked(m_options.legend);
    const auto checkOnly = [](const QMenu* menu, int chosen) {
        for (int index = 0; QAction * action : menu->actions())
            action->setChecked(index++ == chosen);
    };
    checkOnly(m_links, static_cast<int>(m_options.links));
    const auto& slice = m_options.slice;
    checkOnly(m_slices, slice ? slice->axis + 1 : 0);
    m_layerSlot->setVisible(slice && slice->axis < std::ssize(m_dims));
    if (!m_layerSlot->isVisible()) return;
    const QSignalBlocker quiet(m_sliceLayer);
    m_sliceLayer->setRange(0, m_dims[slice->axis] - 1);
    m_sliceLayer->setValue(slice->first);
}

void ViewBar::suit(const std::vector<const Machine*>& machines) {
    const auto isProjected = [](const Machine* each) { return viewOf(*each).showsProjections; };
    m_gridsOnly = std::ranges::all_of(machines, isProjected);
    // A grid has flat projections instead, and its key is theirs.
    const auto hasOwnLevels = [](const Machine* each) { return !viewOf(*each).ownLevels.empty(); };
    m_ownLevelsOnly = std::ranges::all_of(machines, hasOwnLevels);
    m_anyDepth = std::ranges::any_of(machines, isDrawnInDepth);
    m_flatCamera->setVisible(std::ranges::none_of(machines, isProjected) && !m_ownLevelsOnly);
    const auto withLines = std::ranges::find_if(
        machines, [](const Machine* each) { return viewOf(*each).showsLines; });
    const bool switched = withLines != machines.end();
    const Machine& machine = switched ? **withLines : *machines.front();
    m_dims = machine.dims();
    for (QAction* action :
         {m_slices->menuAction(), m_links->menuAction(), m_levels[2], m_levels[3], m_levels[4]})
        action->setVisible(switched);
    m_levels[1]->setVisible(!m_gridsOnly && !m_ownLevelsOnly &&
                            Lattice(machine, {}, 0).side(2) > 1);
    for (const LevelButton& button : kUsualLevels)
        labelLevel(*m_levels[static_cast<int>(button.level)], button);
    // Of two machines, the first has the last word.
    for (const Machine* each : machines | std::views::reverse) {
        for (const LevelButton& button : viewOf(*each).ownLevels) {
            if (button.level == Level::Layers && !isDrawnInDepth(each)) continue;
            QAction& action = *m_levels[static_cast<int>(button.level)];
            action.setVisible(true);
            if (!switched || each == machines.front()) labelLevel(action, button);
        }
    }
    m_unfold->setVisible(Weave::ofMachine(machine).has_value());
    bool folded = false;
    for (int axis = 0; switched && axis < kAxes; ++axis)
        folded |= !std::ranges::is_sorted(machine.lines()->line(axis).ring);
    m_ringOrder->setVisible(folded);
    change([](SceneOptions& /*options*/) {});
}

void ViewBar::suitProjection(const Projection& projection) {
    const bool turns = m_anyDepth && (!m_gridsOnly || !projection.isFlat());
    for (QAction* control : m_cameraControls)
        control->setVisible(turns);
    m_explode->setVisible(turns && !m_ownLevelsOnly &&
                          !(m_gridsOnly && projection.kind == Projection::Kind::Rotating));
    m_isolate->setVisible(!m_gridsOnly || projection.kind != Projection::Kind::Collapsed);
}

} // namespace toroscope
