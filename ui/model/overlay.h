#pragma once

#include "ui/model/marks.h"

#include <QObject>

#include <map>

namespace toroscope {

/// Chooses among the marks that panels and tools want drawn over the machine.
class Overlay : public QObject {
    Q_OBJECT

public:
    /// Only the first that has any marks is drawn.
    enum class Layer { Hand, Decision, Job };

    using QObject::QObject;

    void set(Layer layer, Marks marks);
    Marks marks() const;

signals:
    void changed();

private:
    std::map<Layer, Marks> m_layers;
};

} // namespace toroscope
