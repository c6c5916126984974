#include "ui/panels/what_if/effect_tabs.h"

#include "core/base/span_unit.h"
#include "core/engine/clock_text.h"
#include "core/report/effects_text.h"
#include "ui/model/qt_text.h"
#include "ui/panels/what_if/effect_plot.h"
#include "ui/panels/what_if/repeats_bar.h"
#include "ui/views/plot/plot_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/html.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/table_browser.h"

#include <QComboBox>
#include <QScrollArea>
#include <QTextBrowser>

namespace toroscope {
namespace {

QString effectsTable(const Effects& effects) {
    std::vector<html::Row> rows;
    for (const EffectRow& row : effectRows(effects))
        rows.push_back(
            {{htmlText(row.label), htmlText(row.figure), htmlText(row.verdict)}, qText(row.help)});
    return html::table(rows);
}

QString repeatsTable(const EffectTabs::Content& content) {
    const Effects& effects = *content.effects;
    std::vector<Time> waits;
    for (const Effects::Repeat& repeat : effects.repeats())
        waits.push_back(fromSeconds(repeat.difference.meanWait));
    const SpanUnit unit(waits);
    std::vector<html::Row> rows{
        {{html::muted("Repeat"), html::muted("Work"), html::muted("Mean wait")}}};
    for (int index = 0; const Effects::Repeat& repeat : effects.repeats()) {
        QString name = QString::number(repeat.number);
        if (effects.hasSeveralMoments())
            name += ", " +
                    htmlText(clockText(*content.setup, repeat.from + effects.yardstick().notice));
        rows.push_back(
            {{content.repeatsOpen ? html::link(QString("repeat:%1").arg(index), "Open " + name)
                                  : name,
              htmlText(effectFigure(
                  kWorkEffect, {.mean = repeat.difference.work, .unitNoun = effects.unitNoun()})),
              (waits[index] > Time::zero() ? "+" : "") + htmlText(unit.text(waits[index]))}});
        ++index;
    }
    return html::table(rows, "One pair of runs: the figure with the change, less that without.");
}

} // namespace

EffectTabs::EffectTabs(const QString& name, RepeatsBar* bar, QWidget* parent)
    : QTabWidget(parent), m_bar(bar), m_words(plainLabel(name + " effect")),
      m_chart(new PlotView(name + "-effect")),
      m_list(described(tableBrowser(), name + " repeats", "Repeats")) {
    setObjectName(name + " tabs");
    setDocumentMode(true);
    m_words->setTextFormat(Qt::RichText);
    m_chart->setAccessibleName("The effect on work over time");
    m_chart->setMinimumHeight(120);
    m_chart->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);

    auto* content = new QWidget;
    columnLayout({m_words, {m_chart, 1}, SpareRoom{}},
                 {.owner = content, .margins = QMargins(0, 3, 0, 0), .spacing = 3});
    auto* page = new QScrollArea;
    page->setFrameShape(QFrame::NoFrame);
    page->setAccessibleName("The effect");
    // Qt does not wrap the words again when a bar appears beside them.
    page->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    page->setWidgetResizable(true);
    page->setWidget(content);
    m_effectPage = page;
    addTab(page, "Effect");
    addTab(m_list, "Repeats");

    m_list->setOpenLinks(false);
    connect(m_list, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        if (link.scheme() == "more") {
            m_bar->repeatMore();
        } else {
            const Effects::Repeat chosen = m_repeats.at(link.path().toInt());
            emit repeatChosen(chosen);
        }
    });
}

void EffectTabs::present(const Content& content) {
    const Effects* effects = content.effects;
    m_words->setText(content.words);
    m_repeats = effects != nullptr ? effects->repeats() : std::vector<Effects::Repeat>();
    m_chart->setVisible(!m_repeats.empty());
    setTabVisible(indexOf(m_list), !m_repeats.empty() && !effects->isExact());
    if (m_repeats.empty()) return;
    m_chart->setPlot(effectPlot(*effects));
    const QString more = m_bar->canRepeatMore()
                             ? ' ' + html::link("more:", "Repeat more") + " to narrow it."
                             : QString();
    showText(m_list, effectsTable(*effects) +
                         html::paragraph(htmlText(methodText(*effects)) + more) +
                         repeatsTable(content));
}

QString withBoldLead(std::string_view text) {
    const std::size_t end = std::min(text.find(". "), text.size() - 1) + 1;
    return "<b>" + htmlText(text.substr(0, end)) + "</b>" + htmlText(text.substr(end));
}

QComboBox* horizonChooser(const QString& name) {
    using namespace std::chrono_literals;
    auto* chooser = described(new QComboBox, name, "How much to compare",
                              "Count only this long after the change. The near future is far "
                              "easier to foresee than the whole run");
    chooser->addItem("Whole run");
    for (const Time span : {1h, 6h, 24h, 7 * 24h, 28 * 24h})
        chooseHorizon(*chooser, span);
    chooser->setCurrentIndex(0);
    return chooser;
}

void chooseHorizon(QComboBox& chooser, std::optional<Time> horizon) {
    const QVariant data = static_cast<qlonglong>(horizon.value_or(Time::zero()).count());
    if (horizon && chooser.findData(data) < 0)
        chooser.addItem("First " + qText(spanText(*horizon)), data);
    chooser.setCurrentIndex(horizon ? chooser.findData(data) : 0);
}

std::optional<Time> horizonOf(const QComboBox& chooser) {
    if (chooser.currentIndex() == 0) return std::nullopt;
    return Time(chooser.currentData().toLongLong());
}

} // namespace toroscope
