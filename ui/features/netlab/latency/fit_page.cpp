#include "ui/features/netlab/latency/fit_page.h"

#include "core/base/input_error.h"
#include "core/base/text.h"
#include "ui/features/netlab/latency/fit_result.h"
#include "ui/features/netlab/parts/sheet.h"
#include "ui/model/background.h"
#include "ui/model/look_change.h"
#include "ui/views/plot/plot_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_chooser.h"
#include "ui/widgets/layouts.h"

#include <QComboBox>
#include <QDropEvent>
#include <QFormLayout>
#include <QLineEdit>
#include <QMimeData>
#include <QTextBrowser>

namespace toroscope {
namespace {

constexpr auto kAsTitled = "As the titles say";

QStringList unitChoices(std::span<const latency::Unit> units) {
    QStringList names{kAsTitled};
    for (const latency::Unit& unit : units)
        names << qText(unit.name);
    return names;
}

/// Counted from the item after kAsTitled, for which it is empty.
std::optional<std::size_t> statedIn(const QComboBox* box) {
    if (box->currentIndex() <= 0) return std::nullopt;
    return box->currentIndex() - 1;
}

} // namespace

FitPage::FitPage()
    : m_background(new Background(this)), m_form(makeForm()),
      m_problem(sheet::problemLabel("fit problem")), m_text(sheet::textPane("fit text", "The fit")),
      m_plot(new PlotView("ping-pong-fit")) {
    setAcceptDrops(true);
    m_text->setAcceptDrops(false);
    auto* side = new QWidget;
    followLook(this, [this, side] { side->setFixedWidth(58 * fontMetrics().averageCharWidth()); });
    columnLayout({makeButtons(), m_form, m_problem, {m_text, 1}},
                 {.owner = side, .margins = kNoMargins});
    rowLayout({side, {m_plot, 1}}, {.owner = this});

    onLookChange(this, [this] {
        if (!m_file.empty()) refresh();
    });
    m_form->setEnabled(false);
    m_plot->setPlot({.whenEmpty = "Open or drop a file of measurements, or try the sample"});
    m_text->setHtml(
        html::paragraph("Time messages of several sizes between two nodes, and this fits "
                        "<b>T = α + βK</b>: a start-up time, and a time for each of K bytes.") +
        html::paragraph("The file needs a column of sizes and one of times:") +
        "<pre>size (bytes),round trip (us)\n1,3.61\n1024,4.02\n65536,29.8</pre>");
}

QLayout* FitPage::makeButtons() {
    return rowLayout({pushButton("fit open", "Open measurements…",
                                 "A CSV file, or the table that a benchmark prints",
                                 [this] {
                                     chooseFileToOpen(
                                         this, "Open ping-pong measurements",
                                         "Tables (*.csv *.tsv *.txt *.dat *.out)",
                                         [this](const QString& path) { open(pathOf(path)); });
                                 }),
                      pushButton("fit sample", "Try the sample",
                                 "Made-up measurements: 1.8 µs and 5,000 MB/s, with 3% noise",
                                 [this] { openSample(); })});
}

QWidget* FitPage::makeForm() {
    auto* widget = new QWidget;
    auto* form = new QFormLayout(widget);
    form->setContentsMargins({});
    const auto add = [&](const QString& label, const QString& tip, const QStringList& items) {
        QComboBox* box = sheet::choice("fit " + label.toLower(), tip, items, [this] { refresh(); });
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        form->addRow(label, box);
        return box;
    };
    m_sizeColumn = add("Size column", "The column of message sizes.", {kAsTitled});
    m_sizeUnit = add("Size unit", "What the sizes are in.", unitChoices(latency::sizeUnits()));
    m_timeColumn = add("Time column", "The column of times.", {kAsTitled});
    m_timeUnit = add("Time unit", "What the times are in.", unitChoices(latency::timeUnits()));
    m_trip = add("Each time is",
                 "A round trip is halved. MPI benchmarks usually print one way; ping prints a "
                 "round trip.",
                 {kAsTitled, "One way", "A round trip"});
    m_weighting = add("Least squares of",
                      "In ordinary least squares the largest messages count most, and α can be "
                      "far off. Relative errors give every size the same say.",
                      {"Errors in µs", "Relative errors"});
    m_mostBytes =
        sheet::entry("fit most bytes", "Leaves larger messages out, as where the protocol changes.",
                     12, [this] { refresh(); });
    m_mostBytes->setPlaceholderText("no limit");
    form->addRow("Up to, bytes", m_mostBytes);
    return widget;
}

void FitPage::open(const std::filesystem::path& file) {
    m_file = file;
    for (QComboBox* box : {m_sizeColumn, m_timeColumn}) {
        box->clear();
        box->addItem(kAsTitled);
    }
    for (QComboBox* box : {m_sizeUnit, m_timeUnit, m_trip})
        box->setCurrentIndex(0);
    m_mostBytes->clear();
    m_form->setEnabled(true);
    refresh();
}

void FitPage::openSample() {
    // The reader takes only real files.
    if (!m_sampleFolder) m_sampleFolder.emplace();
    const QString copy = m_sampleFolder->filePath("made-up-sample.csv");
    if (QFile::exists(copy) || QFile::copy(":/resources/ping-pong.csv", copy))
        open(pathOf(copy));
    else
        sheet::showProblem(m_problem, "The sample cannot be copied to a temporary folder.");
}

void FitPage::dragEnterEvent(QDragEnterEvent* event) {
    const auto urls = event->mimeData()->urls();
    // A scenario is left to the window.
    if (urls.size() == 1 && urls.front().isLocalFile() && !urls.front().path().endsWith(".toml"))
        event->acceptProposedAction();
}

void FitPage::dropEvent(QDropEvent* event) {
    open(pathOf(event->mimeData()->urls().value(0).toLocalFile()));
}

void FitPage::refresh() {
    FitQuestion question{.file = m_file,
                         .choices = {statedIn(m_sizeColumn), statedIn(m_timeColumn)},
                         .weighting = static_cast<latency::Weighting>(m_weighting->currentIndex())};
    auto& choices = question.choices;
    if (const auto unit = statedIn(m_sizeUnit)) choices.sizeUnit = &latency::sizeUnits()[*unit];
    if (const auto unit = statedIn(m_timeUnit)) choices.timeUnit = &latency::timeUnits()[*unit];
    if (const auto trip = statedIn(m_trip)) choices.trip = static_cast<latency::Trip>(*trip);
    try {
        if (!m_mostBytes->text().trimmed().isEmpty())
            question.mostBytes = sheet::numberIn(*m_mostBytes, "the limit", 0, 1e15);
    } catch (const InputError& error) {
        m_background->cancel();
        showResult({.problem = error.what()});
        return;
    }
    m_background->run(
        [question](const std::stop_token& stop) { return fitResultOf(question, stop); },
        [this](const FitResult& result) { showResult(result); });
}

void FitPage::showResult(const FitResult& result) {
    for (QComboBox* box : {m_sizeColumn, m_timeColumn})
        if (box->count() == 1)
            for (const std::string& title : result.columns)
                box->addItem(qText(printable(title)));
    sheet::showProblem(m_problem, result.problem);
    showText(m_text, result.markup);
    m_plot->setPlot(result.plot);
}

} // namespace toroscope
