#include "core/workload/slot_columns.h"

#include "core/base/table/cells.h"
#include "core/base/text.h"
#include "core/workload/column_guess.h"
#include "core/workload/sacct.h"

namespace toroscope {
namespace {

/// From "8", from "cpu=8,gres/gpu=2", or from the "gpu:2" and "gpu:a100:2" of Slurm before 20.11.
int slotCountInCell(std::string_view cell, std::string_view resource) {
    if (cell.find('=') != std::string_view::npos) return slotCountOf(resourceCount(cell, resource));
    if (cell.find(':') == std::string_view::npos)
        return slotCountOf(parseNumber(cell).value_or(sacctCount(cell).value_or(0)));
    double gpus = 0;
    for (const std::string_view entry : splitAtAny(cell, ","))
        if (entry.starts_with("gpu:"))
            gpus += parseNumber(entry.substr(entry.rfind(':') + 1)).value_or(1);
    return slotCountOf(gpus);
}

int firstSlotCount(const TableReader& table, const std::vector<std::size_t>& columns,
                   std::string_view resource) {
    for (const std::size_t column : columns)
        if (const int count = slotCountInCell(table.cell(column), resource); count > 0)
            return count;
    return 0;
}

} // namespace

int slotCountOf(double count) {
    constexpr double kMostInAJob = 1e8;
    return count >= 1 && count <= kMostInAJob ? static_cast<int>(count) : 0;
}

SlotColumns::SlotColumns(const LogLayout& layout) {
    for (const bool asked : {false, true})
        for (std::size_t column = 0; column < layout.titles.size(); ++column) {
            const std::string key = titleKey(layout.titles[column]);
            if ((key.find("req") != std::string::npos) != asked) continue;
            const bool listsAll = key == "alloctres" || key == "reqtres";
            const bool counts = countsPartsOfNodes(layout.titles[column]);
            const bool ofGpus = key.find("gpu") != std::string::npos;
            if (listsAll || key == "allocgres" || (counts && ofGpus)) m_gpus.push_back(column);
            if (listsAll || (counts && !ofGpus)) m_cores.push_back(column);
        }
}

void SlotColumns::read(const TableReader& table, LogDetail& detail) const {
    detail.cores = firstSlotCount(table, m_cores, "cpu");
    detail.gpus = firstSlotCount(table, m_gpus, "gres/gpu");
}

} // namespace toroscope
