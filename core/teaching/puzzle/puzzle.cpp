#include "core/teaching/puzzle/puzzle.h"

#include "core/analysis/explain/job_life.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/engine/batch.h"
#include "core/engine/timeline.h"
#include "core/machine/names.h"
#include "core/policy/allocate/registry.h"
#include "core/scenario/prepare.h"
#include "core/teaching/puzzle/careless_player.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <numeric>

namespace toroscope {
namespace {

/// Named here, so that an allocator added later changes no puzzle and no score.
constexpr std::array<std::string_view, 3> kPuzzleRivals{"fewest-links", "largest-free",
                                                        "first-fit"};
constexpr int kPuzzleDraws = 40;
constexpr int kCarelessPlays = 60;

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
        HandJob& drawn = scenario.jobs.edit().emplace_back(HandJob{.id = std::to_string(job)});
        drawn.shape = level.shapes[random.between(0, static_cast<int>(level.shapes.size()) - 1)];
        drawn.run = std::chrono::hours(random.between(1, 6));
        drawn.topology = random.chance(level.torusShare) ? Topology::Torus : Topology::Mesh;
    }
    return scenario;
}

Time makespanOfRun(const RunSetupPtr& setup) {
    return fromSeconds(runToEnd(setup, Keep::SummaryOnly).summary.makespan);
}

/// Were any free units as good as any others. Jobs start in order, so no play can be quicker.
Time leastMakespan(const Scenario& scenario, int units) {
    std::multimap<Time, int> ends;
    Time now{};
    for (const HandJob& job : scenario.jobs) {
        const int size = std::reduce(job.shape->begin(), job.shape->end(), 1, std::multiplies());
        for (; units < size; ends.erase(ends.begin())) {
            now = std::max(now, ends.begin()->first);
            units += ends.begin()->second;
        }
        units -= size;
        ends.emplace(now + job.run, size);
    }
    return ends.rbegin()->first;
}

/// How good a puzzle one draw makes.
struct Trial {
    static constexpr int kCarelessnessLoses = 2;
    static constexpr int kCanBeWon = 1;

    int merit = 0;
    std::optional<CarelessPlayer::Play> winner; ///< the quickest play that beat the allocators
};

/// Gives up once the merit cannot pass `meritToBeat`.
Trial tryCarelessly(CarelessPlayer& player, const RunSetup& setup, const Random& random, Time best,
                    Time least, int meritToBeat) {
    const int ifWon = best > least ? Trial::kCanBeWon : 0;
    Trial trial{Trial::kCarelessnessLoses + ifWon};
    for (int play = 0, asGood = 0; play < kCarelessPlays && trial.merit > meritToBeat; ++play) {
        auto played = player.play(setup, random.forItem(play), best);
        if (!played) continue;
        if (++asGood > kCarelessPlays / 2) trial.merit = ifWon;
        if (played->makespan < (trial.winner ? trial.winner->makespan : best))
            trial.winner = std::move(played);
    }
    if (!trial.winner) trial.merit -= ifWon;
    return trial;
}

PuzzleMoves movesOfRun(const RunSetupPtr& setup) {
    const StepLog steps = runToEnd(setup).steps;
    PuzzleMoves moves;
    for (std::size_t index = 0; index < steps.size(); ++index)
        if (steps[index].kind == StepKind::Start) moves.push_back(steps[index].placement->order);
    return moves;
}

/// Much sooner than preparing the run again, which builds the machine's wiring tables.
RunSetupPtr withAllocator(RunSetup setup, std::string_view allocator) {
    setup.allocatorName = allocator;
    setup.allocator = makeAllocator(allocator, setup.allocatorContext);
    return std::make_shared<const RunSetup>(std::move(setup));
}

Scenario withAllocator(Scenario scenario, std::string_view allocator) {
    scenario.settings.set("allocator", allocator);
    return scenario;
}

} // namespace

Puzzle::Puzzle(const PuzzleLevel& level, std::int64_t seed) : m_level(&level), m_seed(seed) {
    CarelessPlayer player;
    make(player);
}

Puzzle::Puzzle(const PuzzleLevel& level, std::int64_t seed, CarelessPlayer& player)
    : m_level(&level), m_seed(seed) {
    make(player);
}

void Puzzle::make(CarelessPlayer& player) {
    const Random stream(m_seed, m_level->id);
    m_machine = player.machine;
    Trial kept{.merit = -1};
    constexpr int kFullMerit = Trial::kCarelessnessLoses + Trial::kCanBeWon;
    for (int draw = 0; draw < kPuzzleDraws && kept.merit < kFullMerit; ++draw) {
        const Scenario scenario = drawPuzzle(*m_level, stream.forItem(draw));
        const RunSetupPtr setup = prepare(scenario);
        m_machine = player.machine = setup->machine;
        std::vector<Rival> rivals;
        rivals.reserve(kPuzzleRivals.size());
        for (const std::string_view name : kPuzzleRivals)
            rivals.push_back({name, makespanOfRun(withAllocator(*setup, name))});
        std::ranges::stable_sort(rivals, {}, &Rival::makespan);
        Trial trial = tryCarelessly(player, *setup, Random(m_seed, "careless").forItem(draw),
                                    rivals.front().makespan,
                                    leastMakespan(scenario, m_machine->unitCount()), kept.merit);
        if (trial.merit <= kept.merit) continue;
        kept = std::move(trial);
        m_scenario = scenario;
        m_rivals = std::move(rivals);
    }
    const Rival& rival = m_rivals.front();
    m_par = kept.winner ? kept.winner->makespan : rival.makespan;
    m_bestMoves = kept.winner ? kept.winner->moves
                              : movesOfRun(prepare(withAllocator(m_scenario, rival.allocator)));
}

RunSetupPtr Puzzle::prepare(const Scenario& scenario) const {
    LogCache noLogs;
    return prepareRun(scenario, noLogs, {}, std::span(&m_machine, m_machine ? 1 : 0)).setup;
}

Scenario Puzzle::pinned(const PuzzleMoves& moves) const {
    Scenario scenario = m_scenario;
    for (std::size_t job = 0; job < moves.size(); ++job) {
        scenario.jobs.edit()[job].positions = moves[job];
        scenario.jobs.edit()[job].shape.reset();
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

std::string plainStudentName(std::string_view name) {
    const std::string lower = lowerCase(name);
    return fmt::to_string(fmt::join(splitAtAny(lower, " \t"), " "));
}

std::int64_t seedOfStudent(std::string_view name) {
    const std::string plain = plainStudentName(name);
    return plain.empty() ? 1 : Random(0, plain).between(2, kLargestPuzzleSeed);
}

} // namespace toroscope
