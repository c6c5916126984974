#pragma once

#include <QWidget>

class QToolButton;

namespace toroscope {

class Session;
class SettingControls;

/// The few settings that matter most, as many as fit in one row, and a button for the rest.
class SettingsRow : public QWidget {
    Q_OBJECT

public:
    SettingsRow(Session* session, QAction* allSettings, QWidget* parent = nullptr);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fit();

    SettingControls* m_controls;
    QToolButton* m_all;
};

} // namespace toroscope
