#pragma once

#include "core/scenario/settings.h"
#include "ui/widgets/qt_classes.h"

#include <QObject>

namespace toroscope {

class Session;

/// Makes controls for settings, and keeps them in step with the session. A change reruns at once.
class SettingControls : public QObject {
    Q_OBJECT

public:
    struct Row {
        const Setting* setting;
        QWidget* control;
    };

    /// `owner` lays the controls out.
    SettingControls(Session* session, QWidget* owner);

    /// The control's name is `prefix` and the setting's.
    QWidget* add(const Setting& setting, const QString& prefix);
    const std::vector<Row>& rows() const { return m_rows; }
    bool applies(const Row& row) const;
    void refresh();

signals:
    void refreshed();

private:
    QWidget* makeChoice(const Setting& setting);
    QWidget* makeSwitch(const Setting& setting);
    QWidget* makeEntry(const Setting& setting);
    void choose(const Setting& setting, const QString& value);
    void chooseLog();
    void offerTopologyNames(QLineEdit& entry);
    /// Gives the focus back to a box whose value was refused, for the correction.
    void returnToEntry();

    Session* m_session;
    QWidget* m_owner;
    std::vector<Row> m_rows;
    QLineEdit* m_entered = nullptr; ///< until what was entered in it is taken or refused
};

} // namespace toroscope
