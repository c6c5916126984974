#include "ui/features/netlab/gallery/search_form.h"

#include "core/base/input_error.h"
#include "ui/model/number_box.h"
#include "ui/model/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QComboBox>
#include <QElapsedTimer>
#include <QFormLayout>
#include <QProgressBar>

namespace toroscope {

CirculantSearchForm::CirculantSearchForm()
    : m_nodes(new WholeBox), m_degree(new WholeBox), m_among(new QComboBox),
      m_effort(new QComboBox),
      m_button(pushButton("circulant search", "Search",
                          "Find the least mean distance. Stopping keeps the best so far",
                          [this] { m_background.isBusy() ? finish() : start(); })),
      m_progress(new QProgressBar), m_verdict(plainLabel("search verdict")) {
    auto* fields = new QFormLayout;
    const auto addRow = [fields](const QString& label, QWidget* field, const QString& tip) {
        fields->addRow(label, described(field, "search " + label.toLower(), {}, tip));
    };
    m_nodes->setRange(3, topology::kMostSearchedNodes);
    m_nodes->setValue(167);
    m_degree->setRange(2, topology::kMostSearchedDegree);
    m_degree->setValue(6);
    // In the order of topology::Among.
    m_among->addItems({"With generator 1", "K-rings", "All circulants"});
    m_effort->addItem("A few seconds", 1);
    m_effort->addItem("A minute or so", 15);
    m_effort->addItem("An hour or so", 900);
    addRow("Nodes", m_nodes, "The size of the circulant");
    addRow("Degree", m_degree, "Links at each node");
    addRow("Among", m_among, "Which sets of generators to try");
    addRow("Time", m_effort, "If every set cannot be tried in that time, random ones are improved");
    described(m_progress, "search progress", "Progress");
    m_progress->hide();
    auto* row = rowLayout({m_button, {m_progress, 1}});
    columnLayout({fields, row, m_verdict}, {.owner = this, .margins = kNoMargins});
}

void CirculantSearchForm::showSearching(bool searching) {
    m_button->setText(searching ? "Stop" : "Search");
    m_progress->setValue(0);
    m_progress->setVisible(searching);
}

void CirculantSearchForm::start() {
    m_nodes->interpretText();
    m_degree->interpretText();
    m_request = {m_nodes->value(), m_degree->value(),
                 static_cast<topology::Among>(m_among->currentIndex())};
    m_best.reset();
    try {
        checkSearch(m_request);
    } catch (const InputError& error) {
        m_verdict->setText("There is none: " + qText(error.what()) + '.');
        return;
    }
    m_verdict->clear();
    showSearching(true);
    m_background.run(
        [this, request = m_request,
         times = m_effort->currentData().toDouble()](const std::stop_token& stop) {
            QElapsedTimer clock;
            const auto sofar = [&](const topology::SearchResult& result) {
                if (clock.isValid() && !clock.hasExpired(100)) return;
                clock.start();
                QMetaObject::invokeMethod(this, [this, stop, result] {
                    if (stop.stop_requested()) return;
                    m_best = result;
                    m_progress->setValue(static_cast<int>(100 * result.share));
                    m_verdict->setText(qText(searchText(m_request, result)));
                });
            };
            return searchCirculants(request, {times, stop}, sofar);
        },
        [this](const topology::SearchResult& result) {
            m_best = result;
            finish();
        });
}

void CirculantSearchForm::finish() {
    m_background.cancel();
    showSearching(false);
    if (!m_best) return;
    m_verdict->setText(qText(searchText(m_request, *m_best)));
    emit found(specText(m_best->best));
}

} // namespace toroscope
