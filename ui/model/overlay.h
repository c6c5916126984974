#pragma once

#include "core/engine/snapshot.h"
#include "ui/model/heat_map.h"
#include "ui/model/marks.h"

#include <QObject>

#include <map>

namespace toroscope {

/// Chooses among the marks that panels and tools want drawn over the machine.
class Overlay : public QObject {
    Q_OBJECT

public:
    /// Only the first that has any marks is drawn.
    enum class Layer { Hand, Fault, Decision, Walk, Job };

    using QObject::QObject;

    void set(Layer layer, Marks marks);
    Marks marks() const;
    /// A state to draw in place of the run's own, such as one halfway through an allocation.
    void setBackdrop(SnapshotPtr backdrop);
    const SnapshotPtr& backdrop() const { return m_backdrop; }

    /// A ranking of what parts cost, to colour the machine by; or null.
    void setCosts(HeatPtr costs);
    const HeatPtr& costs() const { return m_costs; }

signals:
    void changed();
    void backdropChanged();
    void costsChanged();

private:
    std::map<Layer, Marks> m_layers;
    SnapshotPtr m_backdrop;
    HeatPtr m_costs;
};

} // namespace toroscope
