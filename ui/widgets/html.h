#pragma once

#include "core/engine/snapshot.h"

#include <QStringList>

// Pieces of the rich text that panels show. Arguments of type QString are markup already.

namespace toroscope::html {

QString heading(const QString& text);
QString paragraph(const QString& text);
QString muted(const QString& text);
QString link(const QString& target, const QString& text);
/// A coloured square and the job's id.
QString jobLabel(const Workload& workload, const JobColours& palette, JobId job);
QString jobLink(const Snapshot& run, JobId job);
QString partLink(PartId part, const QString& text);
/// `text`, with the plain text `meaning` as its tooltip.
QString explained(const QString& text, const QString& meaning);

struct Row {
    QStringList cells;
    QString help = {}; ///< its tooltip, as plain text
};
/// All columns but the first are set right. `help` is for the rows that have none of their own.
QString table(const std::vector<Row>& rows, const QString& help = {});

} // namespace toroscope::html
