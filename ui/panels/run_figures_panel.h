#pragma once

#include <QTextBrowser>

namespace toroscope {

class RunModel;

/// Every figure of the run.
class RunFiguresPanel : public QTextBrowser {
    Q_OBJECT

public:
    explicit RunFiguresPanel(const RunModel* run, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    const RunModel* m_run;
    QString m_html;
};

} // namespace toroscope
