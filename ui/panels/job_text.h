#pragma once

#include "core/analysis/explain/job_life.h"
#include "core/analysis/explain/waiting.h"
#include "core/engine/snapshot.h"

#include <QString>

// Rich text about a job or a part. Its links are "job:N" to select a job, "why:N" for the decision
// that placed one, "part:N" to select a part, "time:T" for a time in ticks, and "defragment:".

namespace toroscope {

/// `whyWaiting` comes straight after the heading, where a small window still shows it.
QString jobHtml(const Snapshot& snapshot, JobId job, const JobLife& life,
                const QString& whyWaiting);
QString waitHtml(const WaitReport& report, const Snapshot& snapshot);
QString reasonsHtml(const RunSetup& setup, const std::vector<ReasonSpan>& spans);
QString partHtml(const SnapshotPtr& snapshot, PartId part, std::optional<PartId> secondNode);

} // namespace toroscope
