#include "core/workload/log_readers.h"

#include "core/base/node_list.h"
#include "core/base/phrases.h"
#include "core/base/table/csv_writer.h"
#include "core/base/text.h"
#include "core/workload/column_guess.h"
#include "core/workload/sacct.h"
#include "core/workload/slot_columns.h"
#include "core/workload/time_cells.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

namespace toroscope {
namespace {

/// What the sizes count, in lower case, if it is processors or GPUs; else empty.
std::string partsTitleOf(const LogLayout& layout) {
    if (!layout.resource.empty()) return layout.resource == "node" ? "" : layout.resource;
    const auto size = layout.column(LogField::Size);
    const bool areParts = size && !layout.titles.empty() && layout.format != LogFormat::BatsimCsv &&
                          countsPartsOfNodes(layout.titles[*size]);
    return areParts ? titleKey(layout.titles[*size]) : "";
}

class JobRowReader {
public:
    JobRowReader(TableReader& table, const LogLayout& layout, const ColumnMap& map,
                 const std::stop_token& stop)
        : m_table(table), m_layout(layout), m_map(map), m_stop(stop),
          m_times(table, layout, map, stop), m_mender(layout), m_slotColumns(layout),
          m_segment(findColumn(layout.titles, {"SegmentSize"})), m_partsTitle(partsTitleOf(layout)),
          m_isSacct(layout.format == LogFormat::Sacct) {
        if (map.decimalMark) table.setDecimalMark(*map.decimalMark);
        table.setDecimalAdvice(
            fmt::format("; choose decimal=point or decimal=comma{}", kWhereToMapColumns));
        if (m_isSacct) table.allowSurplusCells();
        if (layout.column(LogField::Run) == findColumn(layout.titles, {"execution_time"}))
            m_totalRun = findColumn(layout.titles, {"total_execution_time"});
    }

    JobLog read() && {
        while (m_table.next())
            if (m_table.lineNumber() >= m_layout.firstLine && !repeatsTitles()) readRow();
        const Origin file{m_table.origin().source};
        JobLog& log = m_jobs.log();
        if (m_totalsLine > 0) {
            log.records.pop_back();
            log.warnings.push_back(messageAt({file.source, m_totalsLine},
                                             "the last row is left out, as a row of totals"));
        }
        if (log.records.empty())
            throw InputError(file, m_jobs.hasSteps()
                                       ? "has only job steps, such as 17.0, and no jobs"
                                       : "has titles but no jobs");
        if (m_isSacct && !m_layout.column(LogField::Id))
            log.warnings.push_back(messageAt(
                file, "with no JobID column, job steps count as jobs; sacct -X leaves them out"));
        const LogTraits traits{.file = file,
                               .clock = m_times.finish(log),
                               .isAccounting = m_isSacct,
                               .countsNodes = countsNodes(),
                               .sharingAdvice = sharingAdvice()};
        ColumnMap taken = columnsTaken(m_layout, m_map);
        m_times.addChoicesTo(taken);
        log.columns = taken.text();
        log.countsNodes = namesNodes();
        log.hash = m_table.hash();
        return std::move(m_jobs).finish(traits, m_stop);
    }

private:
    std::string_view cell(LogField field) const {
        const auto column = m_layout.column(field);
        return column ? m_table.cell(*column) : std::string_view();
    }

    /// As in files that were joined end to end.
    bool repeatsTitles() const {
        const std::size_t submit = *m_layout.column(LogField::Submit);
        return !m_layout.titles.empty() && !m_layout.titles[submit].empty() &&
               m_table.cell(submit) == m_layout.titles[submit];
    }

    bool isRowOfTotals() const {
        const auto saysTotal = [](std::string_view text) {
            const std::string key = text.size() < 16 ? titleKey(text) : "";
            return key == "total" || key == "totals" || key == "grandtotal" || key == "sum";
        };
        return saysTotal(m_table.cell(0)) || saysTotal(cell(LogField::Id));
    }

    /// A simulator's table is left alone: its lists are of whatever it allocates.
    bool countsNodes() const {
        const auto size = m_layout.column(LogField::Size);
        return m_layout.format != LogFormat::BatsimCsv && m_layout.resource.empty() &&
               (!size || m_layout.titles.empty() || !countsPartsOfNodes(m_layout.titles[*size]));
    }

