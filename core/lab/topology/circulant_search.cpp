#include "core/lab/topology/circulant_search.h"

#include "core/base/input_error.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/lab/topology/circulant_balls.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace toroscope::topology {
namespace {

/// The values that the generators after `first` may take. Multiplying by a unit turns the generator
/// that shares least with the number of nodes into a divisor of it, so `first` need only be one.
std::vector<int> generatorsAfter(const SearchRequest& request, int first) {
    std::vector<int> pool;
    for (int value = first + 1; 2 * value < request.nodes; ++value) {
        const int shared = std::gcd(value, request.nodes);
        if (request.among == Among::KRings ? shared == 1 : shared >= first) pool.push_back(value);
    }
    return pool;
}

class GeneratorSearch {
public:
    GeneratorSearch(const SearchRequest& request, Effort& effort,
                    const std::function<void(const SearchResult&)>& sofar)
        : m_request(request), m_effort(effort), m_sofar(sofar),
          m_balls(request.nodes, request.degree), m_ideal(m_balls.ideal()),
          m_free(request.degree / 2 - 1) {
        const int lastFirst = request.among == Among::All ? (request.nodes - 1) / 2 : 1;
        for (int first = 1; first <= lastFirst; ++first) {
            if (request.nodes % first != 0) continue;
            std::vector<int> pool = generatorsAfter(request, first);
            if (std::ssize(pool) < m_free) continue;
            double sets = 1;
            for (int taken = 0; taken < m_free; ++taken)
                sets *= static_cast<double>(std::ssize(pool) - taken) / (taken + 1);
            m_sets += sets;
            m_starts.push_back({first, std::move(pool)});
        }
    }

    SearchResult run() {
        m_exhaustive = m_effort.allows(m_sets * m_balls.stepsPerScore());
        if (m_effort.timesWanted <= Effort::kMostTimes)
            m_result.effortWanted = static_cast<int>(std::ceil(m_effort.timesWanted));
        tryPowers();
        m_result.tried = 0;
        if (m_exhaustive) {
            for (const Start& start : m_starts) {
                std::vector<int> generators = fixedPart(start);
                tryAll(generators, start.pool, m_free);
            }
        } else {
            climb();
        }
        m_result.tried = std::max<std::int64_t>(m_result.tried, 1);
        m_result.proven = m_exhaustive || m_best == m_ideal;
        if (m_result.proven) m_result.effortWanted = 0;
        m_result.share = 1;
        return m_result;
    }

private:
    struct Start {
        int first;
        std::vector<int> pool;
    };

    bool isOver() const {
        return m_best == m_ideal || (!m_exhaustive && m_balls.steps() >= m_effort.steps());
    }

    std::vector<int> fixedPart(const Start& start) const {
        if (m_request.degree % 2 == 0) return {start.first};
        return {start.first, m_request.nodes / 2};
    }

    std::optional<CirculantScore> attempt(std::span<const int> generators, std::int64_t limit) {
        const auto score = m_balls.score(generators, limit);
        ++m_result.tried;
        if (score && *score < m_best) {
            const std::int64_t nodes = m_request.nodes;
            m_best = *score;
            m_result.best = {m_request.nodes, {generators.begin(), generators.end()}};
            std::ranges::sort(m_result.best.generators);
            m_result.distances = {score->diameter, score->sum * nodes, nodes * (nodes - 1)};
        }
        if (m_balls.steps() >= m_nextReport) {
            constexpr double kStepsPerReport = 1e7;
            m_nextReport = m_balls.steps() + kStepsPerReport;
            m_result.share = std::min(m_exhaustive ? static_cast<double>(m_result.tried) / m_sets
                                                   : m_balls.steps() / m_effort.steps(),
                                      1.0);
            m_effort.report("the search", m_result.share);
            if (m_sofar) m_sofar(m_result);
        }
        return score;
    }

    /// Generators that grow by a constant factor are fair, and let bad sets be dropped early.
    void tryPowers() {
        std::vector<int> pool = m_starts.front().pool;
        std::vector<int> generators = fixedPart(m_starts.front());
        for (int index = 1; index <= m_free; ++index) {
            const double power = std::pow(m_request.nodes, index / (m_free + 1.0));
            const auto nearest =
                std::min(std::ranges::lower_bound(pool, std::lround(power)), pool.end() - 1);
            generators.push_back(*nearest);
            pool.erase(nearest);
        }
        attempt(generators, m_best.sum);
    }

    void tryAll(std::vector<int>& generators, std::span<const int> pool, int wanted) {
        if (wanted == 0) {
            attempt(generators, m_best.sum);
            return;
        }
        generators.push_back(0);
        for (std::size_t index = 0; index + wanted <= pool.size() && !isOver(); ++index) {
            generators.back() = pool[index];
            tryAll(generators, pool.subspan(index + 1), wanted - 1);
        }
        generators.pop_back();
    }

