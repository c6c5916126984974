#include "ui/panels/what_if/outage_row.h"

#include "core/engine/clock_text.h"
#include "core/scenario/what_if_targets.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QComboBox>

#include <algorithm>

namespace toroscope {

OutageRow::OutageRow(Workspace* workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace),
      m_chooser(described(new QComboBox, "outage events", "An outage of this run",
                          "The outages of this run. Of two runs, those that only one has")) {
    m_chooser->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    auto* whenever =
        pushButton("whenever it happens", "Whenever it happens",
                   "What does such an outage cost, at whatever moment it comes?",
                   [this] { emit wheneverWanted(m_outages[m_chooser->currentIndex()]); });
    rowLayout({{m_chooser, 1}, whenever}, {.owner = this, .margins = kNoMargins});
    connect(&workspace->run, &RunModel::replaced, this, &OutageRow::refresh);
    hide();
}

void OutageRow::refresh() {
    constexpr std::size_t kMostListed = 1000;
    const Frame& frame = m_workspace->run.frame();
    const RunSetup& shown = *frame.shown->setup;
    const RunSetup* other = frame.other && frame.other->machine() == *shown.machine
                                ? frame.other->setup.get()
                                : nullptr;
    m_outages.clear();
    m_chooser->clear();
    const auto list = [&](const RunSetup& run, const RunSetup* less) {
        for (const TimedEvent& event : run.events) {
            if (!canHappenWhenever(event.action) || event.recorded) continue;
            if (m_outages.size() == kMostListed) return;
            if (less != nullptr &&
                std::ranges::count(
                    std::ranges::equal_range(less->events, event.at, {}, &TimedEvent::at), event) >
                    0)
                continue;
            m_outages.push_back(event);
        }
    };
    list(shown, other);
    if (other != nullptr) list(*other, &shown);
    for (const TimedEvent& event : m_outages)
        m_chooser->addItem(qText(actionText(*shown.machine, event.action, event.target) +
                                 (m_outages.size() > 1 ? ", " + clockText(shown, event.at) : "")));
    setVisible(!m_outages.empty());
}

} // namespace toroscope
