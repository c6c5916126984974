#include "core/workload/log_preview.h"

#include "core/base/text.h"
#include "core/workload/keyed_job.h"
#include "core/workload/sacct.h"

#include <algorithm>

namespace toroscope {
namespace {

LogPreview previewOfKeys(LogFormat format, const ColumnMap& map) {
    LogLayout layout{.format = format, .titles = KeyedSize::keysOf(format)};
    if (layout.titles.empty()) return {std::move(layout)};
    layout.width = layout.titles.size();
    layout.columns[LogField::Size] = *findColumn(layout.titles, {KeyedSize(map, format).key()});
    return {.layout = std::move(layout), .choosesOnlySize = true};
}

} // namespace

LogPreview previewLog(const std::filesystem::path& path, const ColumnMap& map) {
    LineReader text(path);
    if (const LogFormat format = roughFormatOf(text, map); format != LogFormat::Table)
        return previewOfKeys(format, map);
    TableReader table(std::move(text));
    LogPreview preview{findLayout(table, map)};
    SacctRowMender mender(preview.layout);
    table.allowSurplusCells();
    while (preview.rows.size() < kPreviewRows && table.next()) {
        if (table.lineNumber() < preview.layout.firstLine) continue;
        try {
            if (preview.layout.format == LogFormat::Sacct && !preview.layout.fault &&
                !mender.mend(table))
                continue;
        } catch (const InputError&) { // NOLINT(bugprone-empty-catch): the census reports it
        }
        TableRow& row = preview.rows.emplace_back(TableRow{table.lineNumber()});
        for (std::size_t column = 0; column < table.cellCount(); ++column)
            row.cells.push_back(oneLine(table.cell(column)));
    }
    return preview;
}

LogCensus countLog(const std::filesystem::path& path, const ColumnMap& map,
                   const std::stop_token& stop) {
    const JobLog log = readLog(path, map, stop);
    LogCensus census{
        .calendarOrigin = log.calendarOrigin, .warnings = log.warnings, .columns = log.columns};
    for (const LogRecord& record : log.records) {
        const LogDetail* detail = log.detailOf(record);
        if (detail != nullptr && detail->steps > 0)
            census.skipped[std::string(kJobStepReason)] += detail->steps;
        if (const auto reason = record.skipReason(); !reason.empty()) {
            ++census.skipped[std::string(reason)];
            continue;
        }
        ++census.usable;
        census.lastSubmit = record.submit;
        census.largest = std::max(census.largest, record.processors);
        if (census.firstJobs.size() == kPreviewRows) continue;
        census.firstJobs.push_back(record);
        census.firstDetails.push_back(detail != nullptr ? *detail : LogDetail());
    }
    return census;
}

bool wantsImporting(const std::filesystem::path& path) {
    const std::string extension = lowerCase(path.extension().string());
    if (extension == ".swf" || extension == ".toml") return false;
    if (std::error_code missing; !std::filesystem::is_regular_file(path, missing)) return false;
    try {
        return roughFormatOf(LineReader(path), {}) != LogFormat::Swf;
    } catch (const InputError&) {
        return false; // whoever opens it will say what is wrong
    }
}

} // namespace toroscope
