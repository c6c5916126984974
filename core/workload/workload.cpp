#include "core/workload/workload.h"

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/machine/names.h"
#include "core/workload/job_log.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {

const LogRecord* Workload::recordOf(JobId job) const {
    const int record = (*this)[job].record;
    return log && record >= 0 ? &log->records[record] : nullptr;
}

const LogDetail* Workload::detailOf(JobId job) const {
    const LogRecord* record = recordOf(job);
    return record != nullptr ? log->detailOf(*record) : nullptr;
}

std::string_view Workload::titleOf(JobId job) const {
    const LogDetail* detail = detailOf(job);
    return detail != nullptr ? detail->title : std::string_view();
}

std::optional<JobId> Workload::find(std::string_view jobName) const {
    const auto job = std::ranges::find(jobs, jobName, &Job::name);
    if (job == jobs.end()) return std::nullopt;
    return static_cast<JobId>(job - jobs.begin());
}

std::vector<JobId> Workload::findAll(std::string_view jobName) const {
    std::vector<JobId> namesakes;
    for (std::size_t index = 0; index < jobs.size(); ++index)
        if (jobs[index].name == jobName) namesakes.push_back(static_cast<JobId>(index));
    return namesakes;
}

std::optional<JobId> Workload::meantAt(std::span<const JobId> namesakes, Time time) const {
    if (namesakes.empty()) return std::nullopt;
    std::optional<JobId> last;
    for (const JobId job : namesakes) {
        const Time submit = (*this)[job].submit;
        if (submit <= time && (!last || submit >= (*this)[*last].submit)) last = job;
    }
    return last.value_or(namesakes.front());
}

std::string requestText(const Request& request) {
    if (request.segment > 0) {
        Request whole = request;
        whole.segment = 0;
        return fmt::format("{} in segments of {}", requestText(whole), request.segment);
    }
    if (request.slotsPerHost > 0)
        return request.hosts() == 1
                   ? counted(request.units, "slot") + " on one node"
                   : fmt::format("{} on each of {} nodes", counted(request.slotsPerHost, "slot"),
                                 withCommas(request.hosts()));
    if (request.shape.empty())
        return withCommas(request.units) + (request.units == 1 ? " node" : " nodes");
    return fmt::format("{} {}{}", dimsText(request.shape, "×"), topologyName(request.topology),
                       request.topology == Topology::Twisted ? " torus" : "");
}

} // namespace toroscope
