#include "core/workload/log_layout.h"

#include "core/base/text.h"

#include <algorithm>

namespace toroscope {
namespace {

struct KnownLayout {
    std::string_view titles;  ///< by which it is known, with commas between
    std::string_view columns; ///< as the setting; a field that is absent is found as in any table
    std::string_view numeric; ///< a column that must hold plain numbers, if titles are not enough
};

constexpr std::array kKnownLayouts{
    // Helios. Its "queue" is the wait.
    KnownLayout{"vc,gpu_num,node_num",
                "submit=submit_time,run=duration,size=node_num,partition=vc,queue=none,run-unit=s"},
    // Eagle
    KnownLayout{"wallclock_req,nodes_req",
                "submit=submit_time,run=run_time,size=nodes_req,estimate=wallclock_req,"
                "run-unit=s,estimate-unit=s"},
    // PM100
    KnownLayout{"num_nodes_alloc,time_limit",
                "submit=submit_time,run=run_time,size=num_nodes_alloc,estimate=time_limit,"
                "run-unit=s,estimate-unit=min"},
    // MIT Supercloud, and any other copy of the job table in Slurm's database
    KnownLayout{"id_job,time_submit,timelimit",
                "submit=time_submit,size=nodes_alloc,estimate=timelimit,suspended=time_suspended,"
                "estimate-unit=min"},
    // slurm2sql, which has sacct's titles but turns every time into seconds. Where it has
    // JobIDSlurm, only that tells a step from its job.
    KnownLayout{"JobID,Submit,Elapsed,Timelimit",
                "id=JobIDSlurm,run=Elapsed,estimate=Timelimit,run-unit=s,estimate-unit=s",
                "Elapsed"},
    // Philly and Alibaba Lingjun, as RFold repackages them. The size counts GPUs.
    KnownLayout{"job id,arrival time (sec),size,duration (sec)",
                "submit=arrival time (sec),run=duration (sec),size=size,submit-unit=s,run-unit=s"},
};

} // namespace

ColumnMap knownLayoutOf(const TableReader& table, const LogLayout& layout) {
    const auto has = [&](std::string_view title) {
        return findColumn(layout.titles, {title}).has_value();
    };
    const auto isNumeric = [&](std::string_view title) {
        return std::ranges::none_of(
            firstValues(table, layout, *findColumn(layout.titles, {title})),
            [](std::string_view cell) { return cell.find(':') != std::string_view::npos; });
    };
    for (const KnownLayout& known : kKnownLayouts)
        if (std::ranges::all_of(splitAtAny(known.titles, ","), has) &&
            (known.numeric.empty() || isNumeric(known.numeric)))
            return ColumnMap::parse(known.columns);
    return {};
}

} // namespace toroscope
