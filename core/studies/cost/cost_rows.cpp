#include "core/base/table/csv_writer.h"
#include "core/report/json_values.h"
#include "core/studies/cost/cable_study.h"

#include <algorithm>
#include <cmath>

namespace toroscope::cost {
namespace {

ReportJson finiteJson(std::optional<double> value) {
    return value && std::isfinite(*value) ? ReportJson(*value) : ReportJson();
}

void addBounded(ReportJson& row, const std::string& key, const std::optional<Bounded>& figure) {
    for (const char* ending : {"", "_low", "_high"})
        row[key + ending] = nullptr;
    if (!figure) return;
    row[key] = figure->value;
    if (!figure->interval) return;
    row[key + "_low"] = finiteJson(figure->interval->first);
    row[key + "_high"] = finiteJson(figure->interval->second);
}

ReportJson shareRowJson(const ShareRow& row) {
    ReportJson json{{"torus_fraction", row.torusShare}};
    addBounded(json, "torus_cost", row.torus.cost);
    addBounded(json, "multi_torus_cost", row.multiTorus.cost);
    addBounded(json, "advantage", row.advantage);
    addBounded(json, "torus_delivered", row.torus.share);
    addBounded(json, "multi_torus_delivered", row.multiTorus.share);
    json["remark"] = row.remark;
    return json;
}

ReportJson pricesJson(const Prices& prices) {
    ReportJson json;
    for (const PriceField& field : kPriceFields) {
        std::string key(field.name);
        std::ranges::replace(key, '-', '_');
        json[key] = prices.*field.member;
    }
    json["example_prices"] = prices == Prices{};
    return json;
}

ReportJson pricedMachineJson(const PricedMachine& machine) {
    return {{"units", machine.units}, {"links", machine.links}, {"yearly_cost", machine.yearly}};
}

ReportJson breakEvenJson(const BreakEven& point) {
    constexpr std::array kKinds{"unknown", "always", "from", "never", "not-at-highest"};
    return {{"kind", kKinds.at(static_cast<std::size_t>(point.kind))},
            {"torus_fraction", finiteJson(point.share)},
            {"low", finiteJson(point.earliest)},
            {"high", finiteJson(point.latest)}};
}

} // namespace

std::string costCsv(const CableStudy& study) {
    std::string text;
    for (const ShareRow& row : study.rows) {
        ReportJson json = shareRowJson(row);
        json.update(pricesJson(study.prices));
        json["method"] = study.method + (study.complete ? "" : "; unfinished");
        json["version"] = TOROSCOPE_VERSION;
        std::vector<std::string> titles;
        std::vector<std::string> cells;
        for (const auto& [title, cell] : json.items()) {
            titles.push_back(title);
            if (cell.is_string())
                cells.push_back(cell.get<std::string>());
            else
                cells.push_back(cell.is_null() ? "" : cell.dump());
        }
        if (text.empty()) text = csvRow(titles);
        text += csvRow(cells);
    }
    return text;
}

std::string costJson(const CableStudy& study) {
    ReportJson rows = ReportJson::array();
    for (const ShareRow& row : study.rows)
        rows.push_back(shareRowJson(row));
    return jsonDocument({{"prices", pricesJson(study.prices)},
                         {"torus", pricedMachineJson(study.torus)},
                         {"multi_torus", pricedMachineJson(study.multiTorus)},
                         {"break_even", breakEvenJson(study.breakEven)},
                         {"shares", rows},
                         {"method", study.method},
                         {"version", TOROSCOPE_VERSION}});
}

} // namespace toroscope::cost
