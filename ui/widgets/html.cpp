#include "ui/widgets/html.h"

#include "ui/model/palette.h"
#include "ui/model/qt_text.h"

namespace toroscope::html {

QString heading(const QString& text) {
    return "<p style='margin-top:8px; margin-bottom:2px'><b>" + text + "</b></p>";
}

QString paragraph(const QString& text) {
    return "<p style='margin-top:2px; margin-bottom:4px'>" + text + "</p>";
}

QString muted(const QString& text) {
    return "<span style='color:" + colours().mutedInk.name() + "'>" + text + "</span>";
}

QString link(const QString& target, const QString& text) {
    return "<a href='" + target + "'>" + text + "</a>";
}

QString jobLabel(const Workload& workload, const JobColours& palette, JobId job) {
    return "<span style='color:" + distinctColour(palette.of(job)).name() +
           "'>■</span>&nbsp;job&nbsp;" + htmlText(workload[job].name);
}

QString jobLink(const Snapshot& run, JobId job) {
    return link(QString("job:%1").arg(indexOf(job)),
                jobLabel(run.workload(), run.history.colours(), job));
}

QString partLink(PartId part, const QString& text) {
    return link(QString("part:%1").arg(part), text);
}

QString explained(const QString& text, const QString& meaning) {
    if (meaning.isEmpty() || text.isEmpty()) return text;
    return "<span title=\"" + tipText(meaning.toStdString()).toHtmlEscaped() + "\">" + text +
           "</span>";
}

QString table(const std::vector<Row>& rows, const QString& help) {
    QString text = "<table width='100%' cellspacing='0' cellpadding='1'>";
    for (const auto& [row, own] : rows) {
        text += "<tr>";
        for (qsizetype column = 0; column < row.size(); ++column) {
            const QString cell = explained(row[column], own.isEmpty() ? help : own);
            text += (column == 0 ? "<td>" + muted(cell) : "<td align='right'>" + cell) + "</td>";
        }
        text += "</tr>";
    }
    return text + "</table>";
}

} // namespace toroscope::html
