#pragma once

#include "core/workload/workload.h"

#include <memory>
#include <optional>

namespace toroscope {

class GridAllocator;
struct Trace;

/// What an allocator is asked. The state may be one that never happens, such as a reservation's.
struct Question {
    const PartSet& available; ///< free and working, less any parts to keep off
    const Request& request;
    /// Whose question it is, for an allocator that draws at random: see WaitingJob::attempt.
    JobId job{};
    std::uint64_t attempt = 0;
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
    /// Whether a refusal stands until something is released, so that it may be remembered.
    virtual bool fullerNeverHelps() const { return true; }
    /// Whether a job fits whenever enough units are free. A reservation is then a count.
    virtual bool anyUnitsWillDo() const { return false; }
    /// Null unless it is a grid's own, whose steps can be walked through.
    virtual const GridAllocator* asGrid() const { return nullptr; }
};

using AllocatorPtr = std::shared_ptr<const Allocator>;

} // namespace toroscope
