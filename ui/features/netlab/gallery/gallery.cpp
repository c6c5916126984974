#include "ui/features/netlab/gallery/gallery.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "ui/features/netlab/gallery/exhibit.h"
#include "ui/features/netlab/gallery/figures_panel.h"
#include "ui/features/netlab/gallery/growth_panel.h"
#include "ui/features/netlab/gallery/routing_panel.h"
#include "ui/features/netlab/gallery/topology_form.h"
#include "ui/model/look_change.h"
#include "ui/model/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QSplitter>
#include <QTabWidget>

#include <algorithm>

namespace toroscope {

Gallery::Gallery()
    : m_tools(new QWidget), m_message(plainLabel("topology message")), m_row(new QHBoxLayout) {
    setObjectName("gallery");
    m_message->setForegroundRole(kFailureRole);
    m_forms = makeForms();
    columnLayout({makeTools()}, {.owner = m_tools, .margins = kNoMargins});
    auto* pictures = new QWidget;
    columnLayout({m_tools, m_message, {m_row, 1}, SpareRoom{}},
                 {.owner = pictures, .margins = kNoMargins});
    auto* rows = new QSplitter(Qt::Vertical);
    rows->setObjectName("gallery rows");
    rows->addWidget(pictures);
    rows->addWidget(makePanels());
    rows->setCollapsible(0, false);
    rows->setSizes({3900, 2900});
    rowLayout({m_forms, {rows, 1}}, {.owner = this, .margins = QMargins(6, 6, 6, 4)});
    onLookChange(this, [this] { refresh(); });
    showTopologies({"ring:16", "torus:4x4", "circulant:16:1,6", "fat-tree:4,2"});
}

void Gallery::showTopologies(const std::vector<std::string>& specs, bool cut) {
    while (!m_exhibits.empty())
        remove(m_exhibits.back());
    m_cut->setChecked(cut);
    QString complaint;
    for (const std::string& spec : specs) {
        add(spec);
        if (complaint.isEmpty()) complaint = m_message->text();
    }
    complain(complaint);
}

void Gallery::showPanel(Panel panel) {
    m_panels->setCurrentIndex(static_cast<int>(panel));
}

void Gallery::setPicturesOnly(bool only) {
    m_picturesOnly = only;
    m_forms->setVisible(!only);
    m_tools->setVisible(!only);
    showAlone(nullptr);
}

Gallery::Panel Gallery::panel() const {
    return static_cast<Panel>(m_panels->currentIndex());
}

bool Gallery::showsCut() const {
    return m_cut->isChecked();
}

void Gallery::add(const std::string& spec) {
    try {
        mount(topology::parseSpec(spec), nullptr);
    } catch (const InputError& error) {
        complain(qText(inQuotes(spec) + ": " + error.what() + '.'));
    }
}

void Gallery::addTyped(Exhibit* replaced) {
    try {
        mount(m_form->spec(), replaced);
    } catch (const InputError& error) {
        complain(qText(error.what()) + '.');
    }
}

void Gallery::mount(const topology::Spec& spec, Exhibit* replaced) {
    if (replaced == nullptr && m_exhibits.size() == kMostExhibits) {
        complain(QString("There is room for %1 networks. Remove one, or use Replace, to see %2.")
                     .arg(kMostExhibits)
                     .arg(qText(spec.title)));
        return;
    }
    auto* exhibit = new Exhibit(spec);
    const auto place = std::ranges::find(m_exhibits, replaced);
    m_row->insertWidget(static_cast<int>(place - m_exhibits.begin()), exhibit, 1);
    m_exhibits.insert(place, exhibit);
    applyTools(*exhibit);
    connect(exhibit, &Exhibit::changed, this, &Gallery::refresh);
    connect(exhibit, &Exhibit::refused, this, &Gallery::complain);
    connect(exhibit, &Exhibit::touched, this, [this, exhibit] {
        if (exhibit != m_current) makeCurrent(exhibit);
    });
    connect(exhibit, &Exhibit::closeWanted, this, [this, exhibit] { remove(exhibit); });
    connect(exhibit, &Exhibit::aloneWanted, this,
            [this, exhibit](bool alone) { showAlone(alone ? exhibit : nullptr); });
    makeCurrent(exhibit);
    if (replaced != nullptr) remove(replaced);
    showAlone(nullptr);
}

void Gallery::remove(Exhibit* exhibit) {
    std::erase(m_exhibits, exhibit);
    m_row->removeWidget(exhibit);
    exhibit->disconnect(this);
    exhibit->hide();
    exhibit->deleteLater();
    showAlone(nullptr);
    makeCurrent(exhibit != m_current ? m_current
                : m_exhibits.empty() ? nullptr
                                     : m_exhibits.back());
}

void Gallery::makeCurrent(Exhibit* exhibit) {
    m_current = exhibit;
    for (Exhibit* each : m_exhibits)
        each->setCurrent(each == exhibit);
    if (exhibit != nullptr) m_form->showSpec(exhibit->spec());
    m_failures->setModified(false);
    complain({});
    refresh();
}

/// Null shows them all, and their figures.
void Gallery::showAlone(Exhibit* exhibit) {
    for (Exhibit* each : m_exhibits) {
        each->setVisible(exhibit == nullptr || each == exhibit);
        each->setAlone(each == exhibit);
        each->showCaption(!m_picturesOnly);
    }
    m_panels->setVisible(exhibit == nullptr && !m_picturesOnly);
    if (exhibit != nullptr) makeCurrent(exhibit);
}

void Gallery::applyTools(Exhibit& exhibit) const {
    exhibit.setBreakTool(m_breakTool->isChecked());
    ExhibitMarks marks = exhibit.marks();
    if (marks.cut == m_cut->isChecked() && marks.loads == m_loads->isChecked()) return;
    // Shells or a route would hide the cut that has just been asked for.
    if (m_cut->isChecked() && !marks.cut) marks.from = marks.to = std::nullopt;
    marks.cut = m_cut->isChecked();
    marks.loads = m_loads->isChecked();
    exhibit.setMarks(std::move(marks));
}

void Gallery::failTypedLinks() {
    try {
        auto links = m_current->account()->network.linksNamed(m_failures->text().toStdString());
        complain({});
        m_failures->setModified(false);
        m_current->setFailed(std::move(links));
    } catch (const InputError& error) {
        complain(qText(error.what()) + '.');
    }
}

void Gallery::complain(const QString& text) {
    m_message->setText(text);
    m_message->setVisible(!text.isEmpty());
}

void Gallery::refresh() {
    std::vector<TopologyAccountPtr> accounts;
    Exhibit* routed = nullptr;
    for (Exhibit* exhibit : m_exhibits) {
        if (exhibit->account()) accounts.push_back(exhibit->account());
        if (exhibit->marks().table && (routed == nullptr || exhibit == m_current)) routed = exhibit;
    }
    m_figures->showExhibits(m_exhibits);
    m_growth->showAccounts(std::move(accounts));
    m_routing->showExhibit(routed);

    m_replace->setEnabled(m_current != nullptr);
    m_simulate->setEnabled(m_current != nullptr && m_current->spec().family->name == "fat-tree");
    m_repair->setEnabled(
        std::ranges::any_of(m_exhibits, [](Exhibit* each) { return !each->failed().empty(); }));
    m_hint->setText(m_exhibits.empty() ? "Add a network, or choose a preset."
                    : m_breakTool->isChecked()
                        ? "Click a link to fail it, and again to repair it."
                        : "Click a node for its distances, and a second "
                          "for a route. Scroll to zoom, and right-click to save.");
    const bool isBuilt = m_current != nullptr && m_current->account();
    m_failures->setEnabled(isBuilt);
    // What is being typed stays.
    if (m_failures->isModified() && m_failures->hasFocus()) return;
    if (isBuilt)
        m_failures->setPlaceholderText("such as " +
                                       qText(m_current->account()->network.linkName(0)));
    m_failures->setText(isBuilt ? qText(m_current->failedNames()) : QString());
}

} // namespace toroscope
