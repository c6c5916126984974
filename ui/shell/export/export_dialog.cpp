#include "ui/shell/export/export_dialog.h"

#include "core/base/text.h"
#include "core/engine/clock_text.h"
#include "ui/model/look_change.h"
#include "ui/model/number_box.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/panels/walk_panel.h"
#include "ui/shell/export/exporter.h"
#include "ui/shell/export/film_writer.h"
#include "ui/shell/export/run_charts.h"
#include "ui/shell/export/view_renderer.h"
#include "ui/views/look/look_menu.h"
#include "ui/views/look/theme.h"
#include "ui/views/plot/chart_dialog.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_chooser.h"
#include "ui/widgets/layouts.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QLineEdit>
#include <QProgressBar>
#include <QStandardItemModel>

namespace toroscope {
namespace {

struct ExportKind {
    const char* title;
    ExportFormat format;
    bool isFilm;
};

constexpr std::array<ExportKind, 6> kExportKinds{{
    {"Picture (PNG)", ExportFormat::Png, false},
    {"Vector drawing (SVG)", ExportFormat::Svg, false},
    {"Video (MP4)", ExportFormat::Mp4, true},
    {"Video (WebM)", ExportFormat::Webm, true},
    {"Animation (GIF)", ExportFormat::Gif, true},
    {"Numbered pictures (PNG)", ExportFormat::Png, true},
}};

constexpr auto kAllocationTitle = "This allocation, step by step";

QSpinBox* exportSpinBox(int least, int most, int value, const QString& suffix) {
    auto* box = new WholeBox;
    box->setRange(least, most);
    box->setValue(value);
    box->setSuffix(suffix);
    return box;
}

/// An item that is ruled out says why, and gives way to the first.
void offerExportItem(QComboBox& box, int index, const QString& title,
                     const std::optional<QString>& whyNot) {
    QStandardItem* item = static_cast<QStandardItemModel*>(box.model())->item(index);
    item->setEnabled(!whyNot);
    item->setText(whyNot ? title + ": " + *whyNot : title);
    if (whyNot && box.currentIndex() == index) box.setCurrentIndex(0);
}

} // namespace

ExportDialog::ExportDialog(const ExportSource& source)
    : QDialog(&source.window), m_source(source), m_exporter(new Exporter(source, this)),
      m_view(new QComboBox), m_kind(new QComboBox), m_subject(new QComboBox),
      m_width(exportSpinBox(ExportRequest::kLeastSide, ExportRequest::kMostSide, 1920, " pixels")),
      m_height(exportSpinBox(ExportRequest::kLeastSide, ExportRequest::kMostSide, 1080, " pixels")),
      m_from(new QLineEdit), m_to(new QLineEdit), m_seconds(exportSpinBox(1, 160, 10, " s")),
      m_rate(exportSpinBox(2, FilmStretch::kMostFramesASecond, 10, " frames a second")),
      m_message(plainLabel("export message")), m_progress(new QProgressBar) {
    setWindowTitle("Export for slides");
    described(m_progress, "export progress", "Progress");
    m_progress->setFormat("Frame %v of %m");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Cancel)->setObjectName("cancel export");
    m_go = buttons->addButton("Export…", QDialogButtonBox::AcceptRole);
    m_go->setObjectName("start export");
    m_forPaper = described(buttons->addButton("For a paper…", QDialogButtonBox::ActionRole),
                           "export for paper", {},
                           "With a chart as the view: choose its size in print and its units");
    m_forPaper->setAutoDefault(false);
    connect(m_forPaper, &QPushButton::clicked, this, &ExportDialog::askForPaper);
    columnLayout({makeForm(), m_message, m_progress, buttons}, {.owner = this})
        ->setSizeConstraint(QLayout::SetFixedSize);

    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::chooseFile);
    connect(buttons, &QDialogButtonBox::rejected, this, &ExportDialog::reject);
    for (QComboBox* box : {m_view, m_kind, m_subject})
        connect(box, &QComboBox::activated, this, &ExportDialog::suitChoices);
    connect(m_width, &QSpinBox::valueChanged, this, &ExportDialog::suitChoices);
    connect(m_exporter, &Exporter::progressed, this, [this](int done, int frames) {
        m_progress->setMaximum(frames);
        m_progress->setValue(done);
    });
    connect(m_exporter, &Exporter::finished, this, &ExportDialog::finish);
    connect(m_exporter, &Exporter::failed, this, [this](const QString& cause) {
        setBusy(false);
        m_message->setText(cause);
        m_message->show();
    });
}

