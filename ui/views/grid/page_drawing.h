#pragma once

#include "core/machine/grid/grid.h"
#include "ui/widgets/qt_classes.h"

#include <QPointF>

namespace toroscope {

class LabelRoom;
class PageMap;
struct GridContent;
struct GridScene;

/// The middle of the part of a page that is in the block of `corner`, its first node there.
QPointF middleOfPage(const GridScene& scene, const PageMap& pages, PartId corner);

/// Whether they are large enough to number.
bool hasRoomForPages(const GridScene& scene, const PageMap& pages);
/// Numbers the pages, and while the allocator is stepped through, joins them in the page order.
/// Where they would crowd, it keeps to those round the next page.
void paintPages(QPainter& painter, const GridScene& scene, const GridContent& content,
                LabelRoom& room);

} // namespace toroscope
