#include "core/teaching/puzzle/puzzle.h"

#include "core/analysis/explain/job_life.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/engine/batch.h"
#include "core/engine/timeline.h"
#include "core/machine/names.h"
#include "core/machine/switched/placing.h"
#include "core/policy/allocate/trace.h"
#include "core/scenario/prepare.h"

#include <fmt/format.h>

#include <algorithm>

namespace toroscope {
namespace {

/// Named here, so that an allocator added later changes no puzzle and no score.
constexpr std::array<std::string_view, 3> kPuzzleRivals{"fewest-links", "largest-free",
                                                        "first-fit"};
constexpr int kPuzzleDraws = 40;
constexpr int kCarelessPlays = 60;

/// A player who takes any place that will do.
class CarelessPlayer : public Allocator {
public:
    CarelessPlayer(RunSetupPtr exhaustive, Random random)
        : m_exhaustive(std::move(exhaustive)), m_random(random) {}

    std::optional<Placement> propose(const Question& question, Trace* /*trace*/) const override {
        if (!fits(question)) return std::nullopt;
        Trace trace;
        m_exhaustive->allocator->propose(question, &trace);
        std::erase_if(trace.candidates, [](const Candidate& each) { return !each.serves(); });
        const int pick = m_random.forItem(indexOf(question.job))
                             .between(0, static_cast<int>(trace.candidates.size()) - 1);
        return placeOn(*m_exhaustive->machine, question.available, trace.candidates[pick].sets,
                       question.request.topology);
    }
    bool fits(const Question& question) const override {
        return m_exhaustive->allocator->fits(question);
    }

private:
    RunSetupPtr m_exhaustive;
    Random m_random;
};

Scenario drawPuzzle(const PuzzleLevel& level, Random random) {
    Scenario scenario;
    scenario.title = fmt::format("Be the allocator: {}", level.title);
    scenario.settings.set("network", level.network);
    scenario.settings.set("dims", dimsText(level.dims));
    scenario.settings.set("max-hops", std::to_string(level.maxHops));
    scenario.settings.set("scheduler", "fcfs");
    // It finds a place whenever there is one, so it tells when the player's turn comes.
    scenario.settings.set("allocator", "fewest-links");
    for (int job = 1; job <= level.jobs; ++job) {
        HandJob& drawn = scenario.jobs.emplace_back(HandJob{.id = std::to_string(job)});
        drawn.shape = level.shapes[random.between(0, static_cast<int>(level.shapes.size()) - 1)];
        drawn.run = std::chrono::hours(random.between(1, 6));
        drawn.topology = random.chance(level.torusShare) ? Topology::Torus : Topology::Mesh;
    }
    return scenario;
}

Time makespanOfRun(const RunSetupPtr& setup) {
    return fromSeconds(runToEnd(setup, Keep::SummaryOnly).summary.makespan);
}

/// In ascending order.
std::vector<Time> carelessMakespans(const RunSetupPtr& setup, const Random& random) {
    std::vector<Time> makespans;
    for (int play = 0; play < kCarelessPlays; ++play) {
        auto careless = std::make_shared<RunSetup>(*setup);
        careless->allocator = std::make_shared<CarelessPlayer>(setup, random.forItem(play));
        makespans.push_back(makespanOfRun(careless));
    }
    std::ranges::sort(makespans);
    return makespans;
}

Scenario withAllocator(Scenario scenario, std::string_view allocator) {
    scenario.settings.set("allocator", allocator);
    return scenario;
}

} // namespace

Puzzle::Puzzle(const PuzzleLevel& level, std::int64_t seed) : m_level(&level), m_seed(seed) {
    const Random stream(seed, level.id);
    int bestMerit = -1;
    for (int draw = 0; draw < kPuzzleDraws && bestMerit < 3; ++draw) {
        const Scenario scenario = drawPuzzle(level, stream.forItem(draw));
        const RunSetupPtr setup = prepare(scenario);
        m_machine = setup->machine;
        std::vector<Rival> rivals;
        rivals.reserve(kPuzzleRivals.size());
        for (const std::string_view name : kPuzzleRivals)
            rivals.push_back({name, makespanOfRun(prepare(withAllocator(scenario, name)))});
        std::ranges::stable_sort(rivals, {}, &Rival::makespan);
        const Time best = rivals.front().makespan;
        const auto careless = carelessMakespans(setup, Random(seed, "careless").forItem(draw));
        const int merit =
            (careless[careless.size() / 2] > best ? 2 : 0) + (careless.front() < best ? 1 : 0);
        if (merit <= bestMerit) continue;
        bestMerit = merit;
        m_scenario = scenario;
        m_rivals = std::move(rivals);
        m_par = std::min(best, careless.front());
    }
}

RunSetupPtr Puzzle::prepare(const Scenario& scenario) const {
    LogCache noLogs;
    return prepareRun(scenario, noLogs, {}, std::span(&m_machine, m_machine ? 1 : 0)).setup;
}

Scenario Puzzle::pinned(const PuzzleMoves& moves) const {
    Scenario scenario = m_scenario;
    for (std::size_t job = 0; job < moves.size(); ++job) {
        scenario.jobs[job].positions = moves[job];
        scenario.jobs[job].shape.reset();
    }
    return scenario;
}

Puzzle::Standing Puzzle::after(const PuzzleMoves& moves) const {
    if (moves.size() > m_scenario.jobs.size())
        throw InputError(
            fmt::format("there are {} moves, for {} jobs", moves.size(), m_scenario.jobs.size()));
    PuzzleMoves made;
    while (true) {
        Timeline timeline(prepare(pinned(made)));
        timeline.extendToEnd();
        const History& history = timeline.history();
        if (made.size() == m_scenario.jobs.size()) {
            timeline.seek(history.last());
            const double makespan = history.ending()->makespan;
            return {std::make_shared<const Snapshot>(timeline.snapshot()), std::nullopt,
                    std::lround(100 * toSeconds(m_rivals.front().makespan) / makespan)};
        }
        const auto next = static_cast<JobId>(made.size());
        const std::size_t start = JobLife(history, next, history.steps().size()).starts.front();
        timeline.seek({start, history.steps()[start].time});
        auto snapshot = std::make_shared<const Snapshot>(timeline.snapshot());
        if (made.size() == moves.size()) return {std::move(snapshot), next};

        const Orders& move = moves[made.size()];
        const Request& request = snapshot->workload().requestOf(next);
        Dims sides{move[0].size(), move[1].size(), move[2].size()};
        std::ranges::sort(sides, std::greater{});
        const auto refuse = [&](const std::string& cause) {
            throw InputError(fmt::format("move {}: {}", made.size() + 1, cause));
        };
        if (sides != request.shape) refuse("the job's shape is " + dimsText(request.shape));
        if (const auto outside = m_machine->flawIn(move)) refuse(*outside);
        if (!m_machine->placeAt(snapshot->available, move, request.topology))
            refuse("those units are not free then, or cannot be wired");
        made.push_back(move);
    }
}

Study Puzzle::studyOf(const PuzzleMoves& moves) const {
    Study study(pinned(moves));
    study.branches.front().name = "your moves";
    for (const Rival& rival : m_rivals)
        study.branches.push_back(
            {std::string(rival.allocator), withAllocator(m_scenario, rival.allocator)});
    study.beside = 1;
    return study;
}

std::int64_t seedOfStudent(std::string_view name) {
    const std::string lower = lowerCase(name);
    const auto words = splitAtAny(lower, " \t");
    if (words.empty()) return 1;
    return Random(0, fmt::to_string(fmt::join(words, " "))).between(2, kLargestPuzzleSeed);
}

} // namespace toroscope
