#include "ui/features/netlab/network_lab.h"

#include "core/scenario/lab_scene.h"
#include "ui/features/netlab/all_reduce/all_reduce_tab.h"
#include "ui/features/netlab/designer/design_picture.h"
#include "ui/features/netlab/designer/designer_tab.h"
#include "ui/features/netlab/designer/price_editor.h"
#include "ui/features/netlab/gallery/exhibit.h"
#include "ui/features/netlab/gallery/gallery.h"
#include "ui/features/netlab/graph/graph_view.h"
#include "ui/features/netlab/latency/latency_tab.h"
#include "ui/features/netlab/sizing/sizing_tab.h"
#include "ui/features/netlab/switching/cycle_player.h"
#include "ui/features/netlab/switching/switching_tab.h"
#include "ui/features/netlab/switching/traffic_inputs.h"
#include "ui/features/netlab/switching/traffic_tab.h"
#include "ui/model/workspace.h"
#include "ui/widgets/flat_tabs.h"
#include "ui/widgets/layouts.h"

#include <QCheckBox>

namespace toroscope {

NetworkLab::NetworkLab(Workspace* workspace)
    : m_gallery(new Gallery), m_sizing(new SizingTab), m_designer(new DesignerTab(workspace)),
      m_switching(new SwitchingTab), m_traffic(new TrafficTab), m_latency(new LatencyTab),
      m_allReduce(new AllReduceTab),
      m_picturesOnly(
          described(new QCheckBox("Pictures only"), "lab pictures only", {},
                    "Hide the inputs, tables and charts, and give their room to the pictures")) {
    makeTabsFlat(*this, "network lab", 9);
    // In the order of LabScene::Tool.
    addTab(m_gallery, "Gallery");
    addTab(m_sizing, "Sizing");
    addTab(m_designer, "Designer");
    addTab(m_switching, "Switching");
    addTab(m_traffic, "Traffic");
    addTab(m_latency, "Latency");
    addTab(m_allReduce, "All-reduce");
    setCornerWidget(m_picturesOnly);
    connect(m_picturesOnly, &QCheckBox::toggled, this, [this](bool only) {
        m_gallery->setPicturesOnly(only);
        m_switching->setPicturesOnly(only);
        m_traffic->setPicturesOnly(only);
        m_allReduce->setPicturesOnly(only);
    });
    const auto fitToShownTab = [this] {
        for (int tab = 0; tab < count(); ++tab) {
            const auto policy =
                tab == currentIndex() ? QSizePolicy::Preferred : QSizePolicy::Ignored;
            widget(tab)->setSizePolicy(policy, policy);
        }
        m_picturesOnly->setEnabled(offersPicturesOnly());
    };
    fitToShownTab();
    connect(this, &QTabWidget::currentChanged, this, fitToShownTab);
    connect(m_sizing, &SizingTab::pictureWanted, this, [this](const std::string& spec) {
        m_gallery->add(spec);
        setCurrentWidget(m_gallery);
    });
    connect(m_gallery, &Gallery::simulationWanted, workspace,
            [workspace](const std::string& cluster, const std::string& title) {
                Scenario scenario{.title = title,
                                  .description = "From the network lab. Each crossbar is a switch, "
                                                 "each processor is a node, and Slurm's rule for a "
                                                 "tree places the jobs, which are made up."};
                scenario.settings.set("network", "slurm");
                scenario.settings.set("cluster", cluster);
                scenario.settings.set("load", "0.7");
                emit workspace->studyWanted(Study(scenario));
            });
    connect(m_designer->prices(), &PriceEditor::recovered, this,
            [this] { setCurrentIndex(static_cast<int>(LabScene::Tool::Designer)); });
    // Qt would give the focus to the first number box, which keeps the arrow keys and Home.
    connect(this, &QTabWidget::currentChanged, this, [this] {
        if (player() != nullptr && currentWidget()->isAncestorOf(window()->focusWidget()))
            currentWidget()->setFocus();
    });
}

UnsavedWork* NetworkLab::prices() const {
    return m_designer->prices();
}

bool NetworkLab::offersPicturesOnly() const {
    return currentWidget() != m_sizing && currentWidget() != m_designer &&
           currentWidget() != m_latency;
}

CyclePlayer* NetworkLab::player() const {
    if (currentWidget() == m_allReduce) return &m_allReduce->player();
    if (currentWidget() == m_switching) return &m_switching->player();
    return currentWidget() == m_traffic ? &m_traffic->player() : nullptr;
}

void NetworkLab::settle() {
    for (const Exhibit* exhibit : m_gallery->exhibits())
        if (exhibit->view().isVisible()) exhibit->view().settle();
    for (const DesignPicture* picture : m_designer->pictures())
        if (picture->view().isVisible()) picture->view().settle();
}

SavedView::Lab NetworkLab::capture() const {
    LabScene scene{.tool = static_cast<LabScene::Tool>(currentIndex()),
                   .picturesOnly = offersPicturesOnly() && m_picturesOnly->isChecked()};
    if (const auto* player = this->player())
        scene.playing =
            player->isPlaying() ||
            player->cycle() > (currentWidget() == m_traffic ? m_traffic->firstCycle() : 0);
    switch (scene.tool) {
    case LabScene::Tool::Gallery: {
        for (const Exhibit* exhibit : m_gallery->exhibits()) {
            scene.topologies.push_back(exhibit->spec().text);
            scene.failedLinks.push_back(exhibit->failedNames());
            scene.chosenNodes.push_back(exhibit->chosenNames());
        }
        scene.cut = m_gallery->showsCut();
        scene.againstSize = m_gallery->panel() == Gallery::Panel::Growth;
        break;
    }
    case LabScene::Tool::Sizing: scene.sizing = m_sizing->request(); break;
    case LabScene::Tool::Designer: {
        scene.request = m_designer->designs().request;
        scene.againstSize = m_designer->detail() == DesignerTab::Detail::CostCurve;
        break;
    }
    case LabScene::Tool::Switching: scene.message = m_switching->message(); break;
    case LabScene::Tool::Traffic:
        scene.traffic = m_traffic->inputs().setup();
        scene.load = m_traffic->inputs().load();
        scene.cycle = m_traffic->firstCycle();
        break;
    case LabScene::Tool::Latency:
        scene.bytes = m_latency->inputs().bytes;
        scene.message.hops = m_latency->inputs().hops;
        break;
    case LabScene::Tool::AllReduce:
        scene.allReduce = m_allReduce->request();
        scene.playing = player()->isPlaying() || player()->hasPlayedOut();
        scene.step = static_cast<int>(player()->cycle());
        break;
    }
    return labKeysOf(scene);
}

void NetworkLab::restore(const SavedView::Lab& keys) {
    const LabScene scene = labSceneFrom(keys);
    setCurrentIndex(static_cast<int>(scene.tool));
    m_picturesOnly->setChecked(scene.picturesOnly);
    switch (scene.tool) {
    case LabScene::Tool::Gallery: {
        m_gallery->showTopologies(scene.topologies, scene.cut);
        const std::vector<Exhibit*>& exhibits = m_gallery->exhibits();
        for (std::size_t at = 0; at < std::min(exhibits.size(), scene.failedLinks.size()); ++at)
            exhibits[at]->failWhenMeasured(scene.failedLinks[at]);
        for (std::size_t at = 0; at < std::min(exhibits.size(), scene.chosenNodes.size()); ++at)
            exhibits[at]->chooseWhenMeasured(scene.chosenNodes[at]);
        m_gallery->showPanel(scene.againstSize ? Gallery::Panel::Growth : Gallery::Panel::Figures);
        break;
    }
    case LabScene::Tool::Sizing: m_sizing->setRequest(scene.sizing); break;
    case LabScene::Tool::Designer: {
        using enum DesignerTab::Detail;
        m_designer->setRequest(scene.request);
        m_designer->showDetail(scene.againstSize ? CostCurve : Bills);
        break;
    }
    case LabScene::Tool::Switching:
        m_switching->setMessage(scene.message);
        m_switching->player().pauseAt(0);
        break;
    case LabScene::Tool::Traffic:
        m_traffic->setTraffic(scene.traffic, scene.load);
        m_traffic->startAt(scene.cycle);
        break;
    case LabScene::Tool::Latency:
        m_latency->setInputs(ComputersPage::Inputs{scene.bytes, scene.message.hops});
        break;
    case LabScene::Tool::AllReduce:
        m_allReduce->setRequest(scene.allReduce);
        m_allReduce->player().pauseAt(scene.step);
        break;
    }
    if (scene.playing && player() != nullptr) player()->play();
}

} // namespace toroscope
