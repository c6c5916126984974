#include "ui/netlab/network_lab.h"

#include "core/scenario/lab_scene.h"
#include "ui/model/workspace.h"
#include "ui/netlab/designer/designer_tab.h"
#include "ui/netlab/designer/price_editor.h"
#include "ui/netlab/gallery/exhibit.h"
#include "ui/netlab/gallery/gallery.h"
#include "ui/netlab/latency/latency_tab.h"
#include "ui/netlab/switching/cycle_player.h"
#include "ui/netlab/switching/switching_tab.h"
#include "ui/netlab/switching/traffic_inputs.h"
#include "ui/netlab/switching/traffic_tab.h"
#include "ui/panels/flat_tabs.h"

namespace toroscope {

NetworkLab::NetworkLab(Workspace* workspace) {
    makeTabsFlat(*this, "network lab", 12);
    // In the order of LabScene::Tool.
    addTab(new Gallery, "Gallery");
    addTab(new DesignerTab(workspace), "Designer");
    addTab(new SwitchingTab, "Switching");
    addTab(new TrafficTab, "Traffic");
    addTab(new LatencyTab, "Latency");
    const auto fitToShownTab = [this] {
        for (int tab = 0; tab < count(); ++tab) {
            const auto policy =
                tab == currentIndex() ? QSizePolicy::Preferred : QSizePolicy::Ignored;
            widget(tab)->setSizePolicy(policy, policy);
        }
    };
    fitToShownTab();
    connect(this, &QTabWidget::currentChanged, this, fitToShownTab);
    connect(findChild<PriceEditor*>(), &PriceEditor::recovered, this,
            [this] { setCurrentIndex(static_cast<int>(LabScene::Tool::Designer)); });
    // Qt would give the focus to the first number box, which keeps the arrow keys and Home.
    connect(this, &QTabWidget::currentChanged, this, [this] {
        QWidget* tab = currentWidget();
        if (tab != nullptr && tab->findChild<CyclePlayer*>() != nullptr &&
            tab->isAncestorOf(window()->focusWidget()))
            tab->setFocus();
    });
}

SavedView::Lab NetworkLab::capture() const {
    LabScene scene{.tool = static_cast<LabScene::Tool>(currentIndex())};
    const QWidget* tab = currentWidget();
    if (const auto* player = tab->findChild<CyclePlayer*>())
        scene.playing = player->cycle() > 0 || player->isPlaying();
    switch (scene.tool) {
    case LabScene::Tool::Gallery: {
        const auto* gallery = static_cast<const Gallery*>(tab);
        for (const Exhibit* exhibit : gallery->exhibits()) {
            scene.topologies.push_back(exhibit->spec().text);
            scene.failedLinks.push_back(exhibit->failedNames());
        }
        scene.cut = gallery->showsCut();
        scene.againstSize = gallery->panel() == Gallery::Panel::Growth;
        break;
    }
    case LabScene::Tool::Designer: {
        const auto* designer = static_cast<const DesignerTab*>(tab);
        scene.request = designer->designs().request;
        scene.againstSize = designer->detail() == DesignerTab::Detail::CostCurve;
        break;
    }
    case LabScene::Tool::Switching:
        scene.message = static_cast<const SwitchingTab*>(tab)->message();
        break;
    case LabScene::Tool::Traffic:
        scene.traffic = tab->findChild<TrafficInputs*>()->setup();
        scene.load = tab->findChild<TrafficInputs*>()->load();
        break;
    case LabScene::Tool::Latency:
        scene.bytes = static_cast<const LatencyTab*>(tab)->inputs().bytes;
        scene.message.hops = static_cast<const LatencyTab*>(tab)->inputs().hops;
        break;
    }
    return labKeysOf(scene);
}

void NetworkLab::restore(const SavedView::Lab& keys) {
    const LabScene scene = labSceneFrom(keys);
    setCurrentIndex(static_cast<int>(scene.tool));
    QWidget* tab = currentWidget();
    switch (scene.tool) {
    case LabScene::Tool::Gallery: {
        auto* gallery = static_cast<Gallery*>(tab);
        gallery->showTopologies(scene.topologies, scene.cut);
        const std::vector<Exhibit*>& exhibits = gallery->exhibits();
        for (std::size_t at = 0; at < std::min(exhibits.size(), scene.failedLinks.size()); ++at)
            exhibits[at]->failWhenMeasured(scene.failedLinks[at]);
        gallery->showPanel(scene.againstSize ? Gallery::Panel::Growth : Gallery::Panel::Figures);
        break;
    }
    case LabScene::Tool::Designer: {
        using enum DesignerTab::Detail;
        auto* designer = static_cast<DesignerTab*>(tab);
        designer->setRequest(scene.request);
        designer->showDetail(scene.againstSize ? CostCurve : Bills);
        break;
    }
    case LabScene::Tool::Switching:
        static_cast<SwitchingTab*>(tab)->setMessage(scene.message);
        break;
    case LabScene::Tool::Traffic:
        static_cast<TrafficTab*>(tab)->setTraffic(scene.traffic, scene.load);
        break;
    case LabScene::Tool::Latency:
        static_cast<LatencyTab*>(tab)->setInputs(
            ComputersPage::Inputs{scene.bytes, scene.message.hops});
        break;
    }
    if (auto* player = tab->findChild<CyclePlayer*>())
        scene.playing ? player->play() : player->pauseAt(0);
}

} // namespace toroscope
