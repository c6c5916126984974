#pragma once

#include "ui/widgets/qt_classes.h"

#include <QWidget>

#include <string>
#include <vector>

namespace toroscope {

namespace topology {
struct Spec;
}

class Exhibit;
class FiguresPanel;
class GrowthPanel;
class RoutingPanel;
class TopologyForm;

/// Topologies side by side: their pictures above, and their figures below.
class Gallery : public QWidget {
    Q_OBJECT

public:
    enum class Panel { Figures, Growth, RoutingTable, Errata };

    static constexpr int kMostExhibits = 6;

    Gallery();

    /// Shows these networks, such as "torus:4x4", and no others. A bad spec gets a message.
    void showTopologies(const std::vector<std::string>& specs, bool cut = false);
    /// Beside the others.
    void add(const std::string& spec);
    void showPanel(Panel panel);
    void setPicturesOnly(bool only);
    Panel panel() const;
    bool showsCut() const;
    const std::vector<Exhibit*>& exhibits() const { return m_exhibits; }

signals:
    /// `cluster` is a value of that setting.
    void simulationWanted(const std::string& cluster, const std::string& title);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* makeForms();
    QPushButton* makePresets();
    QLayout* makeTools();
    QWidget* makePanels();

    void addTyped(Exhibit* replaced);
    /// In place of `replaced`, or else at the end.
    void mount(const topology::Spec& spec, Exhibit* replaced);
    void remove(Exhibit* exhibit);
    void makeCurrent(Exhibit* exhibit);
    void showAlone(Exhibit* exhibit);
    void applyTools(Exhibit& exhibit) const;
    void failTypedLinks();
    void complain(const QString& text);
    void refresh();

    std::vector<Exhibit*> m_exhibits;
    Exhibit* m_current = nullptr;
    bool m_picturesOnly = false;

    QWidget* m_forms = nullptr;
    QWidget* m_tools;
    TopologyForm* m_form = nullptr;
    QPushButton* m_replace = nullptr;
    QPushButton* m_simulate = nullptr;
    QLineEdit* m_failures = nullptr;
    QLabel* m_message;
    QCheckBox* m_cut = nullptr;
    QCheckBox* m_loads = nullptr;
    QCheckBox* m_breakTool = nullptr;
    QPushButton* m_repair = nullptr;
    QLabel* m_hint = nullptr;
    QHBoxLayout* m_row;
    QTabWidget* m_panels = nullptr;
    FiguresPanel* m_figures = nullptr;
    GrowthPanel* m_growth = nullptr;
    RoutingPanel* m_routing = nullptr;
};

} // namespace toroscope
