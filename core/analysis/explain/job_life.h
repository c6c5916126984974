#pragma once

#include "core/engine/history.h"

namespace toroscope {

/// The steps about one job, among the first `count` of a history.
struct JobLife {
    enum class State : std::uint8_t { NotSubmitted, Waiting, Running, Finished, Killed };

    JobLife(const History& history, JobId job, std::size_t count);

    std::vector<std::size_t> steps;
    std::vector<std::size_t> starts;
    std::optional<std::size_t> lastStop;
    State state = State::NotSubmitted;
};

/// "not-submitted", "waiting", "running", "finished" or "killed"
std::string_view nameOf(JobLife::State state);

/// A step in plain words: "job 12 starts".
std::string stepText(const RunSetup& setup, const Step& step);

} // namespace toroscope
