#pragma once

class QWidget;

// How much larger than usual the pictures are drawn. Both belong to the GUI thread.

namespace toroscope {

/// Device pixels for each of the widget's own: the screen's, or an export's.
double pixelRatioOf(const QWidget& widget);
bool isBeingExported(const QWidget& widget);

/// While one lives, the pictures in `window` are rendered at that pixel ratio.
class ExportRatio {
public:
    ExportRatio(QWidget& window, double ratio);
    ~ExportRatio();
    ExportRatio(const ExportRatio&) = delete;
    ExportRatio& operator=(const ExportRatio&) = delete;

private:
    QWidget& m_window;
};

/// From now on, the pictures in `window` are whole at once, and are not smoothed. That is several
/// times as quick, for an export of many that will be shown smaller.
void drawOnlyDrafts(QWidget& window);
bool drawsOnlyDrafts(const QWidget& widget);

/// For the lettering in pictures: 1, or more for a projector. The theme sets it.
double letteringScale();
void setLetteringScale(double scale);

} // namespace toroscope