QWidget* ExportDialog::makeForm() {
    for (const ExportViewEntry& entry : kExportViews)
        m_view->addItem(entry.title);
    for (const ExportKind& kind : kExportKinds)
        m_kind->addItem(kind.title);
    m_subject->addItems({"A stretch of the run", kAllocationTitle});
    for (QComboBox* box : {m_view, m_kind, m_subject}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(32);
    }
    m_from->setPlaceholderText("the start of the run");
    m_to->setPlaceholderText("the end of the run");
    auto* page = new QWidget;
    m_form = new QFormLayout(page);
    m_form->setContentsMargins({});
    const auto add = [this](const QString& label, QWidget* field, const QString& tip) {
        m_form->addRow(label, described(field, "export " + label.toLower(), {}, tip));
        m_form->labelForField(field)->setToolTip(tip);
    };
    const QString timeForms = ", as \"day 2 04:10\" or in seconds";
    add("View", m_view, "What to draw, with the camera and selection that it has now");
    add("As", m_kind, "A picture shows this moment; the others are films");
    add("Look", makeLookChoice(), "For this export alone. The window shows it meanwhile");
    add("Width", m_width, "The view is drawn again at this size, not stretched to it");
    add("Height", m_height, "The window keeps its shape; any other view takes this one");
    add("Of", m_subject, "Time passing, or the allocation that is open under Decision");
    add("From", m_from, "The time of the first frame" + timeForms);
    add("To", m_to, "The time of the last frame" + timeForms);
    add("Lasting", m_seconds, "How long the film takes to play");
    add("At", m_rate, "More frames are smoother, and take longer to make");
    return page;
}

QWidget* ExportDialog::makeLookChoice() {
    auto* box = new QComboBox;
    for (const LookEntry& entry : kLooks)
        box->addItem(entry.title);
    followLook(box, [box] { box->setCurrentIndex(static_cast<int>(presentLook())); });
    connect(box, &QComboBox::activated, this, [this](int index) {
        if (!m_usualLook) m_usualLook = presentLook();
        setLook(kLooks.at(index).look);
    });
    connect(this, &QDialog::finished, this, [this] {
        if (const auto usual = std::exchange(m_usualLook, {})) setLook(*usual);
    });
    return box;
}

void ExportDialog::ask(bool showsMachine) {
    Workspace& workspace = m_source.workspace;
    if (workspace.run.frame().activity == Activity::Playing) workspace.run.send(command::Pause{});
    if (!showsMachine) m_view->setCurrentIndex(static_cast<int>(ExportView::Window));
    setBusy(false);
    suitChoices();
    open();
}

void ExportDialog::suitChoices() {
    for (const ExportViewEntry& entry : kExportViews)
        offerExportItem(*m_view, static_cast<int>(entry.view), entry.title,
                        ViewRenderer::whyMissing(m_source, entry.view));
    const ExportViewEntry& view = kExportViews[m_view->currentIndex()];
    m_forPaper->setEnabled(view.isChart && m_source.workspace.run.shown());
    for (int index = 0; index < std::ssize(kExportKinds); ++index) {
        const ExportKind& kind = kExportKinds[index];
        std::optional<QString> whyNot;
        if (kind.format == ExportFormat::Svg && !view.isChart) whyNot = "only for charts";
        if (kind.format > ExportFormat::Svg && !hasFfmpeg()) whyNot = "needs ffmpeg";
        offerExportItem(*m_kind, index, kind.title, whyNot);
    }
    std::optional<QString> noAllocation;
    if (view.view != ExportView::Machine && view.view != ExportView::Window)
        noAllocation = "not in this view";
    if (!m_source.walk.step()) noAllocation = "open one under Decision";
    offerExportItem(*m_subject, 1, kAllocationTitle, noAllocation);
    for (QComboBox* box : {m_view, m_kind, m_subject})
        box->view()->setMinimumWidth(box->view()->sizeHintForColumn(0) + 24);
    const bool isFilm = kExportKinds[m_kind->currentIndex()].isFilm;
    const SnapshotPtr& shown = m_source.workspace.run.shown();
    m_form->setRowVisible(m_subject, isFilm && shown && shown->setup->allocator->stepwise());
    for (QWidget* field : {m_from, m_to})
        m_form->setRowVisible(field, isFilm && !filmsAllocation());
    for (QWidget* field : {m_seconds, m_rate})
        m_form->setRowVisible(field, isFilm);
    m_height->setEnabled(view.view != ExportView::Window);
    if (view.view == ExportView::Window)
        m_height->setValue(
            qRound(1.0 * m_width->value() * m_source.window.height() / m_source.window.width()));
}