    /// From a random set, replaces one generator at a time with the best of many, while that gains.
    void climb() {
        constexpr int kMostOffers = 1000;
        Random random(1, "circulant search");
        for (std::size_t round = 0; m_free > 0 && !isOver(); ++round) {
            Start& start = m_starts[round % 2 == 0 ? 0 : round / 2 % m_starts.size()];
            std::vector<int>& pool = start.pool;
            const int size = static_cast<int>(pool.size());
            const auto draw = [&](int place) {
                std::swap(pool[place], pool[random.between(place, size - 1)]);
            };
            std::vector<int> generators = fixedPart(start);
            for (int place = 0; place < m_free; ++place) {
                draw(place);
                generators.push_back(pool[place]);
            }
            // A far worse set would fill the memory with rows.
            auto held = attempt(generators, 2 * m_best.sum);
            for (int idle = 0; held && idle < m_free && !isOver(); ++idle) {
                std::rotate(generators.end() - m_free, generators.end() - 1, generators.end());
                std::vector<int> trial = generators;
                for (int place = 0; place < std::min(size, kMostOffers) && !isOver(); ++place) {
                    draw(place);
                    if (std::ranges::count(generators, pool[place]) > 0) continue;
                    trial.back() = pool[place];
                    if (const auto score = attempt(trial, held->sum); score && *score < *held) {
                        held = score;
                        generators = trial;
                        idle = 0;
                    }
                }
            }
        }
    }

    SearchRequest m_request;
    Effort& m_effort;
    const std::function<void(const SearchResult&)>& m_sofar;
    CirculantBalls m_balls;
    CirculantScore m_ideal;
    int m_free; ///< generators to choose
    std::vector<Start> m_starts;
    double m_sets = 0;
    bool m_exhaustive = false;
    CirculantScore m_best{std::numeric_limits<std::int64_t>::max(), 0};
    SearchResult m_result{};
    double m_nextReport = 0;
};

} // namespace

void checkSearch(const SearchRequest& request) {
    const auto [nodes, degree, among] = request;
    if (nodes < 3 || nodes > kMostSearchedNodes)
        throw InputError("a search takes from 3 to " + withCommas(kMostSearchedNodes) + " nodes");
    if (degree < 2 || degree > kMostSearchedDegree)
        throw InputError(fmt::format("a search takes a degree from 2 to {}", kMostSearchedDegree));
    if (degree >= nodes)
        throw InputError(fmt::format("{} nodes allow a degree of at most {}", nodes, nodes - 1));
    if (degree % 2 == 1 && (nodes % 2 == 1 || among == Among::KRings))
        throw InputError(among == Among::KRings ? "a K-ring's degree is even"
                                                : "an odd degree needs an even number of nodes");
    const auto most = 2 * (std::ssize(generatorsAfter(request, 1)) + 1);
    if (among == Among::KRings && degree > most)
        throw InputError(
            fmt::format("a K-ring of {} nodes has a degree of at most {}", nodes, most));
}

SearchResult searchCirculants(const SearchRequest& request, Effort effort,
                              const std::function<void(const SearchResult&)>& sofar) {
    checkSearch(request);
    const int nodes = request.nodes;
    if (request.degree > 3) return GeneratorSearch(request, effort, sofar).run();

    // A ring, or one with its diameters. Their rows of bits would be too many, and the only other
    // connected set is the prism, which doubles the first generator.
    SearchResult result{.share = 1, .proven = true};
    const bool hasPrism = request.degree == 3 && request.among == Among::All && nodes % 4 == 2;
    for (int first = 1; first <= (hasPrism ? 2 : 1); ++first) {
        Circulant circulant{nodes, {first}};
        if (request.degree == 3) circulant.generators.push_back(nodes / 2);
        const Distances distances = *distancesOf(Interconnect(specText(circulant)), effort);
        if (result.tried++ > 0 && distances.sum >= result.distances.sum) continue;
        result.best = circulant;
        result.distances = distances;
    }
    return result;
}

std::string searchText(const SearchRequest& request, const SearchResult& result) {
    const std::string_view among = request.among == Among::All      ? "circulant"
                                   : request.among == Among::KRings ? "K-ring"
                                                                    : "circulant with generator 1";
    return fmt::format("{} has mean distance {:.4f} and diameter {}. ",
                       parseSpec(specText(result.best)).title, result.distances.mean(),
                       result.distances.diameter) +
           (result.proven ? fmt::format("No {} of this size and degree is better.", among)
                          : fmt::format("It is the best of {} sets tried; a better one may exist.",
                                        withCommas(result.tried)));
}

} // namespace toroscope::topology
