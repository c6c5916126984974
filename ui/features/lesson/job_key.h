#pragma once

#include <QLabel>

namespace toroscope {

class RunModel;

/// Names the colours of a small scene's jobs, with a square for each unit that one asks for.
class JobKey : public QLabel {
public:
    explicit JobKey(const RunModel* run);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    const RunModel* m_run;
};

} // namespace toroscope
