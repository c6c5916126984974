#pragma once

#include "core/engine/step.h"
#include "core/machine/machine.h"

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

namespace toroscope {

inline constexpr int kJobColourCount = 12;

/// Which of the palette's colours each job of a run has. Copies share one list, in which a job's
/// entry is written once, so any thread may read it.
class JobColours {
public:
    JobColours() = default;
    explicit JobColours(std::size_t jobs);

    /// A job that has not started takes its turn in the palette.
    int of(JobId job) const;

private:
    friend class JobColourer;

    /// The colour plus one, or 0 until it is chosen.
    std::shared_ptr<std::vector<std::atomic<std::uint8_t>>> m_chosen;
};

/// Follows a run's steps, and gives each job, as it first starts, a colour that its neighbours
/// lack. The choice depends only on the past, so it is the same after any seek and in any branch.
class JobColourer {
public:
    JobColourer(const Machine& machine, std::size_t jobs);

    const JobColours& colours() const { return m_colours; }
    void follow(const Step& step);

private:
    using Bits = std::vector<std::uint64_t>;

    struct Axis {
        int stride;
        PartSet hasNext;
    };

    int choose(JobId job, const PartList& parts) const;
    int facesBetween(const PartList& parts, const Bits& others) const;

    JobColours m_colours;
    int m_unitWords;
    std::vector<Axis> m_axes;
    std::array<Bits, kJobColourCount> m_units;
    std::array<int, kJobColourCount> m_running{};
};

} // namespace toroscope
