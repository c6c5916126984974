#pragma once

#include "core/studies/cost/prices.h"
#include "core/studies/experiment/results.h"

#include <optional>
#include <string>
#include <vector>

// Is the multi-torus worth its cables? This prices the runs of a sweep, and simulates nothing.

namespace toroscope::cost {

/// The ready experiment that makes the runs.
inline constexpr std::string_view kCableExperiment = "torus-share";
inline constexpr double kHoursInYear = 365.25 * 24;

/// With its 95% interval, where it has one. An end may be infinite.
struct Bounded {
    double value = 0;
    std::optional<std::pair<double, double>> interval;
};

struct PricedMachine {
    int units = 0;
    int links = 0;
    double yearly = 0;
};

/// One network at one share of torus jobs.
struct Delivery {
    std::size_t point = 0;        ///< of the sweep
    std::optional<Bounded> share; ///< of all unit-hours: those that jobs asked for, and kept
    std::optional<Bounded> cost;  ///< of each of them; none if there were none
};

struct ShareRow {
    double torusShare = 0;
    Delivery torus;
    Delivery multiTorus;
    /// The share that the multi-torus delivers for the torus's money, less the torus's own. Above 0
    /// it is the cheaper. Runs of one seed and window are paired.
    std::optional<Bounded> advantage;
    std::string remark;
};

struct BreakEven {
    enum class Kind : std::uint8_t {
        Unknown,      ///< no share has runs of both networks
        Always,       ///< the multi-torus is never the dearer
        From,         ///< it is the dearer just below `share`, and nowhere above
        Never,        ///< it is the dearer at every share
        NotAtHighest, ///< it is the dearer at the highest share, though not at all
    };

    Kind kind = Kind::Unknown;
    std::optional<double> share; ///< for Always, the lowest that was run
    // The same point by either end of the advantage's interval; none if it is beyond the highest.
    std::optional<double> earliest;
    std::optional<double> latest;
    bool hasInterval = false;
};

struct CableStudy {
    Prices prices;
    PricedMachine torus;
    PricedMachine multiTorus;
    std::vector<ShareRow> rows; ///< by rising share
    BreakEven breakEven;
    std::string method;
    bool complete = false; ///< whether every run that it needs has been made
};

/// Why the experiment's runs cannot be priced; empty if they can.
std::string whyNotPriceable(const sweep::Experiment& experiment);
/// Takes the runs that there are so far. Throws InputError.
CableStudy priceCables(const sweep::Results& results, const Prices& prices);

/// "The multi-torus has 1,344 more links, and costs 9.4% more a year."
std::string premiumSentence(const CableStudy& study);
/// The break-even point with its interval, or that there is none. Empty before any runs.
std::string breakEvenSentence(const CableStudy& study);
/// "Example prices: unit 100,000, …", or "Prices: …" with those that are still examples marked.
std::string pricesSentence(const Prices& prices);

/// For people.
std::string costTable(const CableStudy& study);
/// A row for each share of torus jobs, with the prices and the method that made it.
std::string costCsv(const CableStudy& study);
std::string costJson(const CableStudy& study);

} // namespace toroscope::cost
