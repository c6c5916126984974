#include "ui/shell/export/view_renderer.h"

#include "core/engine/clock_text.h"
#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/panels/walk_panel.h"
#include "ui/views/charts/chart_strip.h"
#include "ui/views/charts/gantt_view.h"
#include "ui/views/line/line_view.h"
#include "ui/views/pane/kind_views.h"
#include "ui/views/pane/run_pane.h"
#include "ui/views/picture/borrowed_size.h"
#include "ui/views/picture/magnification.h"
#include "ui/views/picture/signs.h"
#include "ui/views/scene/open_gl.h"
#include "ui/views/scene/stage_view.h"
#include "ui/widgets/svg_writer.h"

#include <QPainter>

namespace toroscope {
namespace {

/// The least room that each view is laid out in.
QSizeF slideLayoutOf(ExportView view) {
    switch (view) {
    case ExportView::Machine: return {720, 480};
    case ExportView::Both: return {1000, 420};
    case ExportView::Line: return {800, 170};
    case ExportView::Gantt: return {720, 200};
    case ExportView::Charts: return {1200, 150};
    default: return {560, 200};
    }
}

void paintWidgetAt(QPainter& painter, QWidget& widget, const QRect& place) {
    const BorrowedSize borrowed(widget, place.size());
    if (auto* stage = qobject_cast<StageView*>(&widget)) stage->settle();
    if (auto* pane = qobject_cast<RunPane*>(&widget)) pane->view().settle();
    if (auto* line = qobject_cast<LineView*>(&widget)) line->settle();
    widget.render(&painter, place.topLeft(), {}, QWidget::DrawChildren);
}

} // namespace

ViewRenderer::ViewRenderer(const ExportSource& source, ExportView view, QSize pixels)
    : m_source(source), m_view(view), m_pixels(pixels) {}

std::optional<QString> ViewRenderer::whyMissing(const ExportSource& source, ExportView view) {
    const Frame& frame = source.workspace.run.frame();
    if (!frame.shown) return "no run is open";
    if (view == ExportView::Line && !viewOf(frame.shown->machine()).showsLines)
        return "only a switched machine has a line view";
    if (view == ExportView::Both && !frame.other)
        return "no other branch is beside this one, so there is only one machine";
    return entryOf(view).isChart || view == ExportView::Line ? std::nullopt : openGlProblem();
}

double ViewRenderer::ratio() const {
    const QSizeF layout =
        m_view == ExportView::Window ? m_source.window.size() : slideLayoutOf(m_view);
    return std::min(m_pixels.width() / layout.width(), m_pixels.height() / layout.height());
}

QImage ViewRenderer::image(Caption caption) const {
    // Widgets are clipped when drawn smaller than life, so a small picture is a large one, shrunk.
    const double fine = std::max(ratio(), 1.0);
    const QSize size = m_pixels / ratio();
    QImage image(ratio() < 1 ? size : m_pixels, QImage::Format_RGB32);
    image.fill(entryOf(m_view).isChart ? colours().paper : colours().background);
    image.setDevicePixelRatio(fine);
    {
        const ExportRatio exporting(m_source.window, fine);
        QPainter painter(&image);
        const int band = caption == Caption::Step && m_view == ExportView::Machine ? 40 : 0;
        paint(painter, size - QSize(0, band));
        if (band > 0) paintStep(painter, {0, size.height() - band, size.width(), band});
        if (caption == Caption::Clock && m_view <= ExportView::Line) paintClock(painter, size);
    }
    image.setDevicePixelRatio(1);
    return image.scaled(m_pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

QByteArray ViewRenderer::svg() const {
    const QSize size = m_pixels / ratio();
    const ExportRatio exporting(m_source.window, ratio());
    return svgOf(m_source.window, entryOf(m_view).title, size, m_pixels,
                 m_source.window.logicalDpiX(), [&](QPainter& painter) { paint(painter, size); });
}

void ViewRenderer::paint(QPainter& painter, QSize size) const {
    const QRect whole({}, size);
    auto& pane = m_source.pane;
    auto& charts = m_source.charts;
    switch (m_view) {
    case ExportView::Machine: return paintWidgetAt(painter, pane.view(), whole);
    case ExportView::Both: {
        emit m_source.workspace.bothMachinesWanted();
        constexpr int kAbove = 6;
        const QRect left(0, kAbove, size.width() / 2, size.height() - kAbove);
        paintWidgetAt(painter, m_source.otherPane, left);
        paintWidgetAt(painter, pane, left.translated(left.width(), 0));
        return painter.fillRect(left.width(), 0, 1, size.height(), colours().rule);
    }
    case ExportView::Line: return paintWidgetAt(painter, m_source.line, whole);
    case ExportView::Gantt: {
        auto& gantt = m_source.gantt;
        gantt.makeCurrent();
        const BorrowedSize borrowed(gantt, size);
        return gantt.paintChart(painter);
    }
    case ExportView::Charts: return charts.paintCharts(painter, whole, std::nullopt);
    case ExportView::Utilization:
        return charts.paintCharts(painter, whole, ChartStrip::Chart::Utilization);
    case ExportView::Queue: return charts.paintCharts(painter, whole, ChartStrip::Chart::Queue);
    case ExportView::Fragmentation:
        return charts.paintCharts(painter, whole, ChartStrip::Chart::Fragmentation);
    case ExportView::Capacity:
        return charts.paintCharts(painter, whole, ChartStrip::Chart::Capacity);
    case ExportView::Window: {
        m_source.finishPictures();
        const QSize spare = (size - m_source.window.size()) / 2;
        return m_source.window.render(&painter, {spare.width(), spare.height()});
    }
    }
}

void ViewRenderer::paintStep(QPainter& painter, const QRect& band) const {
    painter.fillRect(band, colours().floor);
    painter.setFont(sizedFont(m_source.window.font(), 14));
    painter.setPen(colours().ink);
    painter.drawText(band.adjusted(10, 0, -10, 0), Qt::AlignVCenter | Qt::TextWordWrap,
                     QString("Step %1 of %2: ")
                             .arg(m_source.walk.step().value_or(0) + 1)
                             .arg(m_source.walk.stepCount()) +
                         m_source.walk.sentence());
}

void ViewRenderer::paintClock(QPainter& painter, QSize size) const {
    const Frame& frame = m_source.workspace.run.frame();
    // To the second, and always as wide, so that it does not jitter.
    const Time clock = std::chrono::floor<std::chrono::seconds>(frame.clock);
    QString text = qText(clockText(*frame.shown->setup, clock));
    if (text.count(':') == 1) text += ":00";
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(sizedFont(m_source.window.font(), 14, true));
    QRectF card(0, 0, painter.fontMetrics().horizontalAdvance(text) + 16, 26);
    card.moveTopLeft({8, 8});
    if (m_view == ExportView::Both) card.moveCenter({size.width() / 2.0, 16});
    paintCard(painter, card);
    paintCentredText(painter, card.center(), text, colours().ink);
}

} // namespace toroscope
