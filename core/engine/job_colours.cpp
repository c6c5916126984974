#include "core/engine/job_colours.h"

#include "core/machine/host_layout.h"

#include <algorithm>
#include <bit>
#include <climits>
#include <functional>
#include <map>
#include <span>
#include <utility>

namespace toroscope {
namespace {

/// The 64 bits from `first` on, with zeros beyond either end.
std::uint64_t bitsFrom(std::span<const std::uint64_t> words, int first) {
    const auto word = [&](int index) {
        return index >= 0 && index < std::ssize(words) ? words[index] : 0;
    };
    const int shift = first & 63;
    const std::uint64_t low = word(first >> 6);
    return shift == 0 ? low : low >> shift | word((first >> 6) + 1) << (64 - shift);
}

/// The lower hosts of neighbouring pairs, by how far apart their numbers are. Each distance costs
/// time at every start, so an irregular cluster keeps only its commonest.
std::vector<std::pair<int, std::vector<int>>> hostsByStride(const Machine& machine) {
    constexpr std::size_t kMostStrides = 8;
    const auto* layout = dynamic_cast<const HostLayout*>(&machine);
    if (layout == nullptr) return {};
    std::map<int, std::vector<int>> hosts;
    for (const auto& [low, high] : layout->neighbouringHosts())
        hosts[high - low].push_back(low);
    std::vector<std::pair<int, std::vector<int>>> strides(hosts.begin(), hosts.end());
    std::ranges::stable_sort(strides, std::greater(),
                             [](const auto& stride) { return stride.second.size(); });
    strides.resize(std::min(strides.size(), kMostStrides));
    return strides;
}

} // namespace

JobColours::JobColours(std::size_t jobs)
    : m_chosen(std::make_shared<std::vector<std::atomic<std::uint8_t>>>(jobs)) {}

int JobColours::of(JobId job) const {
    const auto index = static_cast<std::size_t>(indexOf(job));
    const int chosen = m_chosen && index < m_chosen->size() ? (*m_chosen)[index].load() : 0;
    return chosen > 0 ? chosen - 1 : static_cast<int>(index % kJobColourCount);
}

JobColourer::JobColourer(const Machine& machine, std::size_t jobs)
    : m_colours(jobs), m_unitWords(machine.unitWords()) {
    m_units.fill(Bits(m_unitWords));
    int stride = 1;
    for (const int side : machine.dims()) {
        if (side == 1) continue;
        Axis& axis = m_axes.emplace_back(Axis{stride, PartSet(m_unitWords)});
        for (PartId block = 0; block < machine.unitCount(); block += stride * side)
            for (PartId unit = block; unit < block + stride * (side - 1); ++unit)
                axis.hasNext.add(unit);
        stride *= side;
    }
    const int perHost = machine.unitsPerHost();
    for (const auto& [apart, hosts] : hostsByStride(machine)) {
        Axis& axis = m_axes.emplace_back(Axis{apart * perHost, PartSet(m_unitWords)});
        for (const int host : hosts)
            for (int slot = 0; slot < perHost; ++slot)
                axis.hasNext.add(host * perHost + slot);
    }
}

void JobColourer::follow(const Step& step) {
    if (!step.placement) return;
    const bool starts = step.kind == StepKind::Start;
    auto& chosen = (*m_colours.m_chosen)[indexOf(step.job)];
    if (chosen == 0) chosen = choose(step.job, step.placement->parts) + 1;
    const int colour = chosen - 1;
    m_running[colour] += starts ? 1 : -1;
    for (const auto& [index, bits] : step.placement->parts.words()) {
        if (index >= m_unitWords) break;
        std::uint64_t& word = m_units[colour][index];
        word = starts ? word | bits : word & ~bits;
    }
}

int JobColourer::choose(JobId job, const PartList& parts) const {
    int best = 0;
    std::pair least(INT_MAX, INT_MAX);
    for (int turn = 0; turn < kJobColourCount; ++turn) {
        const int colour = (m_colours.of(job) + turn) % kJobColourCount;
        if (m_running[colour] == 0) return colour;
        if (std::pair(0, m_running[colour]) >= least) continue;
        const std::pair cost(facesBetween(parts, m_units[colour]), m_running[colour]);
        if (cost < least) std::tie(best, least) = std::pair(colour, cost);
    }
    return best;
}

int JobColourer::facesBetween(const PartList& parts, const Bits& others) const {
    int faces = 0;
    for (const auto& [index, bits] : parts.words()) {
        if (index >= m_unitWords) break;
        for (const auto& [stride, hasNext] : m_axes) {
            const int below = index * 64 - stride;
            faces += std::popcount(bits & hasNext.words()[index] &
                                   bitsFrom(others, index * 64 + stride));
            faces +=
                std::popcount(bits & bitsFrom(hasNext.words(), below) & bitsFrom(others, below));
        }
    }
    return faces;
}

} // namespace toroscope
