#pragma once

#include "ui/views/scene/legend.h"

namespace toroscope {

struct GridContent;
struct GridScene;

/// What matters most comes first, since a small picture drops the last rows.
std::vector<LegendRow> gridLegendOf(const Subject& subject, const SceneOptions& options,
                                    const GridContent& content, const GridScene& scene);

} // namespace toroscope
