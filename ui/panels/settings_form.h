#pragma once

#include <QScrollArea>

#include <map>
#include <string_view>

class QFormLayout;

namespace toroscope {

class Session;
class SettingControls;

/// A control for each setting that applies, group by group.
class SettingsForm : public QScrollArea {
    Q_OBJECT

public:
    explicit SettingsForm(Session* session, QWidget* parent = nullptr);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void addTitle(std::string_view group);
    void showWhatApplies();
    /// Covers the row that the lower edge would cut, with any title that is left over it.
    void veilCutRow();

    SettingControls* m_controls;
    QFormLayout* m_form;
    QWidget* m_veil;
    std::map<std::string_view, QWidget*> m_titles; ///< by group
};

} // namespace toroscope
