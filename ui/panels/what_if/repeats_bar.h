#pragma once

#include "core/analysis/whatif/repeats.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

#include <functional>
#include <memory>

class QProgressBar;

namespace toroscope {

class Background;

/// What the repeats have found so far.
struct Findings {
    std::vector<Effects> effects; ///< for each change; all have an interval
    Ranking byWork;
    Ranking byWait;
};
using FindingsPtr = std::shared_ptr<const Findings>;

/// Runs repeats in the background, and shows how far they are. It hides itself when all is done.
class RepeatsBar : public QWidget {
    Q_OBJECT

public:
    /// Called off the GUI thread. May throw InputError.
    using Planner = std::function<RepeatPlan(const std::stop_token&)>;

    /// `name` begins the names of its controls.
    explicit RepeatsBar(const QString& name, QWidget* parent = nullptr);

    void start(Planner planner);
    /// Four times as many, for a narrower interval.
    void repeatMore();
    bool canRepeatMore() const;
    /// Stops, and forgets the findings.
    void clear();

    /// Null until there is an interval.
    const FindingsPtr& findings() const { return m_findings; }

signals:
    void changed();

private:
    void run();
    void take(FindingsPtr findings);
    void halt(const QString& why);

    Background* m_background;
    QProgressBar* m_progress;
    QLabel* m_halted;
    QPushButton* m_stop;
    QPushButton* m_again;
    Planner m_planner;
    int m_repeats = kDefaultRepeats;
    FindingsPtr m_findings;
};

} // namespace toroscope
