#pragma once

#include "core/machine/graphs/registry.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

namespace toroscope {

/// A family and its parameters, from the registry.
class TopologyForm : public QWidget {
    Q_OBJECT

public:
    TopologyForm();

    /// What has been typed, as a spec. Throws InputError, in the form's own words.
    topology::Spec spec() const;
    void showSpec(const topology::Spec& spec);

signals:
    void entered();

private:
    void showFamily();

    QFormLayout* m_layout;
    QComboBox* m_family;
    std::vector<QLineEdit*> m_entries;
};

} // namespace toroscope
