#pragma once

#include "ui/shell/export/export_request.h"
#include "ui/shell/export/export_source.h"

#include <QImage>

namespace toroscope {

/// Draws one view of the window as it is now, laid out afresh for a slide.
class ViewRenderer {
public:
    ViewRenderer(const ExportSource& source, ExportView view, QSize pixels);

    /// Why the run on screen has no such view, in words for the user.
    static std::optional<QString> whyMissing(const ExportSource& source, ExportView view);

    /// What a frame of a film adds to a view that does not say it: the time, or the step of an
    /// allocation.
    enum class Caption { None, Clock, Step };

    QImage image(Caption caption = Caption::None) const;
    /// For charts only.
    QByteArray svg() const;

private:
    /// Pixels for each unit of the layout, chosen so that text can be read from the back of a room.
    double ratio() const;
    void paint(QPainter& painter, QSize size) const;
    void paintStep(QPainter& painter, const QRect& band) const;
    void paintClock(QPainter& painter, QSize size) const;

    const ExportSource& m_source;
    ExportView m_view;
    QSize m_pixels;
};

} // namespace toroscope
