#include "ui/views/plot/plot_view.h"

#include "ui/model/look_change.h"
#include "ui/model/palette.h"
#include "ui/views/picture/signs.h"
#include "ui/views/plot/chart_dialog.h"
#include "ui/views/plot/savable_plot.h"

#include <QKeyEvent>
#include <QPainter>
#include <QToolButton>

#include <algorithm>

namespace toroscope {
namespace {

constexpr auto kPlotDescription = "Left and Right read its points, and Up and Down change curve.";

} // namespace

PlotView::PlotView(const QString& name, QWidget* parent)
    : QWidget(parent), m_save(new QToolButton(this)) {
    setObjectName(name);
    setAccessibleName("Chart");
    setAccessibleDescription(kPlotDescription);
    setMouseTracking(true);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    m_save->setObjectName("save " + name);
    m_save->setText("Save…");
    m_save->setToolTip("Save this chart for a paper or a slide, as SVG, PDF or PNG");
    m_save->setAutoRaise(true);
    m_save->hide();
    connect(m_save, &QToolButton::clicked, this, &PlotView::askToSave);
    onLookChange(this, [this] { m_picture.reset(); });
}

void PlotView::setPlot(Plot plot) {
    m_picture.reset();
    m_plot = std::move(plot);
    setAccessibleName("Chart: " + m_plot.title);
    m_save->setVisible(std::ranges::any_of(
        m_plot.curves, [](const PlotCurve& curve) { return !curve.points.empty(); }));
    if (m_spot && !has(*m_spot)) pointAt(std::nullopt);
    update();
}

const PlotPicture& PlotView::picture() const {
    if (const std::pair wanted(size(), font()); !m_picture || m_pictureFor != wanted) {
        m_picture.emplace(m_plot, size(), font(), PlotMedium{m_save->sizeHint().width()});
        m_pictureFor = wanted;
    }
    return *m_picture;
}

bool PlotView::has(PlotSpot spot) const {
    return spot.curve >= 0 && spot.curve < std::ssize(m_plot.curves) && spot.point >= 0 &&
           spot.point < std::ssize(m_plot.curves[spot.curve].points);
}

bool PlotView::looksClickable(PlotSpot spot) const {
    return !m_clickHint.isEmpty() && !m_plot.curves[spot.curve].quoted;
}

QPoint PlotView::screenPositionOf(int curve, int point) const {
    const auto place = has({curve, point}) ? picture().placeOf({curve, point}) : std::nullopt;
    return place ? place->toPoint() : QPoint(-1, -1);
}

void PlotView::askToSave() {
    (new ChartDialog(savablePlots({m_plot}, font()), objectName().replace(' ', '-'), this))->open();
}

void PlotView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const PlotPicture& shown = picture();
    shown.paint(painter);
    const auto place = m_spot ? shown.placeOf(*m_spot) : std::nullopt;
    if (!place) return;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colours().ink, 1.5));
    painter.drawEllipse(*place, 8, 8);
    paintHoverCard(painter, *place, rect(),
                   shown.hoverText(*m_spot) +
                       (looksClickable(*m_spot) ? '\n' + m_clickHint : QString()));
}

void PlotView::resizeEvent(QResizeEvent* /*event*/) {
    m_save->adjustSize();
    m_save->move(width() - m_save->width() - 2, 2);
}

void PlotView::pointAt(std::optional<PlotSpot> spot) {
    if (std::exchange(m_spot, spot) == spot) return;
    setCursor(spot && looksClickable(*spot) ? Qt::PointingHandCursor : Qt::ArrowCursor);
    setAccessibleDescription(spot ? picture().hoverText(*spot) : kPlotDescription);
    update();
}

void PlotView::mouseMoveEvent(QMouseEvent* event) {
    pointAt(picture().spotNear(event->position()));
}

void PlotView::mouseReleaseEvent(QMouseEvent* event) {
    const auto spot = picture().spotNear(event->position());
    if (spot && event->button() == Qt::LeftButton) emit pointClicked(spot->curve, spot->point);
}

void PlotView::leaveEvent(QEvent* /*event*/) {
    pointAt(std::nullopt);
}

void PlotView::keyPressEvent(QKeyEvent* event) {
    PlotSpot spot = m_spot.value_or(PlotSpot{0, 0});
    const int step = m_spot ? 1 : 0;
    switch (event->key()) {
    case Qt::Key_Left: spot.point -= step; break;
    case Qt::Key_Right: spot.point += step; break;
    case Qt::Key_Up: spot.curve -= step; break;
    case Qt::Key_Down: spot.curve += step; break;
    case Qt::Key_Return:
    case Qt::Key_Enter:
        if (m_spot) emit pointClicked(spot.curve, spot.point);
        return;
    default: return QWidget::keyPressEvent(event);
    }
    if (has({spot.curve, 0}))
        spot.point = std::min<int>(spot.point, std::ssize(m_plot.curves[spot.curve].points) - 1);
    if (has(spot)) pointAt(spot);
}

} // namespace toroscope
