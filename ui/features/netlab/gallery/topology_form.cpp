#include "ui/features/netlab/gallery/topology_form.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "ui/model/qt_text.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

namespace toroscope {

TopologyForm::TopologyForm() : m_layout(new QFormLayout(this)), m_family(new QComboBox) {
    m_layout->setContentsMargins({});
    m_family->setObjectName("topology family");
    m_layout->addRow("Family", m_family);
    for (const topology::Family& family : topology::families()) {
        m_family->addItem(qText(family.title));
        m_family->setItemData(m_family->count() - 1, tipText(family.help), Qt::ToolTipRole);
        while (m_entries.size() < family.parameters.size()) {
            auto* entry = new QLineEdit;
            m_entries.push_back(entry);
            entry->setObjectName(QString("topology parameter %1").arg(m_entries.size()));
            m_layout->addRow("Parameter", entry);
            connect(entry, &QLineEdit::returnPressed, this, &TopologyForm::entered);
        }
    }
    connect(m_family, &QComboBox::currentIndexChanged, this, &TopologyForm::showFamily);
    showFamily();
}

void TopologyForm::showFamily() {
    const topology::Family& family = topology::families()[m_family->currentIndex()];
    m_family->setToolTip(tipText(family.help));
    for (std::size_t index = 0; index < m_entries.size(); ++index) {
        QLineEdit* entry = m_entries[index];
        m_layout->setRowVisible(entry, index < family.parameters.size());
        if (index >= family.parameters.size()) continue;
        const topology::Parameter& parameter = family.parameters[index];
        static_cast<QLabel*>(m_layout->labelForField(entry))->setText(qText(parameter.name));
        entry->setText(qText(parameter.example));
        entry->setToolTip(tipText(parameter.help));
    }
}

topology::Spec TopologyForm::spec() const {
    const topology::Family& family = topology::families()[m_family->currentIndex()];
    std::vector<std::string> typed;
    for (const topology::Parameter& parameter : family.parameters) {
        const std::string text = m_entries[typed.size()]->text().trimmed().toStdString();
        // A second number would otherwise be taken for the next parameter.
        const bool takesOne = parseInteger(parameter.example).has_value();
        if (text.empty() || (takesOne && !parseInteger(text)))
            throw InputError(std::string(parameter.name) + " needs " +
                             (takesOne ? "one whole number" : "whole numbers") + ", such as " +
                             std::string(parameter.example));
        typed.push_back(text);
    }
    try {
        return topology::parseSpec(specText(family, typed));
    } catch (const InputError& error) {
        throw InputError(std::string(family.title) + ": " + error.what());
    }
}

void TopologyForm::showSpec(const topology::Spec& spec) {
    m_family->setCurrentIndex(static_cast<int>(spec.family - topology::families().data()));
    for (std::size_t index = 0; index < spec.parameters.size(); ++index)
        m_entries[index]->setText(qText(spec.parameters[index]));
}

} // namespace toroscope
