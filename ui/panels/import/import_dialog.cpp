#include "ui/panels/import/import_dialog.h"

#include "core/base/text.h"
#include "core/machine/names.h"
#include "core/report/report.h"
#include "core/workload/log_preview.h"
#include "ui/model/background.h"
#include "ui/model/look_change.h"
#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/panels/import/column_form.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QGroupBox>
#include <QHeaderView>
#include <QTableWidget>

#include <algorithm>
#include <variant>

namespace toroscope {
namespace {

constexpr int kMostPreviewColumns = 200;

/// Core's advice names parts of the `columns` setting, which are controls here.
QString inDialogWords(QString cause) {
    if (!cause.endsWith(qText(kWhereToMapColumns))) return cause;
    const qsizetype advice = cause.lastIndexOf("choose ");
    const auto offers = [&](const char* key) { return cause.indexOf(key, advice) >= 0; };
    return cause.left(advice).remove("not a job log that can be read as it is: ") +
           (offers("-unit=") && offers("dates=") ? "choose a unit, or serial numbers under Dates"
            : offers("-unit=")                   ? "choose the unit beside its column"
            : offers("dates=")                   ? "choose which under Dates"
            : offers("decimal=")                 ? "choose the mark under Decimals"
            : offers("whole nodes") ? "choose processors for Size, or choose its nodes again to "
                                      "give each job whole nodes"
            : offers("size=none")   ? "choose none for Size"
                                    : "choose from the lists on the left");
}

/// The result of `work`, or why it was refused, in the words of the dialog.
template <typename Work>
auto resultOrRefusal(const Work& work) -> std::variant<decltype(work()), QString> {
    try {
        return work();
    } catch (const InputError& error) {
        const QString cause = inDialogWords(qText(error.cause()));
        const int line = error.origin().line;
        return (line > 0 ? QString("Line %1: ").arg(line) : QString("Cannot import: ")) + cause +
               '.';
    }
}

QTableWidget* importPreviewTable(const QString& name, const QString& spoken) {
    auto* table = described(new QTableWidget, name, spoken);
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setSelectionMode(QAbstractItemView::NoSelection);
    table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    table->setWordWrap(false);
    table->horizontalHeader()->setMaximumSectionSize(220);
    table->verticalHeader()->setDefaultSectionSize(table->fontMetrics().height() + 6);
    return table;
}

QTableWidgetItem* importPreviewCell(std::string_view text) {
    auto* item = new QTableWidgetItem(qText(text));
    if (!text.empty()) item->setToolTip(tipText(text));
    return item;
}

std::string loggedMomentText(const LogCensus& census, Time time) {
    if (time == kNever) return {};
    return census.calendarOrigin ? dateText(*census.calendarOrigin, time)
                                 : exactSeconds(time) + " s";
}

QString censusSentences(const LogCensus& census) {
    std::string text = "No job can run.";
    if (census.usable > 0)
        text = countOfJobs(census.usable) + " to import, submitted from " +
               loggedMomentText(census, census.firstJobs.front().submit) + " to " +
               loggedMomentText(census, census.lastSubmit) + '.';
    QStringList reasons;
    for (const auto& [reason, count] : census.skipped)
        reasons << qText(withCommas(count) + " (" + reason + ')');
    QStringList lines{qText(text), reasons.empty() ? "Nothing is skipped."
                                                   : "Skipped: " + reasons.join(", ") + '.'};
    for (const std::string& warning : census.warnings)
        lines << qText(warning);
    return lines.join('\n');
}

class ImportDialog : public QDialog {
public:
    ImportDialog(QWidget* parent, std::filesystem::path path)
        : QDialog(parent), m_path(std::move(path)), m_background(new Background(this)),
          m_form(new ColumnForm([this] { read(); })), m_format(plainLabel("import format")),
          m_rowsBox(new QGroupBox("The first rows of the file")),
          m_rows(importPreviewTable("import rows", m_rowsBox->title())),
          m_jobs(importPreviewTable("import jobs read", "The first jobs")),
          m_counts(plainLabel("import counts")), m_flag(plainLabel("import flag")) {
        setObjectName("import dialog");
        setWindowTitle("Import jobs");
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        buttons->button(QDialogButtonBox::Cancel)->setObjectName("import cancel");
        buttons->button(QDialogButtonBox::Cancel)->setAutoDefault(false);
        m_import = buttons->addButton("Import", QDialogButtonBox::AcceptRole);
        m_import->setObjectName("import accept");
        m_import->setToolTip("Runs these jobs. The choice of columns is saved with the scenario");
        m_import->setDefault(true);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(this, &QDialog::finished, m_background, &Background::cancel);
        arrange(buttons);
        resize(1060, 600);
        read();
    }

