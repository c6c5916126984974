#pragma once

#include "core/report/blame_report.h"
#include "ui/widgets/qt_classes.h"

#include <QWidget>

namespace toroscope {

class Background;
class BlameModel;
class Workspace;
struct Marks;

/// The decisions and failures that left units idle, by pattern. It works only while it is in sight.
class BlamePanel : public QWidget {
    Q_OBJECT

public:
    explicit BlamePanel(Workspace* workspace, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    struct Topic {
        RunSetupPtr shown;
        RunSetupPtr other;
        BlamedClass idle;
        bool operator==(const Topic&) const = default;
    };
    using BlamePtr = std::shared_ptr<const Blame>;
    struct Finding {
        BlameReport report;
        BlamePtr other;
        std::string problem;
    };

    void makeTable();
    void makeClassChoice();
    Topic topicNow() const;
    void refresh();
    void ask(const Topic& topic);
    void present(Finding finding);
    void forgetOtherRuns();
    void open(const QModelIndex& row);
    void showWait();
    void tryBetterPlace();
    void followMoment();
    void mark(Marks marks);
    Moment waitMoment() const;

    Workspace* m_workspace;
    Background* m_finder;
    BlameModel* m_model;
    QLabel* m_summary;
    QPushButton* m_resume;
    QTreeView* m_table = nullptr;
    QLabel* m_story;
    QComboBox* m_class = nullptr;
    QPushButton* m_wait;
    QPushButton* m_try;
    Topic m_topic;
    std::vector<BlamePtr> m_known; ///< of the runs on screen, for another class or pairing
    const BlamedDecision* m_opened = nullptr;
    bool m_hasMarks = false;
};

} // namespace toroscope
