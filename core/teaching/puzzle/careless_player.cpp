#include "core/teaching/puzzle/careless_player.h"

#include "core/machine/switched/placing.h"
#include "core/policy/allocate/trace.h"

#include <algorithm>
#include <map>
#include <span>
#include <string_view>

namespace toroscope {

std::size_t CarelessPlayer::StateHash::operator()(const State& state) const {
    return std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(state.data()), std::span(state).size_bytes()});
}

const std::vector<PositionSets>& CarelessPlayer::placesFor(const Question& question,
                                                           const Allocator& finder) {
    m_state = question.available.words();
    m_state.insert(m_state.end(), question.request.shape.begin(), question.request.shape.end());
    m_state.push_back(static_cast<std::uint64_t>(question.request.topology));
    if (const auto known = m_places.find(m_state); known != m_places.end()) return known->second;
    constexpr std::size_t kMostStates = 200'000;
    if (m_places.size() >= kMostStates) m_places.clear();
    std::vector<PositionSets>& found = m_places[m_state];
    if (!finder.fits(question)) return found;
    Trace trace;
    finder.propose(question, &trace);
    for (const Candidate& candidate : trace.candidates)
        if (candidate.serves()) found.push_back(candidate.sets);
    return found;
}

std::optional<CarelessPlayer::Play> CarelessPlayer::play(const RunSetup& setup,
                                                         const Random& random, Time limit) {
    const Workload& workload = *setup.workload;
    PartSet available = setup.machine->allParts();
    std::multimap<Time, PartList> running;
    Play played;
    for (Time now{}; played.moves.size() < workload.jobs.size();) {
        const std::size_t job = played.moves.size();
        const Time end = now + workload.jobs[job].run;
        if (end > limit) return std::nullopt;
        const Request& request = workload.requestOf(static_cast<JobId>(job));
        const auto& places = placesFor({available, request}, *setup.allocator);
        if (places.empty()) {
            if (running.empty()) return std::nullopt;
            for (now = running.begin()->first; running.contains(now);
                 running.erase(running.begin()))
                available.add(running.begin()->second);
            continue;
        }
        const int pick = random.forItem(job).between(0, static_cast<int>(places.size()) - 1);
        Placement placed =
            placeOn(*setup.machine, available, places[pick], request.topology).value();
        available.remove(placed.parts);
        running.emplace(end, std::move(placed.parts));
        played.moves.push_back(placed.order);
        played.makespan = std::max(played.makespan, end);
    }
    return played;
}

} // namespace toroscope