    /// A title such as "size" leaves it open.
    bool namesNodes() const {
        if (m_layout.format == LogFormat::BatsimCsv || !m_partsTitle.empty()) return false;
        const auto size = m_layout.column(LogField::Size);
        if (m_isSacct || !m_layout.resource.empty()) return true;
        if (!size) return m_layout.column(LogField::Nodes).has_value();
        const std::string key = m_layout.titles.empty() ? "" : titleKey(m_layout.titles[*size]);
        return key.find("node") != std::string::npos || key.find("host") != std::string::npos;
    }

    /// A size that the user has chosen is all that counts.
    void readSlotCounts(double size, LogDetail& detail) const {
        if (!m_partsTitle.empty()) {
            (m_partsTitle.find("gpu") != std::string::npos ? detail.gpus : detail.cores) =
                slotCountOf(size);
        } else if (!m_map.columns.contains(LogField::Size) &&
                   m_layout.format != LogFormat::BatsimCsv) {
            m_slotColumns.read(m_table, detail);
        }
        if (m_segment)
            detail.segment = slotCountOf(parseNumber(m_table.cell(*m_segment)).value_or(0));
    }

    std::string sharingAdvice() const {
        if (m_map.columns.contains(LogField::Size)) return {};
        std::vector<std::string> choices;
        for (std::size_t column = 0; column < m_layout.titles.size(); ++column)
            if (countsPartsOfNodes(m_layout.titles[column]))
                choices.push_back("size=" + m_layout.spelling(column));
        if (findColumn(m_layout.titles, {"AllocTRES"})) {
            if (choices.empty()) choices.emplace_back("size=cpu");
            choices.emplace_back("size=gres/gpu");
        }
        const auto size = m_layout.column(LogField::Size);
        const std::string whole =
            fmt::format("size={} to give each job whole nodes{}",
                        size ? m_layout.spelling(*size) : "none", kWhereToMapColumns);
        if (choices.empty())
            return fmt::format("{} and take the size from it, or choose {}",
                               m_isSacct ? "ask sacct for NCPUS" : "add a column of processors",
                               whole);
        return fmt::format("choose {} to make each processor or GPU a unit, or {}",
                           fmt::join(choices, " or "), whole);
    }

    void checkWidth() const {
        const auto isCutOff = [&](LogField field) {
            return m_layout.column(field).value_or(0) >= m_table.cellCount();
        };
        if (isCutOff(LogField::Submit) || isCutOff(LogField::Run) || isCutOff(LogField::Size) ||
            (m_layout.titles.empty() && m_table.cellCount() > m_layout.width))
            m_table.refuse(fmt::format("the row has {} in place of {}",
                                       counted(m_table.cellCount(), "cell"), m_layout.width));
    }

    void readRow() {
        using enum LogField;
        if (++m_rows > kMaxJobs) m_table.refuse(tooManyRecords());
        if (m_isSacct) {
            if (!m_mender.mend(m_table)) return;
            if (isSacctStep(cell(Id))) {
                m_jobs.addStep();
                return;
            }
        }
        checkWidth();
        // sacct writes no totals, but a spreadsheet may have added them to its columns.
        m_totalsLine = (!m_isSacct || m_table.separator() != '|') && isRowOfTotals()
                           ? m_table.lineNumber()
                           : 0;
        LogDetail detail = readDetail();
        LogRecord record{.name = cell(Id).empty() ? std::to_string(m_jobs.log().records.size() + 1)
                                                  : oneLine(withoutFormulaGuard(cell(Id)))};
        readTimes(record, detail);
        record.processors = readSize(detail);
        readSlotCounts(record.processors, detail);
        m_jobs.add(std::move(record), std::move(detail),
                   {cell(Cluster), cell(User), cell(Group), cell(Queue), cell(Partition),
                    cell(Status), cell(Priority)});
    }

    void readTimes(LogRecord& record, LogDetail& detail) {
        using enum LogField;
        record.submit = m_times.moment(Submit).value_or(-kTick);
        record.start = m_times.moment(Start).value_or(kNever);
        // A start that was never set is 0, which as a date is the first day of 1970.
        const bool isSince1970 = record.submit > std::chrono::years(20);
        const bool isUnset = record.start < record.submit &&
                             record.start < (isSince1970 ? Time(std::chrono::days(1)) : kTick);
        if (isUnset) record.start = kNever;
        const Time suspended =
            std::max(m_times.span(Suspended).value_or(Time::zero()), Time::zero());
        if (m_layout.column(Run)) {
            record.run = m_times.span(Run).value_or(Time::zero());
            // That is its end, less the start that it never had.
            if (isSince1970 && record.start == kNever && record.run > std::chrono::years(20))
                record.run = Time::zero();
            detail.suspended = suspended;
            if (m_times.hasDates()) detail.end = endIfReadable();
            if (m_isSacct && !m_layout.column(Start) && detail.end != kNever)
                record.start = detail.end - record.run - suspended;
            if (m_totalRun)
                detail.earlierRun =
                    parseSeconds(m_table.cell(*m_totalRun)).value_or(record.run) - record.run;
        } else if (const auto end = m_times.moment(End); end && record.start != kNever) {
            // While a job is suspended, Slurm's database has there the moment when that began.
            if (suspended < *end - record.start) detail.suspended = suspended;
            record.run = *end - record.start - detail.suspended;
        }
        record.estimate = m_times.span(Estimate).value_or(Time::zero());
    }

