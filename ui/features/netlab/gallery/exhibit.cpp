#include "ui/features/netlab/gallery/exhibit.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "ui/features/netlab/graph/graph_view.h"
#include "ui/model/look_change.h"
#include "ui/model/qt_text.h"
#include "ui/widgets/glyph_button.h"
#include "ui/widgets/layouts.h"

#include <QElapsedTimer>
#include <QLabel>
#include <QProgressBar>
#include <QToolButton>

#include <algorithm>

namespace toroscope {
namespace {

TopologyAccountPtr exhibitAccount(const topology::Interconnect& network,
                                  topology::Figures figures) {
    // Only the picture needs these, and they would be copied for the table.
    if (!isSmallEnoughToDraw(network.intact())) {
        figures.loads = {};
        if (figures.bisection) figures.bisection->witness = {};
    }
    return std::make_shared<topology::Account>(topology::Account{network, std::move(figures)});
}

} // namespace

Exhibit::Exhibit(topology::Spec spec)
    : m_spec(std::move(spec)), m_marks{.table = routingTableOf(m_spec)},
      m_view(new GraphView("exhibit view")), m_caption(new QLabel), m_progress(new QProgressBar),
      m_alone(glyphButton("exhibit alone", "⤢", "Show this picture alone")) {
    setObjectName("exhibit");
    setCurrent(false);
    auto* title = new QLabel("<b>" + htmlText(m_spec.title) + "</b>");
    title->setToolTip(tipText(m_spec.text));
    title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QToolButton* close = glyphButton("exhibit close", "×", "Remove this network");
    m_alone->setCheckable(true);
    m_view->setAccessibleName("Picture of " + qText(m_spec.title));
    m_view->setDrawing({.notice = "Building…"});
    m_caption->setObjectName("exhibit caption");
    m_caption->setTextFormat(Qt::RichText);
    m_caption->setWordWrap(true);
    m_caption->setAlignment(Qt::AlignTop);
    // A caption that grew would move the picture from under the pointer.
    followLook(this, [this] {
        m_caption->setFixedHeight(4 * m_caption->fontMetrics().lineSpacing() + 2);
    });
    m_caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    described(m_progress, "exhibit progress", "Progress");
    m_progress->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    auto* head = rowLayout({{title, 1}, m_alone, close}, {.spacing = 0});
    columnLayout({head, {m_view, 1}, m_caption},
                 {.owner = this, .margins = QMargins(6, 2, 4, 2), .spacing = 2});
    // Over the foot of the picture, for the same reason.
    columnLayout({{m_progress, 0, Qt::AlignBottom}}, {.owner = m_view});
    m_progress->hide();

    connect(close, &QToolButton::clicked, this, &Exhibit::closeWanted);
    connect(m_alone, &QToolButton::clicked, this, &Exhibit::aloneWanted);
    connect(m_view, &GraphView::clicked, this, &Exhibit::click);
    onLookChange(this, [this] { redraw(); });
    measure();
}

std::string Exhibit::failedNames() const {
    std::string names = m_namesToFail;
    for (const int link : m_failed)
        names += (names.empty() ? "" : " ") + m_account->network.linkName(link);
    return names;
}

void Exhibit::failWaitingNames() {
    try {
        setFailed(m_account->network.linksNamed(std::exchange(m_namesToFail, {})));
    } catch (const InputError& error) {
        emit refused(qText(error.what()) + '.');
    }
}

std::string Exhibit::chosenNames() const {
    if (!m_marks.from) return m_namesToChoose;
    const topology::Interconnect& network = m_account->network;
    return network.nodeName(*m_marks.from) +
           (m_marks.to ? ' ' + network.nodeName(*m_marks.to) : "");
}

void Exhibit::chooseWaitingNames() {
    const std::string names = std::exchange(m_namesToChoose, {});
    try {
        for (const std::string_view name : splitAtAny(names, " "))
            (m_marks.from ? m_marks.to : m_marks.from) = m_account->network.nodeNamed(name);
    } catch (const InputError& error) {
        emit refused(qText(error.what()) + '.');
    }
}

void Exhibit::setFailed(std::vector<int> links) {
    m_namesToFail.clear();
    if (links == m_failed) return;
    m_failed = std::move(links);
    setPatient(false);
}

void Exhibit::setPatient(bool patient) {
    m_patient = patient;
    measure();
    emit changed();
}

void Exhibit::setMarks(ExhibitMarks marks) {
    m_marks = std::move(marks);
    redraw();
    emit changed();
}

void Exhibit::setBreakTool(bool on) {
    m_breakTool = on;
    m_view->setBreakTool(on);
}

void Exhibit::setCurrent(bool current) {
    setStyleSheet(QString("#exhibit { background: palette(alternate-base);"
                          "  border: 1px solid palette(%1); border-radius: 4px }")
                      .arg(current ? "highlight" : "midlight"));
}

void Exhibit::setAlone(bool alone) {
    m_alone->setChecked(alone);
}

void Exhibit::showCaption(bool shown) {
    m_caption->setVisible(shown);
}

void Exhibit::mousePressEvent(QMouseEvent* /*event*/) {
    emit touched();
}

void Exhibit::measure() {
    const double times = m_patient && m_account ? std::max(m_account->figures.effortWanted, 1) : 1;
    m_measuring.run(
        [this, times, spec = m_spec, built = m_account,
         failed = m_failed](const std::stop_token& stop) {
            const auto post = [&](const auto& deed) {
                QMetaObject::invokeMethod(this, [stop, deed] {
                    if (!stop.stop_requested()) deed();
                });
            };
            const topology::Interconnect network =
                (built ? built->network : topology::Interconnect(spec)).withFailed(failed);
            QElapsedTimer clock;
            clock.start();
            const auto progress = [&](std::string_view task, double share) {
                if (!clock.hasExpired(250)) return;
                clock.start();
                post([this, share, text = "Working out " + qText(task) + ": %p%"] {
                    m_progress->setFormat(text);
                    m_progress->setValue(static_cast<int>(100 * share));
                    m_progress->show();
                });
            };
            // A small network is done at once, and its half-done figures would only flicker.
            constexpr int kQuickLinks = 2000;
            const auto sofar = [&](const topology::Figures& figures) {
                if (figures.links > kQuickLinks)
                    post([this, account = exhibitAccount(network, figures)] { receive(account); });
            };
            return exhibitAccount(network, figuresOf(network, {times, stop, progress}, sofar));
        },
        [this](TopologyAccountPtr account) { receive(std::move(account)); });
}

void Exhibit::receive(TopologyAccountPtr account) {
    m_account = std::move(account);
    chooseWaitingNames();
    if (m_account->figures.complete) {
        m_progress->hide();
        m_patient = false;
        if (m_failed.empty()) m_whole = m_account;
        if (!m_namesToFail.empty()) failWaitingNames();
    }
    redraw();
    emit changed();
}

void Exhibit::redraw() {
    if (!m_account) return;
    m_drawing.run([account = m_account, marks = m_marks](
                      const std::stop_token&) { return pictureOfExhibit(account, marks); },
                  [this](ExhibitPicture picture) {
                      m_view->setDrawing(std::move(picture.drawing));
                      m_caption->setText(picture.caption);
                      m_caption->setToolTip("<qt>" + picture.caption + "</qt>");
                  });
}

void Exhibit::click(std::optional<GraphPart> part) {
    emit touched();
    if (m_breakTool) {
        if (!part || part->kind != GraphPart::Kind::Link) return;
        std::vector<int> links = m_failed;
        if (std::erase(links, part->index) == 0) links.push_back(part->index);
        setFailed(std::move(links));
        return;
    }
    ExhibitMarks marks = m_marks;
    marks.to.reset();
    if (!part || part->kind != GraphPart::Kind::Node || (!m_marks.to && marks.from == part->index))
        marks.from.reset();
    else if (marks.from && !m_marks.to)
        marks.to = part->index;
    else
        marks.from = part->index;
    setMarks(std::move(marks));
}

} // namespace toroscope
