#include "core/studies/cost/cable_study.h"

#include "core/base/text.h"
#include "core/machine/switched/line.h"
#include "core/scenario/values.h"
#include "core/studies/experiment/sweep_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>

namespace toroscope::cost {
namespace {

constexpr std::string_view kDeliveredMetric = "capacity.used";

/// Counts the parts without a Machine, whose wiring tables are too slow for every change of price.
PricedMachine pricedMachine(Cabling cabling, const Dims& sides, const Prices& prices) {
    if (std::ssize(sides) > kAxes || std::ranges::max(sides) > kMaxSide)
        throw InputError(
            fmt::format("a torus has up to {} sides of at most {} units", kAxes, kMaxSide));
    PricedMachine machine{.units = std::reduce(sides.begin(), sides.end(), 1, std::multiplies())};
    for (const int side : sides)
        machine.links +=
            machine.units / side * static_cast<int>(makeLine(cabling, side).links.size());
    machine.yearly = prices.yearly(machine.units, machine.links);
    if (machine.yearly <= 0) throw InputError("at these prices the machine costs nothing");
    return machine;
}

Bounded boundedFrom(const Estimate& estimate) {
    Bounded figure{estimate.mean};
    if (const auto half = estimate.halfWidth)
        figure.interval = {estimate.mean - *half, estimate.mean + *half};
    return figure;
}

Delivery deliveryAt(const sweep::Results& results, std::size_t point,
                    const PricedMachine& machine) {
    Delivery delivery{point};
    const auto used = results.estimate(point, sweep::metricIndex(kDeliveredMetric));
    if (!used) return delivery;
    const Bounded share = boundedFrom(*used);
    delivery.share = share;
    if (share.value <= 0) return delivery;
    const auto costAt = [&](double delivered) {
        return delivered > 0 ? machine.yearly / (machine.units * kHoursInYear * delivered)
                             : std::numeric_limits<double>::infinity();
    };
    delivery.cost = {costAt(share.value)};
    if (share.interval)
        delivery.cost->interval = {costAt(share.interval->second), costAt(share.interval->first)};
    return delivery;
}

std::optional<Bounded> advantageAt(const sweep::Results& results, const ShareRow& row,
                                   double priceRatio) {
    if (!row.torus.share || !row.multiTorus.share) return std::nullopt;
    const std::size_t used = sweep::metricIndex(kDeliveredMetric);
    const auto& plain = results.runsOf(row.torus.point);
    const auto& multi = results.runsOf(row.multiTorus.point);
    Sample gains;
    for (std::size_t run = 0; run < std::min(plain.size(), multi.size()); ++run) {
        const auto without = plain[run]->values[used];
        const auto with = multi[run]->values[used];
        if (without && with) gains.add(*with / priceRatio - *without);
    }
    auto gain = gains.estimate();
    if (!gain) return std::nullopt;
    if (results.repeatsItself(row.torus.point) && results.repeatsItself(row.multiTorus.point))
        gain->halfWidth.reset();
    return boundedFrom(*gain);
}

std::string remarkOn(const sweep::Results& results, const ShareRow& row) {
    std::string plain = sweep::pointRemark(results, row.torus.point);
    const std::string multi = sweep::pointRemark(results, row.multiTorus.point);
    if (plain == multi) return plain;
    return (plain.empty() ? "" : "torus: " + plain) + (plain.empty() || multi.empty() ? "" : "; ") +
           (multi.empty() ? "" : "multi-torus: " + multi);
}

/// The lowest share from which `advantage`, joined by straight lines, stays at or above 0.
std::optional<double> lastRiseThroughZero(const std::vector<ShareRow>& rows,
                                          double (*advantage)(const Bounded&)) {
    const auto at = [&](std::size_t index) { return advantage(*rows[index].advantage); };
    std::size_t first = rows.size();
    while (first > 0 && at(first - 1) >= 0)
        --first;
    if (first == rows.size()) return std::nullopt;
    if (first == 0) return rows.front().torusShare;
    return std::lerp(rows[first - 1].torusShare, rows[first].torusShare,
                     at(first - 1) / (at(first - 1) - at(first)));
}

BreakEven breakEvenOf(std::vector<ShareRow> rows) {
    std::erase_if(rows, [](const ShareRow& row) { return !row.advantage; });
    if (rows.empty()) return {};
    BreakEven point;
    point.share = lastRiseThroughZero(rows, [](const Bounded& gain) { return gain.value; });
    const auto dearer =
        std::ranges::count_if(rows, [](const ShareRow& row) { return row.advantage->value < 0; });
    using enum BreakEven::Kind;
    if (point.share)
        point.kind = dearer == 0 ? Always : From;
    else
        point.kind = dearer == std::ssize(rows) ? Never : NotAtHighest;

    point.hasInterval = std::ranges::any_of(
        rows, [](const ShareRow& row) { return row.advantage->interval.has_value(); });
    if (!point.hasInterval) return point;
    // Over seeds of a log, shares 0 and 1 draw nothing at random, and so are exact.
    point.earliest = lastRiseThroughZero(rows, [](const Bounded& gain) {
        return gain.interval ? gain.interval->second : gain.value;
    });
    point.latest = lastRiseThroughZero(rows, [](const Bounded& gain) {
        return gain.interval ? gain.interval->first : gain.value;
    });
    return point;
}

} // namespace

std::string whyNotPriceable(const sweep::Experiment& experiment) {
    const auto network = experiment.variationOf("network");
    if (!network || !experiment.variations[*network].find("torus") ||
        !experiment.variations[*network].find("multi-torus"))
        return "it does not vary the network over torus and multi-torus";
    if (!experiment.variationOf("torus-fraction"))
        return "it does not vary torus-fraction, the share of torus jobs";
    for (const sweep::Variation& variation : experiment.variations)
        if (variation.key != "network" && variation.key != "torus-fraction" &&
            variation.levels.size() > 1)
            return fmt::format("it also varies {}, which must have one value", variation.key);
    return {};
}

CableStudy priceCables(const sweep::Results& results, const Prices& prices) {
    const sweep::Experiment& experiment = results.experiment();
    if (const std::string cause = whyNotPriceable(experiment); !cause.empty())
        throw InputError("this sweep cannot be priced: " + cause);
    const std::size_t network = *experiment.variationOf("network");
    const std::size_t share = *experiment.variationOf("torus-fraction");
    const auto pointOf = [&](std::string_view name, std::size_t level) {
        return experiment.withLevel(experiment.withLevel(0, share, level), network,
                                    experiment.variations[network].indexNamed(name));
    };
    const std::string dims = experiment.scenarioAt(pointOf("torus", 0)).text("dims");
    if (dims.empty()) throw InputError("this sweep cannot be priced: give its replay dims");
    const Dims sides = sidesFrom("dims", dims);
    CableStudy study{.prices = prices,
                     .torus = pricedMachine(Cabling::Torus, sides, prices),
                     .multiTorus = pricedMachine(Cabling::MultiTorus, sides, prices),
                     .method = sweep::methodText(experiment),
                     .complete = true};
    for (std::size_t index = 0; const sweep::Level& level : experiment.variations[share].levels) {
        ShareRow row{.torusShare = parseNumber(level.name).value_or(0),
                     .torus = deliveryAt(results, pointOf("torus", index), study.torus),
                     .multiTorus =
                         deliveryAt(results, pointOf("multi-torus", index), study.multiTorus)};
        row.advantage = advantageAt(results, row, study.multiTorus.yearly / study.torus.yearly);
        row.remark = remarkOn(results, row);
        study.complete = study.complete && results.isSettled(row.torus.point) &&
                         results.isSettled(row.multiTorus.point);
        study.rows.push_back(std::move(row));
        ++index;
    }
    std::ranges::sort(study.rows, {}, &ShareRow::torusShare);
    study.breakEven = breakEvenOf(study.rows);
    return study;
}

} // namespace toroscope::cost
