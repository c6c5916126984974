#pragma once

#include "ui/features/netlab/gallery/exhibit_picture.h"
#include "ui/model/background.h"
#include "ui/widgets/qt_classes.h"

#include <QFrame>

namespace toroscope {

class GraphView;

/// One network of the gallery: its picture, its failed links, and its figures as they arrive.
class Exhibit : public QFrame {
    Q_OBJECT

public:
    explicit Exhibit(topology::Spec spec);

    const topology::Spec& spec() const { return m_spec; }
    /// Null until it has been built.
    const TopologyAccountPtr& account() const { return m_account; }
    /// Its figures with every link working, once they are known.
    const TopologyAccountPtr& whole() const { return m_whole; }
    const std::vector<int>& failed() const { return m_failed; }
    /// Between spaces.
    std::string failedNames() const;
    std::string chosenNames() const;
    const ExhibitMarks& marks() const { return m_marks; }
    GraphView& view() const { return *m_view; }

    void setFailed(std::vector<int> links);
    /// For a new one: fails those links once the whole network has been measured.
    void failWhenMeasured(std::string names) { m_namesToFail = std::move(names); }
    /// Likewise chooses a node, or the two ends of a route.
    void chooseWhenMeasured(std::string names) { m_namesToChoose = std::move(names); }
    void setMarks(ExhibitMarks marks);
    /// With it, a click fails or repairs a link; without, it chooses a node.
    void setBreakTool(bool on);
    void setCurrent(bool current);
    void setAlone(bool alone);
    void showCaption(bool shown);
    /// Works out the figures that were left out, however long that takes; or gives that up.
    void setPatient(bool patient);
    bool isPatient() const { return m_patient; }

signals:
    /// Its figures, failed links or marks.
    void changed();
    void refused(const QString& message);
    void touched();
    void aloneWanted(bool alone);
    void closeWanted();

protected:
    void mousePressEvent(QMouseEvent* event) override;

private:
    void measure();
    void receive(TopologyAccountPtr account);
    void failWaitingNames();
    void chooseWaitingNames();
    void redraw();
    void click(std::optional<GraphPart> part);

    topology::Spec m_spec;
    std::vector<int> m_failed;
    std::string m_namesToFail;
    std::string m_namesToChoose;
    ExhibitMarks m_marks;
    TopologyAccountPtr m_account;
    TopologyAccountPtr m_whole;
    bool m_breakTool = false;
    bool m_patient = false;

    GraphView* m_view;
    QLabel* m_caption;
    QProgressBar* m_progress;
    QToolButton* m_alone;
    Background m_measuring{this};
    Background m_drawing{this};
};

} // namespace toroscope