    /// Beside a run time, the end only helps to check the clock, so it may hold anything.
    Time endIfReadable() {
        try {
            if (m_readsEnds) return m_times.moment(LogField::End).value_or(kNever);
        } catch (const InputError&) {
            m_readsEnds = false;
        }
        return kNever;
    }

    LogDetail readDetail() const {
        using enum LogField;
        LogDetail detail{.title = oneLine(withoutFormulaGuard(cell(Name))),
                         .line = m_table.lineNumber()};
        if (!meansNoValue(cell(Nodes))) detail.nodes = plainNodeList(oneLine(cell(Nodes)));
        if (!meansNoValue(cell(Shape))) {
            detail.shape = shapeInCell(cell(Shape));
            if (detail.shape.empty())
                m_table.refuse(fmt::format("shape {} is not whole numbers joined by x, as in 4x2x2",
                                           inQuotes(cell(Shape))));
        }
        if (!meansNoValue(cell(LogField::Wiring))) {
            const std::string word = lowerCase(cell(LogField::Wiring));
            if (word != "mesh" && word != "torus" && word != "twisted")
                m_table.refuse(
                    fmt::format("topology {} is not mesh or torus, nor twisted", inQuotes(word)));
            detail.topology = word == "mesh"    ? Topology::Mesh
                              : word == "torus" ? Topology::Torus
                                                : Topology::Twisted;
        }
        return detail;
    }

    /// "1.46K" is rounded, and the list is exact.
    static double exactCount(double rounded, const std::string& list) {
        try {
            const auto listed = static_cast<double>(listedNodeCount(list));
            return std::abs(listed - rounded) <= rounded / 100 ? listed : rounded;
        } catch (const InputError&) {
            return rounded; // only a replay needs the list, and says what is wrong with it
        }
    }

    double readSize(LogDetail& detail) {
        const std::string_view written = cell(LogField::Size);
        if (detail.shape.empty()) detail.shape = shapeInCell(written);
        const double volume =
            std::accumulate(detail.shape.begin(), detail.shape.end(), 1.0, std::multiplies());
        if (!m_layout.resource.empty()) return resourceCount(written, m_layout.resource);
        if (meansNoValue(written) || !shapeInCell(written).empty()) {
            if (!detail.shape.empty()) return volume;
            return blaming(m_table.origin(),
                           [&] { return static_cast<double>(listedNodeCount(detail.nodes)); });
        }
        if (const auto count = m_isSacct ? sacctCount(written) : std::nullopt)
            return exactCount(*count, detail.nodes);
        const auto size =
            static_cast<double>(m_table.integer(*m_layout.column(LogField::Size), "size"));
        if (!detail.shape.empty() && size > volume)
            m_table.refuse(fmt::format("size {} is more than shape {} holds; if it counts "
                                       "processors, choose size=none{}",
                                       size, cell(LogField::Shape), kWhereToMapColumns));
        return size;
    }

    TableReader& m_table;
    const LogLayout& m_layout;
    const ColumnMap& m_map;
    const std::stop_token& m_stop;
    TimeCells m_times;
    SacctRowMender m_mender;
    SlotColumns m_slotColumns;
    std::optional<std::size_t> m_segment;
    std::string m_partsTitle;
    bool m_isSacct;
    std::optional<std::size_t> m_totalRun; ///< the column that --jobs-out adds after failures
    LogCollector m_jobs;
    int m_rows = 0;
    int m_totalsLine = 0; ///< of the last row, if it reads as one of totals
    bool m_readsEnds = true;
};

} // namespace

JobLog readJobRows(TableReader& table, const LogLayout& layout, const ColumnMap& map,
                   const std::stop_token& stop) {
    if (layout.fault) throw InputError(*layout.fault);
    return JobRowReader(table, layout, map, stop).read();
}

} // namespace toroscope