    std::string columns() const { return m_form->map().text(); }

private:
    void arrange(QDialogButtonBox* buttons) {
        auto* jobsBox = new QGroupBox("The first jobs, as they will be read");
        columnLayout({m_rows}, {.owner = m_rowsBox});
        columnLayout({m_jobs}, {.owner = jobsBox});
        m_jobs->verticalHeader()->hide();
        m_rows->verticalHeader()->setToolTip("The line of the file");
        auto* middle =
            rowLayout({m_form, {columnLayout({m_rowsBox, jobsBox}), 1}}, {.spacing = 12});
        m_flag->setForegroundRole(kMutedRole);
        m_counts->setMinimumHeight(2 * fontMetrics().lineSpacing());
        m_counts->setAlignment(Qt::AlignTop);
        columnLayout({m_format, {middle, 1}, m_counts, rowLayout({{m_flag, 1}, buttons})},
                     {.owner = this});
        m_form->hide();
        m_rowsBox->hide();
        m_format->setText(pathText(m_path.filename()));
    }

    void say(const QString& text, bool isFault) {
        m_counts->setText(text);
        m_counts->setForegroundRole(isFault ? kFailureRole : QPalette::WindowText);
    }

    void showColumns(const std::string& setting) {
        // The spaces let it wrap.
        const QString pairs = qText(setting).replace(',', ", ");
        m_flag->setText(pairs.isEmpty() ? "" : "On the command line: --columns \"" + pairs + '"');
    }

    void read() {
        m_import->setEnabled(false);
        m_jobs->setRowCount(0);
        showColumns(columns());
        say("Reading…", false);
        m_background->run(
            [path = m_path, map = m_form->map()](const std::stop_token&) {
                return resultOrRefusal([&] { return previewLog(path, map); });
            },
            [this](const std::variant<LogPreview, QString>& preview) {
                if (preview.index() == 0) showPreview(std::get<LogPreview>(preview));
                // Whatever stopped the preview stops the count too, which then says so.
                count();
            });
    }

    void count() {
        m_background->run(
            [path = m_path, map = m_form->map()](const std::stop_token& stop) {
                return resultOrRefusal([&] { return countLog(path, map, stop); });
            },
            [this](const std::variant<LogCensus, QString>& census) {
                if (const auto* refusal = std::get_if<QString>(&census)) {
                    say(*refusal, true);
                } else {
                    showCensus(std::get<LogCensus>(census));
                }
            });
    }

    void showPreview(const LogPreview& preview) {
        const LogLayout& layout = preview.layout;
        const bool isTable = layout.width > 0 && !preview.choosesOnlySize;
        m_format->setText(pathText(m_path.filename()) + " is " +
                          qText(logFormatName(layout.format)) +
                          (!isTable                ? "."
                           : layout.titles.empty() ? " with no titles. Say which column is what."
                                                   : ". Check which column is what."));
        if (preview.choosesOnlySize) m_form->offerOnlySize();
        m_form->setVisible(layout.width > 0);
        m_rowsBox->setVisible(isTable);
        m_form->showLayout(layout);
        m_rows->setRowCount(static_cast<int>(preview.rows.size()));
        m_rows->setColumnCount(std::min(static_cast<int>(layout.width), kMostPreviewColumns));
        for (int column = 0; column < m_rows->columnCount(); ++column)
            showColumn(preview, column);
        for (int row = 0; row < m_rows->rowCount(); ++row)
            m_rows->setVerticalHeaderItem(
                row, new QTableWidgetItem(QString::number(preview.rows[row].line)));
        m_rows->resizeColumnsToContents();
    }

