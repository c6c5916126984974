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

    /// With `clock`, a view that has no time axis says what time it is.
    QImage image(bool clock = false) const;
    /// For charts only.
    QByteArray svg() const;

private:
    /// Pixels for each unit of the layout, chosen so that text can be read from the back of a room.
    double ratio() const;
    void paint(QPainter& painter, QSize size) const;
    void paintClock(QPainter& painter, QSize size) const;

    const ExportSource& m_source;
    ExportView m_view;
    QSize m_pixels;
};

} // namespace toroscope
