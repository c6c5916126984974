#include "ui/features/netlab/gallery/gallery.h"

#include "core/lab/topology/published.h"
#include "ui/features/netlab/gallery/errata_panel.h"
#include "ui/features/netlab/gallery/exhibit.h"
#include "ui/features/netlab/gallery/figures_panel.h"
#include "ui/features/netlab/gallery/growth_panel.h"
#include "ui/features/netlab/gallery/routing_panel.h"
#include "ui/features/netlab/gallery/search_form.h"
#include "ui/features/netlab/gallery/topology_form.h"
#include "ui/model/look_change.h"
#include "ui/model/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flat_tabs.h"
#include "ui/widgets/layouts.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QMenu>
#include <QScrollArea>

namespace toroscope {

QWidget* Gallery::makeForms() {
    m_form = new TopologyForm;
    const auto addBeside = [this] { addTyped(nullptr); };
    connect(m_form, &TopologyForm::entered, this, addBeside);
    m_replace = pushButton("topology replace", "Replace", "Put it in place of the outlined network",
                           [this] { addTyped(m_current); });
    auto* buttons =
        rowLayout({pushButton("topology add", "Add", "Set it beside the others", addBeside),
                   m_replace, makePresets()});

    m_simulate =
        pushButton("topology simulate", "Simulate this",
                   "Run jobs on the outlined fat-tree, as a Slurm cluster", [this] {
                       const topology::Spec& spec = m_current->spec();
                       emit simulationWanted(specText(*spec.family, spec.parameters), spec.title);
                   });
    m_failures = described(new QLineEdit, "topology failures", "Failed links",
                           "The failed links of the outlined network, with spaces between. "
                           "Press Enter to apply");
    connect(m_failures, &QLineEdit::returnPressed, this, &Gallery::failTypedLinks);
    auto* search = new CirculantSearchForm;
    connect(search, &CirculantSearchForm::found, this,
            [this](const std::string& spec) { add(spec); });

    auto* forms = new QWidget;
    columnLayout({new QLabel("<b>Network</b>"), m_form, buttons, m_simulate, FixedGap{10},
                  new QLabel("<b>Failed links</b>"), m_failures, FixedGap{10},
                  new QLabel("<b>Best circulant</b>"), search, SpareRoom{}},
                 {.owner = forms, .margins = QMargins(4, 4, 4, 4)});
    auto* area = new QScrollArea;
    area->setWidget(forms);
    area->setAccessibleName("Networks to add");
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Expanding);
    followLook(area, [this, area] { area->setFixedWidth(fontMetrics().averageCharWidth() * 36); });
    return area;
}

QPushButton* Gallery::makePresets() {
    QPushButton* button =
        pushButton("topology presets", "Presets", "Real machines, and sets to compare", [] {});
    auto* menu = new QMenu(button);
    menu->setObjectName("topology presets menu");
    menu->setToolTipsVisible(true);
    for (const topology::Preset& preset : topology::presets())
        menu->addAction("Add " + qText(preset.title), this,
                        [this, &preset] { add(std::string(preset.name)); })
            ->setToolTip(tipText(preset.description));
    menu->addSeparator();
    const auto addSet = [&](const QString& title, const std::vector<std::string>& specs) {
        menu->addAction(title, this, [this, specs] { showTopologies(specs, m_cut->isChecked()); });
    };
    addSet("Compare 16 nodes", {"ring:16", "torus:4x4", "circulant:16:1,6", "fat-tree:4,2"});
    addSet("Compare 64 nodes", {"mesh:8x8", "torus:4x4x4", "hypercube:6", "fat-tree:4,3"});
    addSet("Compare about 32 nodes, with a dragonfly and a butterfly",
           {"torus:6x6", "dragonfly:4,2", "butterfly:2,5"});
    addSet("Compare a torus with its twist", {"torus:4x8", "twisted-torus:4x8"});
    addSet("Compare a TPU v4 slice, plain and twisted", {"torus:4x4x8", "tpu-v4-4x4x8"});
    addSet("Compare the two fat-trees", {"fat-tree:2,2", "two-ended-tree:2,2"});
    addSet("Compare the published circulants and fat-tree", topology::publishedSpecs());
    button->setMenu(menu);
    return button;
}

void Gallery::resizeEvent(QResizeEvent* /*event*/) {
    // In less room, the hint would wrap into a tall column.
    constexpr int kRoomyWidthInLines = 60;
    m_hint->setVisible(width() >= kRoomyWidthInLines * fontMetrics().height());
}

QLayout* Gallery::makeTools() {
    auto* tools = rowLayout({}, {.spacing = 8});
    const auto addTool = [&](const QString& name, const QString& text, const QString& tip) {
        auto* box = described(new QCheckBox(text), name, {}, tip);
        tools->addWidget(box);
        connect(box, &QCheckBox::toggled, this, [this] {
            for (Exhibit* exhibit : m_exhibits)
                applyTools(*exhibit);
            refresh();
        });
        return box;
    };
    m_cut = addTool("topology cut", "Bisection cut",
                    "Colour the halves of the narrowest cut found, and the links between them");
    m_loads = addTool("topology loads", "Link loads",
                      "Colour each link by its load, when every terminal sends to every other");
    m_breakTool = addTool("topology break", "Fail links", "Click a link to fail or repair it");
    m_repair = pushButton("topology repair", "Repair all", "In every network", [this] {
        for (Exhibit* exhibit : m_exhibits)
            exhibit->setFailed({});
    });
    m_hint = plainLabel("topology hint");
    m_hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_hint->setForegroundRole(kMutedRole);
    tools->addWidget(m_repair);
    tools->addWidget(m_hint, 1);
    return tools;
}

QWidget* Gallery::makePanels() {
    m_figures = new FiguresPanel;
    m_growth = new GrowthPanel;
    m_routing = new RoutingPanel;
    connect(m_routing, &RoutingPanel::exhibitWanted, this, [this] { add("swiss-t1"); });
    m_panels = new QTabWidget;
    makeTabsFlat(*m_panels, "gallery panels", 8);
    // In the order of Panel.
    m_panels->addTab(m_figures, "Figures");
    m_panels->addTab(m_growth, "Against size");
    m_panels->addTab(m_routing, "Routing table");
    m_panels->addTab(new ErrataPanel, "Published figures");
    return m_panels;
}

} // namespace toroscope