    void showColumn(const LogPreview& preview, std::size_t column) {
        const LogLayout& layout = preview.layout;
        QStringList uses;
        for (const auto& [field, used] : layout.columns)
            if (used == column) uses << fieldLabel(field);
        for (const auto& [field, used] : layout.timesOfDay)
            if (used == column) uses << fieldLabel(field);
        QString title = QString::number(column + 1);
        if (!layout.titles.empty()) title += ": " + qText(oneLine(layout.titles[column]));
        auto* header =
            new QTableWidgetItem(title + '\n' + (uses.empty() ? "" : "→ " + uses.join(", ")));
        m_rows->setHorizontalHeaderItem(static_cast<int>(column), header);
        for (int row = 0; row < m_rows->rowCount(); ++row) {
            const std::vector<std::string>& cells = preview.rows[row].cells;
            QTableWidgetItem* item = importPreviewCell(column < cells.size() ? cells[column] : "");
            item->setForeground(uses.empty() ? colours().mutedInk : colours().ink);
            item->setBackground(uses.empty() ? colours().floor : colours().paper);
            m_rows->setItem(row, static_cast<int>(column), item);
        }
    }

    void showCensus(const LogCensus& census) {
        const QStringList titles{"Id",       "Name",     "Size",       "Shape",    "Submit time",
                                 "Run time", "Estimate", "Start time", "Node list"};
        m_jobs->setColumnCount(static_cast<int>(titles.size()));
        m_jobs->setHorizontalHeaderLabels(titles);
        m_jobs->setRowCount(static_cast<int>(census.firstJobs.size()));
        std::vector<bool> used(titles.size());
        for (int row = 0; row < m_jobs->rowCount(); ++row) {
            const LogRecord& job = census.firstJobs[row];
            const LogDetail& detail = census.firstDetails[row];
            const std::array cells{job.name,
                                   detail.title,
                                   QString::number(job.processors, 'g', 10).toStdString(),
                                   dimsText(detail.shape, "×"),
                                   loggedMomentText(census, job.submit),
                                   spanText(job.run),
                                   spanText(job.estimate),
                                   loggedMomentText(census, job.start),
                                   detail.nodes};
            for (int column = 0; column < m_jobs->columnCount(); ++column) {
                m_jobs->setItem(row, column, importPreviewCell(cells[column]));
                if (!cells[column].empty()) used[column] = true;
            }
        }
        for (int column = 0; column < m_jobs->columnCount(); ++column)
            m_jobs->setColumnHidden(column, !used[column]);
        m_jobs->resizeColumnsToContents();
        showColumns(census.columns);
        say(censusSentences(census), census.usable == 0);
        m_import->setEnabled(census.usable > 0);
    }

    std::filesystem::path m_path;
    Background* m_background;
    ColumnForm* m_form;
    QLabel* m_format;
    QGroupBox* m_rowsBox;
    QTableWidget* m_rows;
    QTableWidget* m_jobs;
    QLabel* m_counts;
    QLabel* m_flag;
    QPushButton* m_import = nullptr;
};

} // namespace

void showImportDialog(QWidget* parent, const std::filesystem::path& path, ImportAccepted accepted) {
    auto* dialog = new ImportDialog(parent, path);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QDialog::accepted, parent,
                     [dialog, accepted = std::move(accepted)] { accepted(dialog->columns()); });
    dialog->open();
}

} // namespace toroscope
