#include "core/analysis/explain/contention.h"

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/machine/grid/spread.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope {
namespace {

std::string slowdownOpening(const Communication& model, const Contention& contention) {
    if (model.model == CommModel::Flow)
        return model.fraction ? "Its work takes" : "Its messages take";
    std::string text = fmt::format("Messages arrived by the last step: {} of {}",
                                   withCommas(contention.arrived), withCommas(contention.messages));
    if (contention.meanLatency)
        text += fmt::format(", in a mean of {:.1f} flit times", *contention.meanLatency);
    return text + ". By the flow model's estimate, they take";
}

} // namespace

std::optional<Contention> contentionOf(const Snapshot& snapshot, JobId job) {
    const RunningJob* running = snapshot.find(job);
    if (running == nullptr || !snapshot.traffic) return std::nullopt;
    const Grid& grid = *snapshot.machine().grid();
    std::vector<PartId> ranks = running->placement->ranks();
    ranks.resize(snapshot.workload()[job].size);
    Contention contention{meanPairwiseDistance(grid, ranks), dispersal(grid, ranks)};

    const LinkTraffic& traffic = *snapshot.traffic;
    const auto sender = traffic.senders.find(job);
    if (sender == traffic.senders.end()) return contention;
    const Communication& model = snapshot.setup->communication;
    const Footprint& footprint = *sender->second.footprint;
    contention.communicating = true;
    contention.timeCommunicating = snapshot.time - sender->second.since;
    contention.meanHops = footprint.meanHops;
    contention.crowding = crowdingOf(grid, footprint, traffic.totals);
    contention.messageTime = model.messageTime(contention.meanHops, contention.crowding);
    contention.compactTime = compactMessageTime(grid, model, static_cast<int>(ranks.size()));
    contention.slowdown = model.slowdown(contention.messageTime, contention.compactTime);
    contention.bottleneck = footprint.bottleneckIn(traffic.totals);
    if (contention.bottleneck) contention.sharers = sharersOf(traffic, *contention.bottleneck);
    contention.messages = sender->second.messages;
    contention.arrived = sender->second.arrived;
    contention.meanLatency = sender->second.meanLatency;
    return contention;
}

std::vector<LinkShare> sharersOf(const LinkTraffic& traffic, DirectedLink link) {
    std::vector<LinkShare> sharers;
    for (const auto& [job, sender] : traffic.senders)
        if (const Load load = sender.footprint->on(link); load > 0)
            sharers.push_back({job, 1.0 * load / loadOfOneFlit(traffic.routes->grid())});
    std::ranges::stable_sort(sharers, std::greater{}, &LinkShare::load);
    return sharers;
}

std::string contentionText(const RunSetup& setup, JobId job, const Contention& contention) {
    if (!contention.communicating) return "It is computing, and uses no link.";
    if (!contention.bottleneck) return "It is communicating, but a lone rank uses no link.";
    std::vector<JobId> others;
    for (const LinkShare& share : contention.sharers)
        if (share.job != job) others.push_back(share.job);
    const auto name = [&](JobId other) { return (*setup.workload)[other].name; };
    return fmt::format(
        "{} {:.2f} times as long as alone on a compact box. Its busiest link, {}, {}.",
        slowdownOpening(setup.communication, contention), contention.slowdown,
        directedLinkName(*setup.machine->grid(), *contention.bottleneck),
        others.empty() ? "carries no other job"
                       : fmt::format("is shared with job{} {}", others.size() == 1 ? "" : "s",
                                     firstFew(others, name)));
}

} // namespace toroscope
