#include "ui/panels/what_if/compare_panel.h"

#include "ui/model/workspace.h"
#include "ui/panels/what_if/comparison_page.h"
#include "ui/panels/what_if/whenever_page.h"
#include "ui/widgets/layouts.h"

namespace toroscope {

ComparePanel::ComparePanel(Workspace* workspace, QWidget* parent) : QWidget(parent) {
    auto* comparison = new ComparisonPage(workspace);
    auto* whenever = new WheneverPage(workspace);
    columnLayout({comparison, whenever}, {.owner = this, .margins = kNoMargins});
    const auto turnTo = [=](QWidget* page) {
        (page == comparison ? static_cast<QWidget*>(whenever) : comparison)->hide();
        page->show();
    };
    turnTo(comparison);

    connect(comparison, &ComparisonPage::wheneverWanted, this, [=](const TimedEvent& event) {
        turnTo(whenever);
        whenever->askAbout(event);
    });
    connect(workspace, &Workspace::wheneverWanted, this, [=] {
        emit workspace->panelWanted(Workspace::Panel::Compare);
        turnTo(whenever);
        whenever->suggest();
    });
    connect(workspace, &Workspace::panelWanted, this, [=](Workspace::Panel panel) {
        if (panel == Workspace::Panel::Compare) turnTo(comparison);
    });
    connect(&workspace->session, &Session::opened, this, [=] { turnTo(comparison); });
    connect(whenever, &WheneverPage::left, this, [=] { turnTo(comparison); });
    connect(whenever, &WheneverPage::repeatOpened, this, [=] {
        turnTo(comparison);
        comparison->showOnePair();
    });
}

} // namespace toroscope
