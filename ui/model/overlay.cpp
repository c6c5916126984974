#include "ui/model/overlay.h"

namespace toroscope {

void Overlay::set(Layer layer, Marks marks) {
    if (m_layers[layer] == marks) return;
    m_layers[layer] = std::move(marks);
    emit changed();
}

void Overlay::setBackdrop(SnapshotPtr backdrop) {
    if (backdrop == m_backdrop) return;
    m_backdrop = std::move(backdrop);
    emit backdropChanged();
}

void Overlay::setCosts(HeatPtr costs) {
    if (costs == m_costs) return;
    m_costs = std::move(costs);
    emit costsChanged();
}

Marks Overlay::marks() const {
    for (const auto& [layer, marks] : m_layers)
        if (!marks.empty()) return marks;
    return {};
}

} // namespace toroscope
