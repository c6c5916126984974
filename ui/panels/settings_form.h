#pragma once

#include "core/scenario/settings.h"

#include <QScrollArea>

class QFormLayout;
class QLineEdit;

namespace toroscope {

class Session;

/// A control for each setting that applies, made from the settings table. A change reruns at once.
class SettingsForm : public QScrollArea {
    Q_OBJECT

public:
    explicit SettingsForm(Session* session, QWidget* parent = nullptr);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Row {
        const Setting* setting;
        QWidget* control;
    };

    QWidget* makeChoice(const Setting& setting);
    QWidget* makeEntry(const Setting& setting);
    void choose(const Setting& setting, const QString& value);
    void chooseLog();
    void refresh();
    /// Gives the focus back to a box whose value was refused, for the correction.
    void returnToEntry();
    /// Covers the row that the lower edge would cut, with any title that is left over it.
    void veilCutRow();

    Session* m_session;
    QFormLayout* m_form;
    QWidget* m_veil;
    std::vector<Row> m_rows;
    QLineEdit* m_entered = nullptr; ///< until what was entered in it is taken or refused
};

} // namespace toroscope
