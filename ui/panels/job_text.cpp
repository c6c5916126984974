#include "ui/panels/job_text.h"

#include "core/analysis/explain/moves.h"
#include "core/analysis/explain/wait_sentence.h"
#include "core/analysis/whatif/impact.h"
#include "core/base/span_unit.h"
#include "core/base/text.h"
#include "core/engine/clock_text.h"
#include "core/engine/logged_run.h"
#include "core/machine/group_text.h"
#include "core/machine/names.h"
#include "core/machine/switched/lines.h"
#include "ui/model/part_words.h"
#include "ui/model/qt_text.h"
#include "ui/views/grid/grid_text.h"
#include "ui/views/pane/kind_views.h"
#include "ui/widgets/html.h"

#include <algorithm>
#include <array>
#include <ranges>

namespace toroscope {
namespace {

QString timeLink(const RunSetup& setup, Time time) {
    return html::link(QString("time:%1").arg(time.count()), qText(clockText(setup, time)));
}

QString orderText(const Order& order) {
    QStringList positions;
    for (const int position : order)
        positions << QString::number(position);
    return positions.join("→");
}

void addPlacementRows(const Placement& placement, std::vector<html::Row>& rows) {
    for (int axis = 0; axis < kAxes; ++axis)
        rows.push_back(
            {{QString("Along ") + axisName(axis), orderText(placement.order[axis])},
             "The positions that the job holds on this axis, in the order that it is wired."});
    rows.push_back({{"Links", QString::number(placement.linkCount()) +
                                  (isMultiHop(placement) ? ", multi-hop" : "")},
                    "How many cables the job holds; no other job can use them. Multi-hop means "
                    "that some pass through the switches of units that are not its own."});
}

void addPlaceRows(const RunSetup& setup, const Placement& held, std::vector<html::Row>& rows) {
    const Machine& machine = *setup.machine;
    // A space after each comma lets a long list wrap.
    if (const std::string hosts = hostsOf(setup, held); !hosts.empty())
        rows.push_back({{"Hosts", htmlText(hosts).replace(',', ", ")},
                        "The hosts that the job holds, or last held."});
    if (machine.groups().empty()) return;
    if (cutsSlices(machine)) {
        rows.push_back({{"Place", htmlText(machine.placeText(held))},
                        "What the job holds, or last held, in the order of its own positions."});
    } else {
        rows.push_back({{"Span", htmlText(groupsSpannedText(machine, held))},
                        "The " + qText(pluralOf(machine.groups().front().noun)) +
                            " that the job runs in, or last ran in. Fewer is better."});
    }
}

/// A row with its label alone.
html::Row lifeRow(const Step& step, bool isFirstStart) {
    if (step.timesOut())
        return {{"Timed out"},
                "When the job was killed, at the end of the time that it asked for."};
    switch (step.kind) {
    case StepKind::Arrive: return {{"Submitted"}, "When the job joined the queue."};
    case StepKind::Start:
        if (step.startedBy == StartedBy::Move)
            return {{"Moved"},
                    "When the job was given another place, to make room. It kept its work."};
        return {{isFirstStart ? "Started" : "Started again"},
                "When the job was given its place on the machine."};
    case StepKind::Finish: return {{"Finished"}, "When the job ended and gave its units back."};
    case StepKind::Kill: return {{"Killed"}, "When the job was ended early, for good."};
    case StepKind::Stop:
        return {{"Stopped"},
                "When a failure took a part from the job and sent it back to the queue."};
    case StepKind::Preempt:
        return {{"Preempted"},
                "When the job was sent back to the queue, to make room for another."};
    case StepKind::Settle: return {{"Worked again"}, "When the time that its move took was over."};
    case StepKind::Communicate:
        return {{"Began to communicate"}, "When the job began to send messages over the links."};
    default:
        return {{"Redid its lost work"},
                "When the job got back to where it was before it was stopped."};
    }
}

QString reasonHelp(WaitReason reason) {
    constexpr std::array<const char*, kWaitReasonNames.size()> kHelp{
        "Fewer units were free than the job needs.",
        "Enough units were free, but not in the job's shape: external fragmentation.",
        "The job would have fitted, had the failed links been working.",
        "There was room, but other jobs held the cables to wire it.",
        "The job would have fitted, but would have delayed a job that has a reservation.",
        "The job would have fitted, but the scheduler lets none jump the queue.",
        "Enough units were free, but the log starts the job later.",
        "The job could not end before a planned maintenance, or needed units that were in one.",
        "The job would have fitted, but your scheduler left it waiting."};
    return kHelp.at(static_cast<int>(reason));
}

QString stateText(const Snapshot& snapshot, JobId job, const JobLife& life) {
    const Step* last = life.steps.empty() ? nullptr : &snapshot.history.steps()[life.steps.back()];
    if (last != nullptr && last->timesOut()) return "timed out";
    if (std::ranges::count(movesUnderWay(snapshot), job, &JobMove::job) > 0) return "moving";
    QString state = qText(nameOf(life.state)).replace('-', ' ');
    if (last != nullptr && last->kind == StepKind::Preempt) state = "preempted, and waiting";
    return snapshot.head == job ? state + ", at the head" : state;
}

void addOwnerRows(const RunSetup& setup, const Job& job, std::vector<html::Row>& rows) {
    const Workload& workload = *setup.workload;
    if (job.owner.user >= 0)
        rows.push_back(
            {{"User", htmlText(workload.users[job.owner.user])}, "Who submitted the job."});
    if (job.owner.queue >= 0)
        rows.push_back({{"Queue", htmlText(workload.queues[job.owner.queue])},
                        "The named queue that the job was submitted to."});
    if (job.owner.priority != 0 || setup.rules.order == QueueOrder::Priority || setup.rules.preempt)
        rows.push_back({{"Priority", qText(withCommas(job.owner.priority))},
                        "A higher one goes first, if the queue is in order of priority, and may "
                        "preempt a lower one."});
}

QString reservationsHtml(const WaitReport& report, const Snapshot& snapshot) {
    constexpr std::size_t kListed = 8;
    if (report.inTheWay.size() < 2) return {};
    const std::size_t listed = std::min(kListed, report.inTheWay.size());
    std::vector<html::Row> rows;
    for (const Reservation& each : std::span(report.inTheWay).last(listed))
        rows.push_back({{html::jobLink(snapshot, each.job),
                         qText(clockText(*snapshot.setup, std::max(each.time, snapshot.time)))}});
    return html::heading(listed == report.inTheWay.size()
                             ? "Reservations in its way"
                             : QString("The last %1 of %2 reservations in its way")
                                   .arg(listed)
                                   .arg(report.inTheWay.size())) +
           html::table(rows, "This job is ahead in the queue, and its start is reserved for this "
                             "time. Together, these leave no room for long enough.");
}

void addLifeRows(const Snapshot& snapshot, const JobLife& life, std::vector<html::Row>& rows) {
    const RunSetup& setup = *snapshot.setup;
    for (const std::size_t index : life.steps) {
        const Step& step = snapshot.history.steps()[index];
        if (step.kind == StepKind::Lift) continue;
        html::Row& row =
            rows.emplace_back(lifeRow(step, !life.starts.empty() && index == life.starts.front()));
        if (step.parts)
            row.cells[0] += " by " + htmlText(partNames(snapshot.machine(), step.parts->ids()));
        row.cells << timeLink(setup, step.time);
    }
}

} // namespace

QString jobHtml(const Snapshot& snapshot, JobId job, const JobLife& life,
                const QString& whyWaiting) {
    const Job& spec = snapshot.workload()[job];
    const Request& request = snapshot.workload().requestOf(job);
    const QString state = stateText(snapshot, job, life);
    QString asks = qText(requestText(request));
    if (spec.size != request.units)
        asks += QString(" (needs %1 of %2)").arg(spec.size).arg(request.units);

    const SpanUnit unit{spec.run, spec.estimate};
    std::vector<html::Row> rows{
        {{"Asks for", asks},
         "The size or shape that the job must get. Units beyond those it needs are wasted: "
         "internal fragmentation."},
        {{"Run time", qText(unit.text(spec.run))},
         "How long the job really runs. The scheduler knows only the estimate."},
        {{"Estimate", qText(unit.text(spec.estimate))},
         "How long the scheduler expects the job to run."}};

    if (spec.requested > Time::zero() && spec.requested != spec.estimate)
        rows.push_back({{"Time asked for", qText(unit.text(spec.requested))},
                        "How long its owner said that the job would run. The setting on-overrun "
                        "says what happens if it runs longer."});
    addOwnerRows(*snapshot.setup, spec, rows);
    if (const auto title = snapshot.workload().titleOf(job); !title.empty())
        rows.insert(rows.begin(), html::Row{{"Name", htmlText(title)}});
    if (life.steps.empty())
        rows.push_back(
            {{"Due", timeLink(*snapshot.setup, spec.submit)}, "When the job will be submitted."});
    addLifeRows(snapshot, life, rows);
    if (!life.starts.empty())
        addPlaceRows(*snapshot.setup, *snapshot.history.steps()[life.starts.back()].placement,
                     rows);
    if (const RunningJob* running = snapshot.find(job);
        running != nullptr && snapshot.machine().wiresJobs())
        addPlacementRows(*running->placement, rows);
    return html::heading(html::jobLabel(snapshot.workload(), snapshot.history.colours(), job) +
                         ": " + state) +
           (whyWaiting.isEmpty() ? "" : whyWaiting + html::heading("About this job")) +
           html::table(rows) + contentionHtml(snapshot, job);
}

QString waitHtml(const WaitReport& report, const Snapshot& snapshot) {
    constexpr std::size_t kListed = 8;
    const RunSetup& setup = *report.weighing.setup;
    QStringList blockers;
    for (const JobId job : report.blockers.jobs) {
        if (blockers.size() == kListed) break;
        QString entry = html::jobLink(snapshot, job);
        if (snapshot.find(job) != nullptr)
            entry += "&nbsp;(" +
                     html::link(QString("why:%1").arg(indexOf(job)), "why&nbsp;there?") + ")";
        blockers << entry;
    }
    for (const PartId part : report.blockers.failed)
        if (blockers.size() < qsizetype{kListed})
            blockers << html::link(QString("part:%1").arg(part),
                                   htmlText(partPhrase(*setup.machine, part)));
    if (const auto all = report.blockers.jobs.size() + report.blockers.failed.size(); all > kListed)
        blockers << QString("%1 more").arg(all - kListed);
    QString more = reservationsHtml(report, snapshot);
    if (more.isEmpty() && !blockers.empty())
        more = html::paragraph("Blocked by " + blockers.join(", "));
    if ((report.reason == WaitReason::NoShape || report.reason == WaitReason::NoLinks) &&
        snapshot.head == report.weighing.job && !setup.rules.defragment)
        more += html::paragraph(html::link("defragment:", "Defragment now") +
                                " looks for moves that make room.");
    return html::heading("Why is it waiting? " + html::muted(qText(nameOf(report.reason)))) +
           html::paragraph(htmlText(report.sentence)) + more;
}

QString reasonsHtml(const RunSetup& setup, const std::vector<ReasonSpan>& spans) {
    if (spans.empty()) return {};
    const auto totals = totalsByReason(spans);
    std::vector<Time> times(totals.size());
    std::ranges::copy(std::views::values(totals), times.begin());
    const SpanUnit unit(times);
    std::vector<html::Row> rows;
    rows.reserve(totals.size());
    for (const auto& [reason, total] : totals)
        rows.push_back(
            {{qText(reasonPhrase(reason)), qText(unit.text(total))}, reasonHelp(reason)});
    QString text = html::heading("What it has waited for") + html::table(rows);
    if (spans.size() == 1) return text;

    constexpr std::size_t kLatest = 40;
    rows.clear();
    for (const ReasonSpan& span : std::span(spans).last(std::min(kLatest, spans.size())))
        rows.push_back({{timeLink(setup, span.from), qText(reasonPhrase(span.reason))}});
    const QString title = spans.size() > kLatest
                              ? QString("The last %1 of %2 reasons").arg(kLatest).arg(spans.size())
                              : "Its reasons in turn";
    return text + html::heading(title) +
           html::table(rows, "From this time on, this was what kept the job waiting.");
}

QString partHtml(const SnapshotPtr& snapshot, PartId part, std::optional<PartId> secondNode) {
    const Machine& machine = snapshot->machine();
    QString state = isSharedPart(machine, part) ? "working" : "free";
    if (const RunningJob* holder = snapshot->holderOf(part))
        state = "held by " + html::jobLink(*snapshot, holder->job);
    const auto outage = snapshot->outages.find(part);
    if (outage != snapshot->outages.end()) {
        state = snapshot->down.contains(part) ? "down " : state + ", then down ";
        state += outage->second == kNever ? "for good"
                                          : "until " + timeLink(*snapshot->setup, outage->second);
    }
    if (outage == snapshot->outages.end() && snapshot->down.contains(part))
        state = "cut off by failed " + qText(linksWord(machine));
    QString name = htmlText(partPhrase(machine, part));
    name[0] = name[0].toUpper();
    if (const std::string_view host = hostOf(*snapshot->setup, part);
        !host.empty() && !namesItsHosts(machine))
        name += " (" + htmlText(host) + ")";
    QString text = html::heading(name + ": " + state);
    if (const auto more = viewOf(machine).partHtml) text += more(*snapshot, part, secondNode);
    if (!snapshot->down.contains(part) && machine.canFail(part)) {
        PartList lost;
        lost.add(part);
        text += html::paragraph(
            html::muted("If it failed now: ") +
            htmlText(impactText(snapshot->workload(), ImpactGauge(snapshot).impactOf(lost))));
    }
    return text;
}

} // namespace toroscope
