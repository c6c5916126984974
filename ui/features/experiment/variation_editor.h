#pragma once

#include "core/studies/experiment/variation.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

#include <functional>

namespace toroscope {

/// One thing to vary: a setting and its values, or a list of named variants.
class VariationEditor : public QWidget {
    Q_OBJECT

public:
    /// `base` suggests values when another setting is chosen.
    VariationEditor(const sweep::Variation& variation, std::function<Scenario()> base);

    /// Throws InputError.
    sweep::Variation variation() const;
    void setRemovable(bool removable);

signals:
    void edited();
    void removalWanted();

private:
    const Setting* chosenSetting() const;
    void showEntryForKey();
    void offerChoices();

    std::string m_variantKey = "variant";
    QComboBox* m_key;
    QLineEdit* m_values;
    QToolButton* m_choices;
    QPlainTextEdit* m_variants;
    QToolButton* m_remove;
};

/// Values that are worth trying for the setting, as varySetting reads them.
std::string suggestedValues(const Setting& setting, const Scenario& scenario);

} // namespace toroscope
