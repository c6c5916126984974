#pragma once

#include "core/lab/latency/ping_pong.h"
#include "ui/views/plot/plot.h"

namespace toroscope {

struct FitQuestion {
    std::filesystem::path file;
    latency::PingPongChoices choices;
    latency::Weighting weighting = latency::Weighting::Absolute;
    std::optional<double> mostBytes;
};

/// As much as could be made of a file.
struct FitResult {
    std::vector<std::string> columns;
    std::string problem;
    QString markup;
    Plot plot;
};

/// Reads and fits, so it is not for the GUI thread. Throws only Cancelled.
FitResult fitResultOf(const FitQuestion& question, const std::stop_token& stop);

} // namespace toroscope
