#include "core/report/comparison_report.h"
#include "core/report/effects_json.h"
#include "core/report/json_values.h"

namespace toroscope {
namespace {

ReportJson metricDifferences(const ReportJson& a, const ReportJson& b) {
    ReportJson differences = ReportJson::object();
    for (const auto& [key, inA] : a.items()) {
        if (!b.contains(key)) continue;
        const ReportJson& inB = b[key];
        if (key == "capacity") {
            differences[key] = metricDifferences(inA, inB);
        } else if (inA.is_number_integer() && inB.is_number_integer()) {
            differences[key] = inB.get<std::int64_t>() - inA.get<std::int64_t>();
        } else if (inA.is_number() && inB.is_number()) {
            differences[key] = inB.get<double>() - inA.get<double>();
        }
    }
    return differences;
}

ReportJson effectJson(std::string_view effect, const Comparison::Total& total, const RunSetup& a,
                      const Comparison& comparison) {
    ReportJson jobs = ReportJson::array();
    for (const JobChange& change : comparison.changes)
        if (effectName(change) == effect)
            jobs.push_back(jobIdJson((*a.workload)[change.a.job].name));
    return {{"count", total.jobs}, {"delay", total.delay}, {"jobs", std::move(jobs)}};
}

} // namespace

std::string comparisonJson(const Comparison& comparison, const Effects* effects) {
    const RunSetup& a = *comparison.setupA;
    const RunSetup& b = *comparison.setupB;
    const ReportJson runA = summaryObject(a, comparison.a);
    const ReportJson runB = summaryObject(b, comparison.b);
    ReportJson json;
    json["headline"] = comparisonHeadline(comparison, effects);
    json["effects"] = effects != nullptr ? effectsJson(*effects) : nullptr;
    json["repeats"] = effects == nullptr || effects->isExact() ? 0 : effects->repeats().size();
    json["exact"] = effects != nullptr && effects->isExact();
    json["work_over_time"] = effects != nullptr ? workOverTimeJson(*effects) : nullptr;
    json["parting"] = nullptr;
    if (const auto& parting = comparison.parting)
        json["parting"] = {{"at", secondsJson(parting->inA.time)}, {"text", parting->text}};
    json["horizon"] = nullptr;
    if (comparison.from != kNever)
        json["horizon"] = {{"from", secondsJson(comparison.from)},
                           {"until", secondsJson(comparison.until)},
                           {"utilization_a", comparison.utilizationInHorizonA},
                           {"utilization_b", comparison.utilizationInHorizonB}};
    json["utilization_lost"] = comparison.a.utilization - comparison.b.utilization;
    json["makespan_lost"] = comparison.b.makespan - comparison.a.makespan;
    json["lost_unit_hours"] = comparison.b.lostUnitHours - comparison.a.lostUnitHours;
    json["victims"] = effectJson("victim", comparison.victims, a, comparison);
    json["victims_lost_unit_hours"] = comparison.victimsLostUnitHours;
    json["later"] = effectJson("later", comparison.later, a, comparison);
    json["earlier"] = effectJson("earlier", comparison.earlier, a, comparison);
    json["unmatched_jobs"] = comparison.unmatchedJobs;
    json["difference"] = metricDifferences(runA, runB);
    json["a"] = runA;
    json["b"] = runB;
    return jsonDocument(json);
}

} // namespace toroscope
