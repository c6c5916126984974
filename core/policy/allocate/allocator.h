#pragma once

#include "core/workload/workload.h"

#include <memory>
#include <optional>

namespace toroscope {

class Outlook;
class StepwiseAllocator;
struct Trace;

/// What will be done with an answer.
enum class Purpose : std::uint8_t {
    Probe,       ///< nothing: it serves a reason, a gauge or a forecast
    Reservation, ///< it is kept for the head of the queue
    Start,       ///< the job starts there. An explanation asks this again, with a trace
};

/// What an allocator is asked. The state may be one that never happens, such as a reservation's.
struct Question {
    const PartSet& available; ///< free and working, less any parts to keep off
    const Request& request;
    JobId job{};               ///< means nothing without an outlook, except as a seed
    std::uint64_t attempt = 0; ///< see WaitingJob::attempt
    Purpose purpose = Purpose::Probe;
    Time estimate{};                    ///< of the work that the job has left
    const Placement* keptOff = nullptr; ///< the head's reservation, if it is out of `available`
    /// The time, the running jobs and the queue. Null in a probe that is about no job, such as for
    /// the largest that would fit. A probe's `available` may include parts that running jobs hold.
    const Outlook* outlook = nullptr;

    /// A probe for the same job, were `parts` available instead.
    Question supposing(const PartSet& parts) const {
        return {parts, request, job, attempt, Purpose::Probe, estimate, nullptr, outlook};
    }
};

/// A pure function from a question to a placement. One instance serves every copy of a simulation,
/// on any thread.
class Allocator {
public:
    Allocator() = default;
    Allocator(const Allocator&) = delete;
    Allocator& operator=(const Allocator&) = delete;
    virtual ~Allocator() = default;

    /// With a trace, also records every candidate. The answer is the same either way.
    virtual std::optional<Placement> propose(const Question& question, Trace* trace) const = 0;
    /// Whether `propose` would succeed; often much cheaper.
    virtual bool fits(const Question& question) const {
        return propose(question, nullptr).has_value();
    }
    /// Whether a refusal stands until something is released, for every job with that request and
    /// whatever the outlook, so that it may be remembered.
    virtual bool fullerNeverHelps() const { return true; }
    /// Whether an answer may depend on the outlook, or on the job's estimate.
    virtual bool readsOutlook() const { return false; }
    /// Whether a job fits whenever enough units are free. A reservation is then a count.
    virtual bool anyUnitsWillDo() const { return false; }
    /// Null unless its steps can be walked through.
    virtual const StepwiseAllocator* stepwise() const { return nullptr; }
};

using AllocatorPtr = std::shared_ptr<const Allocator>;

} // namespace toroscope
