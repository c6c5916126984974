#pragma once

#include <QObject>

#include <string>
#include <vector>

class QWidget;

namespace toroscope {

/// Clears the window for a lesson: the panels crowd the machine, and give answers away.
class LessonStage : public QObject {
public:
    explicit LessonStage(QWidget* window);

    /// Shows only those of kStepExtras, which then stay in presenter mode too.
    void showOnly(const std::vector<std::string>& extras);
    void showAll();

private:
    void show(const std::vector<std::string>& extras, bool presented);

    QWidget* m_window;
};

} // namespace toroscope
