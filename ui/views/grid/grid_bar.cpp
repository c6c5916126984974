#include "ui/views/grid/grid_bar.h"

#include "core/machine/names.h"
#include "ui/model/look_change.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/layouts.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QLabel>
#include <QStandardItemModel>

#include <algorithm>

namespace toroscope {

GridBar::GridBar(QMenu* menu, QWidget* parent)
    : QToolBar(parent), m_kindMenu(menu->addMenu("Projection")), m_kind(new QComboBox) {
    setObjectName("grid bar");
    addKinds(m_kindMenu);
    for (int slot = 0; slot < kMaxGridAxes; ++slot) {
        m_slots.push_back(
            addAxisChoice(QString("axis %1").arg(slot + 1), "Which dimension goes here"));
        connect(m_slots.back().box, &QComboBox::activated, this, [this, slot] {
            m_options.projection.place(m_slots[slot].box->currentData().toInt(), slot);
            refresh();
        });
    }
    for (int end = 0; end < 2; ++end) {
        m_plane.push_back(addAxisChoice(QString("plane %1").arg(end + 1),
                                        "Dragging sideways, or spinning, turns the machine in the "
                                        "plane of these two axes"));
        connect(m_plane.back().box, &QComboBox::activated, this, [this, end] {
            const int axis = m_plane[end].box->currentData().toInt();
            if (axis == m_options.plane[1 - end]) m_options.plane[1 - end] = m_options.plane[end];
            m_options.plane[end] = axis;
            refresh();
        });
    }

    const auto setter = [this](bool& option) {
        return [this, &option](bool on) {
            if (std::exchange(option, on) != on) refresh();
        };
    };
    m_flat = addSwitch(menu, "flat blocks", "Flat", {}, setter(m_options.projection.flat),
                       "Give a block two dimensions, so that no node lies behind another");
    m_spin = addSwitch(menu, "spin", "Spin", {}, setter(m_options.spinning),
                       "Keep turning in the chosen plane");
    m_perspective =
        addSwitch(menu, "perspective", "Perspective", {}, setter(m_options.projection.perspective),
                  "Draw what is nearer in the fourth dimension larger");
    m_linkLoad = addSwitch(menu, "link load", "Link load", {"L"}, setter(m_options.linkLoad),
                           "Colour links by their traffic, and each node by its busiest link");
    addActions({m_flat, m_spin, m_perspective});
    suit({}, false);
}

void GridBar::addKinds(QMenu* menu) {
    described(m_kind, "projection", "Projection",
              "How the dimensions are brought down to a picture (5 to 8)");
    followLook(
        this, [this] { m_kind->setFixedWidth(fontMetrics().horizontalAdvance("Collapsed") + 36); });
    for (const Projection::Kind kind : kProjectionKinds) {
        const QString name = projectionName(kind);
        m_kind->addItem(name);
        addCommand(menu, "projection " + name, name, QString::number(5 + static_cast<int>(kind)),
                   [this, kind] { chooseKind(kind); })
            ->setCheckable(true);
    }
    connect(m_kind, &QComboBox::activated, this,
            [this](int index) { chooseKind(kProjectionKinds[index]); });
    m_kindSlot = addWidget(m_kind);
}

GridBar::AxisChoice GridBar::addAxisChoice(const QString& name, const QString& tip) {
    auto* label = new QLabel;
    auto* box = described(new QComboBox, name, "Dimension for " + name, tip);
    followLook(box, [this, box] { box->setFixedWidth(fontMetrics().horizontalAdvance('w') + 30); });
    QAction* labelSlot = addWidget(label);
    return {label, labelSlot, box, addWidget(box)};
}

void GridBar::suit(const Dims& sides, bool communicates) {
    m_active = !sides.empty();
    m_linkLoad->setVisible(m_active && communicates);
    if (!m_linkLoad->isVisible()) m_options.linkLoad = false;
    if (m_active && sides != m_options.projection.sides) {
        m_options.projection = defaultProjection(sides);
        m_options.spinning = false;
        std::vector<int> axes = m_options.projection.order;
        m_options.plane = {axes.front(), axes[std::min<std::size_t>(3, axes.size() - 1)]};
        std::ranges::sort(axes);
        for (const auto* choices : {&m_slots, &m_plane})
            for (const AxisChoice& choice : *choices) {
                choice.box->clear();
                for (const int axis : axes)
                    choice.box->addItem(QString(axisName(axis)), axis);
            }
    }
    refresh();
}

void GridBar::setOptions(const GridOptions& options) {
    m_options = options;
    m_options.linkLoad &= m_linkLoad->isVisible();
    refresh();
}

void GridBar::chooseKind(Projection::Kind kind) {
    if (!whyNot(kind, m_options.projection.sides)) m_options.projection.kind = kind;
    refresh();
}

QString GridBar::labelOfSlot(int slot) const {
    const Projection& projection = m_options.projection;
    const int first = projection.blockAxes();
    const bool nests = projection.kind == Projection::Kind::Nested && projection.axes() > first;
    if (slot == 0) return nests ? " Blocks of " : " Show ";
    if (slot < first) return {};
    // There is room for words before two; the rest go on by turns.
    if (slot > first + 1) return slot == first + 2 ? " then " : "";
    return projection.runsAcross(slot) ? " across " : " down ";
}

void GridBar::offer(const AxisChoice& choice, const QString& label, std::optional<int> axis) {
    choice.label->setText(label);
    choice.labelSlot->setVisible(axis && !label.isEmpty());
    choice.boxSlot->setVisible(axis.has_value());
    if (axis) choice.box->setCurrentIndex(choice.box->findData(*axis));
}

void GridBar::refresh() {
    using Kind = Projection::Kind;
    const Projection& projection = m_options.projection;
    // With fewer than three dimensions there is only one projection, and with one, nothing to
    // place.
    setVisible(m_active && projection.axes() > 1);
    m_kindSlot->setVisible(projection.axes() > 2);
    m_kindMenu->menuAction()->setVisible(m_active && projection.axes() > 2);
    for (const Kind kind : kProjectionKinds) {
        const int index = static_cast<int>(kind);
        const auto reason = whyNot(kind, projection.sides);
        const QString text = projectionName(kind) + (reason ? ": " + *reason : "");
        QStandardItem* item = static_cast<QStandardItemModel*>(m_kind->model())->item(index);
        item->setText(text);
        item->setEnabled(!reason);
        QAction* action = m_kindMenu->actions()[index];
        action->setText(text);
        action->setEnabled(m_active && !reason);
        action->setChecked(kind == projection.kind);
    }
    m_kind->view()->setMinimumWidth(m_kind->view()->sizeHintForColumn(0) + 24);
    m_kind->setCurrentIndex(static_cast<int>(projection.kind));

    const bool rotating = m_active && projection.kind == Kind::Rotating;
    const int placed = projection.kind == Kind::Nested ? projection.axes() : projection.blockAxes();
    for (int slot = 0; slot < kMaxGridAxes; ++slot)
        offer(m_slots[slot], labelOfSlot(slot),
              slot < placed ? std::optional(projection.order[slot]) : std::nullopt);
    for (int end = 0; end < 2; ++end)
        offer(m_plane[end], end == 0 ? " Turn in " : "",
              rotating ? std::optional(m_options.plane[end]) : std::nullopt);
    m_flat->setVisible(m_active && !rotating &&
                       projection.axes() > (projection.hidesAxes() ? 3 : 2));
    m_spin->setVisible(rotating);
    m_perspective->setVisible(rotating && projection.axes() > 3);
    m_flat->setChecked(projection.flat);
    m_spin->setChecked(m_options.spinning);
    m_perspective->setChecked(projection.perspective);
    m_linkLoad->setChecked(m_options.linkLoad);
    emit optionsChanged();
}

} // namespace toroscope
