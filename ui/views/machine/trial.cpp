#include "ui/views/machine/trial.h"

#include "core/analysis/explain/wait_sentence.h"
#include "core/analysis/explain/waiting.h"
#include "core/engine/simulation.h"
#include "core/policy/external/fault.h"
#include "ui/model/qt_text.h"
#include "ui/views/picture/captions.h"

namespace toroscope {
namespace {

QString verdictOn(const WaitReport& report, const Snapshot& snapshot) {
    const Request& request = report.weighing.request();
    const int free = snapshot.machine().unitsIn(snapshot.available);
    const QString job = "Job " + qText(snapshot.workload()[report.weighing.job].name).simplified();
    if (report.missed) return job + " could fit, but this allocator does not find the place";
    switch (report.reason) {
    case WaitReason::TooFewUnits:
        return QString("%1 needs %2, and the machine has %3 free")
            .arg(job, unitsCaption(request.units),
                 free == 0 ? QString("none") : "only " + QString::number(free));
    case WaitReason::NoShape:
        return QString("%1 needs %2 and %3 are free, but no hole has its shape")
            .arg(job, unitsCaption(request.units), QString::number(free));
    case WaitReason::NoLinks: return job + " fits a hole, but other jobs hold the links it needs";
    case WaitReason::FailedLink: return job + " fits a hole, but a link that it needs is down";
    case WaitReason::Maintenance: return job + " is held back by a planned maintenance";
    default: return job + " fits, but waits for " + qText(reasonPhrase(report.reason));
    }
}

} // namespace

bool canTryHead(const Snapshot& snapshot) {
    return snapshot.head && snapshot.machine().lines() && snapshot.history.setup() &&
           !snapshot.setup->allocatorContext.external && !snapshot.setup->rules.program;
}

std::optional<Trial> tryHead(const Snapshot& snapshot) {
    if (!canTryHead(snapshot)) return std::nullopt;
    std::optional<WaitReport> report;
    try {
        report = explainWait(snapshot.history.stateAfter(snapshot.step), *snapshot.head);
    } catch (const ProgramFailed&) {
        return std::nullopt; // the run halts at this instant, and the window says why
    }
    // Within an instant, the report is about the machine as the instant will leave it.
    if (!report || report->weighing.available != snapshot.available) return std::nullopt;
    return Trial{*snapshot.head, report->nearestMiss, verdictOn(*report, snapshot)};
}

} // namespace toroscope
