#include "core/report/metric_words.h"

#include <array>

namespace toroscope {
namespace {

/// A metric holds only views of its labels, so they are spelt out.
struct HourLabels {
    std::string_view unitNoun;
    std::string_view lost;
    std::string_view lostInPanel;
    std::string_view preempted;
};

constexpr std::array kHourLabels{
    HourLabels{"node", "Lost node-hours", "Node-hours lost", "Node-hours preempted"},
    HourLabels{"chip", "Lost chip-hours", "Chip-hours lost", "Chip-hours preempted"},
    HourLabels{"slot", "Lost slot-hours", "Slot-hours lost", "Slot-hours preempted"}};

} // namespace

std::string_view failingPartNoun(const Machine& machine) {
    if (machine.linkCount() == 0) return "link";
    const PartSet& all = machine.allParts();
    const PartId last = all.firstWords(static_cast<int>(all.words().size())).last();
    if (machine.partNoun(last) != "switch") return "link";
    return machine.partNoun(64 * machine.unitWords()) == "switch" ? "switch" : "link or switch";
}

RunMetric wordedFor(const Machine& machine, RunMetric metric) {
    if (metric.key == "unit_failures" && machine.unitsPerHost() > 1) {
        metric.label = "Host failures";
        metric.briefHelp = "Times that a host, or a part of one, failed. Drains do not count.";
        metric.help = "How many times a host, or a part of one, failed. Draining does not count.";
    }
    for (const HourLabels& labels : kHourLabels) {
        if (labels.unitNoun != machine.unitNoun()) continue;
        if (metric.key == "preempted_unit_hours") metric.label = labels.preempted;
        if (metric.key == "lost_unit_hours") {
            metric.label = labels.lost;
            metric.panelLabel = labels.lostInPanel;
            metric.help = metric.briefHelp;
        }
    }
    if (metric.key != "link_failures") return metric;
    if (const std::string_view noun = failingPartNoun(machine); noun == "switch") {
        metric.label = "Switch failures";
        metric.briefHelp = "Times that a switch went down.";
        metric.help = "How many times a switch went down.";
    } else if (noun != "link") {
        metric.label = "Link or switch failures";
        metric.briefHelp = "Times that a link or a switch went down.";
        metric.help = "How many times a link or a switch went down.";
    }
    return metric;
}

} // namespace toroscope
