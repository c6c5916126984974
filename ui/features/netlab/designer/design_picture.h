#pragma once

#include "core/lab/design/designer.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

namespace toroscope {

class GraphView;

/// One rail of a design, drawn, above a sentence on how it is cabled.
class DesignPicture : public QWidget {
public:
    /// The parts are called "design `name`" and "design `name` wiring".
    DesignPicture(const QString& name, QString title);

    void present(const design::Attempt<design::TorusDesign>& torus, const design::Request& request);
    void present(const design::Attempt<design::FatTreeDesign>& tree,
                 const design::Request& request);

    GraphView& view() const { return *m_view; }

private:
    template <typename Design>
    void presentAny(const design::Attempt<Design>& attempt, const design::Request& request);

    QString m_title;
    QLabel* m_heading;
    GraphView* m_view;
    QLabel* m_wiring;
};

} // namespace toroscope
