#pragma once

#include "ui/widgets/qt_classes.h"

#include <QWidget>

namespace toroscope {

class ExperimentModel;

/// Starts, stops and resumes the model's experiment, and says how far it has got.
class ExperimentRunBox : public QWidget {
public:
    explicit ExperimentRunBox(ExperimentModel* model);

    /// Shown in place of the progress. While there is one, nothing can be started.
    void setMistake(const QString& mistake);

private:
    void refresh();
    QString stateText() const;

    ExperimentModel* m_model;
    QString m_mistake;
    QPushButton* m_run;
    QPushButton* m_restart;
    QProgressBar* m_bar;
    QLabel* m_state;
};

} // namespace toroscope