bool ExportDialog::filmsAllocation() const {
    return m_subject->currentIndex() == 1;
}

void ExportDialog::setBusy(bool busy) {
    m_form->parentWidget()->setEnabled(!busy);
    m_go->setEnabled(!busy);
    m_forPaper->setVisible(!busy);
    m_message->hide();
    m_progress->setRange(0, 0);
    m_progress->setVisible(busy);
}

QString ExportDialog::suggestedPath() const {
    const Session& session = m_source.workspace.session;
    const QDir folder(m_folder.isEmpty() ? pathText(session.source().parent_path()) : m_folder);
    return folder.filePath(QFileInfo(session.name()).baseName() + '-' +
                           qText(kExportViews[m_view->currentIndex()].name));
}

void ExportDialog::askForPaper() {
    auto* dialog =
        new ChartDialog(savableRunChart(m_source, kExportViews[m_view->currentIndex()].view),
                        suggestedPath(), this);
    connect(dialog, &ChartDialog::saved, this, &ExportDialog::finish);
    dialog->open();
}

void ExportDialog::finish(const QString& path) {
    accept();
    emit m_source.workspace.notice("Exported " + path);
}

ExportRequest ExportDialog::request() const {
    const ExportKind& kind = kExportKinds[m_kind->currentIndex()];
    const ExportViewEntry& view = kExportViews[m_view->currentIndex()];
    const QString extension = qText(kExportFormatNames[static_cast<int>(kind.format)]);
    ExportRequest request{pathOf(suggestedPath() + '.' + extension), view.view, m_width->value(),
                          m_height->value()};
    const auto timeIn = [this](const QLineEdit& entry) -> std::optional<Time> {
        const std::string text = entry.text().trimmed().toStdString();
        if (text.empty() || filmsAllocation()) return std::nullopt;
        if (const auto time = parseClock(*m_source.workspace.run.shown()->setup, text)) return time;
        throw InputError(inQuotes(text) + R"( is not a time such as "day 2 04:10" or 3600)");
    };
    if (kind.isFilm)
        request.stretch = {timeIn(*m_from), timeIn(*m_to), m_seconds->value() * m_rate->value(),
                           m_rate->value(), filmsAllocation()};
    request.check();
    return request;
}

void ExportDialog::chooseFile() {
    try {
        const ExportRequest wanted = request();
        const QString extension = pathText(wanted.path.extension());
        chooseFileToSave(this, "Export", pathText(wanted.path),
                         extension.mid(1).toUpper() + " (*" + extension + ')',
                         [this, wanted](const QString& path) {
                             ExportRequest named = wanted;
                             named.path = pathOf(path);
                             m_folder = QFileInfo(path).path();
                             setBusy(true);
                             m_exporter->start(named);
                         });
    } catch (const InputError& error) {
        m_message->setText(qText(error.what()));
        m_message->show();
    }
}

void ExportDialog::reject() {
    if (m_exporter->isRunning()) emit m_source.workspace.notice("The export was cancelled.");
    m_exporter->cancel();
    QDialog::reject();
}

} // namespace toroscope
