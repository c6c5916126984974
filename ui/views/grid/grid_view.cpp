#include "ui/views/grid/grid_view.h"

#include "ui/views/grid/grid_annotations.h"
#include "ui/views/grid/grid_picking.h"
#include "ui/views/grid/slice_map.h"
#include "ui/views/grid/slice_panel.h"
#include "ui/views/picture/magnification.h"
#include "ui/views/picture/signs.h"

#include <QPainter>

namespace toroscope {

GridView::GridView(Selection* selection, QWidget* parent)
    : StageView(selection, parent), m_panel(new SlicePanel(this)) {
    setAccessibleName("Projection of the machine");
    m_panel->hide();
    connect(m_panel, &SlicePanel::sliceWanted, this, [this](PartId node) {
        moveSlice(node);
        emit cameraMoved();
    });
    m_spinTimer.setInterval(30);
    connect(&m_spinTimer, &QTimer::timeout, this, &GridView::spin);
}

GridView::~GridView() = default;

void GridView::setOptions(const SceneOptions& options) {
    if (options == m_options) return;
    m_options = options;
    contentChanged();
}

void GridView::setGridOptions(const GridOptions& options) {
    if (options == m_gridOptions) return;
    const bool sameMachine = options.projection.sides == m_gridOptions.projection.sides ||
                             m_gridOptions.projection.sides.empty();
    m_gridOptions = options;
    if (!options.spinning || options.projection.kind != Projection::Kind::Rotating) {
        m_spinTimer.stop();
    } else if (!m_spinTimer.isActive()) {
        m_sinceSpin.start();
        m_spinTimer.start();
    }
    if (subject().empty()) return;
    if (const Projection wanted = adapted(options.projection, m_projection.sides);
        wanted != m_projection) {
        const GridLayout before = layoutFor(cameraPose());
        project(wanted);
        if (sameMachine) glideFrom(before);
    }
    contentChanged();
}

void GridView::subjectChanged() {
    if (!subject().empty()) {
        if (const Projection wanted = adapted(m_gridOptions.projection, subject().machine().dims());
            wanted != m_projection) {
            unitGlide().stop();
            m_transit.reset();
            m_sliceNode = 0;
            project(wanted);
        }
        followSubject();
    }
    contentChanged();
}

void GridView::contentChanged() {
    m_content.reset();
    invalidate();
}

std::optional<PartId> GridView::partAt(QPointF point) const {
    return canDraw() ? picker().at(point) : std::nullopt;
}

QPoint GridView::screenPositionOf(PartId part) const {
    const auto pixel = canDraw() && subject().has(part) ? picker().pixelFor(part) : std::nullopt;
    return pixel.value_or(QPoint(-1, -1));
}

QString GridView::hoverDetail(PartId part) const {
    if (!subject().machine().isUnit(part))
        return subject().isDown(part) ? QString() : linkTrafficCaption(subject(), part);
    if (const auto& sums = content().sums)
        return '\n' + sums->captionOf(scene().layout.standIn(part));
    if (const auto& loads = content().loads)
        return "\nBusiest link: " + loadText(loads->around(part)) + " flits";
    return {};
}

void GridView::resizeEvent(QResizeEvent* /*event*/) {
    placePanel();
}

void GridView::placePanel() {
    m_panel->move(width() - m_panel->width() - 8, 8);
}

GridLayout GridView::layoutFor(const CameraPose& pose) const {
    // A wide view keeps a column for the legend and the star, and a narrow one a strip below.
    const bool wide = width() >= std::max(1.3 * height(), 480 * letteringScale());
    QMarginsF reserved(wide ? std::min(width() * 0.22, 240.0) : 0, 0, 0,
                       wide ? 0 : height() * 0.14);
    if (m_projection.kind == Projection::Kind::Slice) reserved.setRight(m_panel->width());
    return {*subject().machine().grid(),
            {m_projection, m_sliceNode, m_turning, m_options.explode, pose, size(), reserved}};
}

const GridContent& GridView::content() const {
    if (!m_content) {
        m_content = std::make_unique<GridContent>(subject(), m_options, m_gridOptions,
                                                  layoutFor(cameraPose()));
        if (m_projection.kind == Projection::Kind::Slice) m_panel->map().setLooks(m_content->nodes);
    }
    return *m_content;
}

const GridScene& GridView::scene() const {
    if (!m_scene || m_scene->view().size() != size()) rebuildScene(true);
    return *m_scene;
}

void GridView::rebuildScene(bool moving) const {
    m_scene = std::make_unique<GridScene>(
        buildGridScene(subject(), content(), layoutFor(cameraPose()),
                       m_transit ? std::optional(*m_transit) : std::nullopt, moving));
}

void GridView::forgetScene() {
    m_scene.reset();
}

GridPicker GridView::picker() const {
    return {scene(), content().drawn()};
}

Shot GridView::shot() const {
    return {
        {&scene().sketch, 1}, size(), (ranks::kOutage + 1) * scene().rankDepth(), scene().rough};
}

void GridView::paintLabels(QPainter& painter) const {
    paintGridAnnotations(painter, scene(), subject(), content());
    if (m_options.legend) paintLegend(painter, rect(), content().legend);
}

void GridView::paintHovered(QPainter& painter, PartId part) const {
    const auto& star = scene().star;
    for (const QPolygonF& shape :
         {picker().shapeOf(part), star ? star->shapeOf(part) : QPolygonF()})
        paintHoverShape(painter, shape, subject().machine().isUnit(part), isHoveredPartDoomed());
}

} // namespace toroscope
