#include "core/base/phrases.h"
#include "core/machine/group_text.h"
#include "core/machine/names.h"
#include "core/policy/allocate/slurm/node_rule.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <ranges>

namespace toroscope {
namespace {

constexpr std::array<std::string_view, 6> kTorusCode{
    NodeRule::kCountCode,
    NodeRule::kSegmentCode,
    "    find the tori with a free box of a listed placement of its size; if none: wait",
    "    keep to the one with the fewest nodes free, and its first such placement",
    "    pick the box that overlaps the fewest free boxes of the next larger placement",
    "    take its nodes",
};
enum TorusLine : std::uint8_t { kToriLine = 2, kTorusLine, kOverlapLine, kBoxLine };

/// The boxes of one placement in one torus. A box is known by its index among each axis's anchors.
class TorusBoxes {
public:
    TorusBoxes(const NodeTorus& torus, const TorusPlacement& placement)
        : m_torus(&torus), m_placement(&placement) {}

    int volume() const { return m_placement->volume(); }
    int countAlong(int axis) const { return static_cast<int>(m_placement->anchors[axis].size()); }
    int count() const { return countAlong(0) * countAlong(1) * countAlong(2); }
    int numberOf(const Xyz& box) const {
        return (box[0] * countAlong(1) + box[1]) * countAlong(2) + box[2];
    }
    Xyz anchorOf(const Xyz& box) const {
        const auto& anchors = m_placement->anchors;
        return {anchors[0][box[0]], anchors[1][box[1]], anchors[2][box[2]]};
    }
    std::string shapeText() const {
        return dimsText({m_placement->sides.begin(), m_placement->sides.end()}, "×");
    }

    /// Whether `holds(host)` for each of its positions, asking no further than it must.
    template <typename Holds>
    bool allHosts(const Xyz& box, const Holds& holds) const {
        const Xyz anchor = anchorOf(box);
        const Xyz& sides = m_placement->sides;
        const auto along = [&](int axis, int step) {
            const int at = anchor[axis] + step;
            return at < m_torus->dims[axis] ? at : at - m_torus->dims[axis];
        };
        for (int z = 0; z < sides[2]; ++z) {
            for (int y = 0; y < sides[1]; ++y) {
                const int row = m_torus->cellAt({0, along(1, y), along(2, z)});
                for (int x = 0; x < sides[0]; ++x)
                    if (!holds(m_torus->cells[row + along(0, x)])) return false;
            }
        }
        return true;
    }

    bool isFree(const Xyz& box, const PartSet& free) const {
        return allHosts(
            box, [&](int host) { return host != NodeTorus::kNoHost && free.contains(host); });
    }

    /// Goes through the free ones, x outermost, until `isEnough(box)`. Returns whether one was.
    template <typename IsEnough>
    bool findFree(const PartSet& free, const IsEnough& isEnough) const {
        const Xyz counts{countAlong(0), countAlong(1), countAlong(2)};
        for (int x = 0; x < counts[0]; ++x)
            for (int y = 0; y < counts[1]; ++y)
                for (int z = 0; z < counts[2]; ++z)
                    if (const Xyz box{x, y, z}; isFree(box, free) && isEnough(box)) return true;
        return false;
    }

    bool anyFree(const PartSet& free) const {
        return findFree(free, [](const Xyz&) { return true; });
    }

    void addHostsOf(const Xyz& box, PartList& hosts) const {
        allHosts(box, [&](int host) {
            hosts.add(host);
            return true;
        });
    }

    /// For each of its anchors along the axis, those of `other` whose spans meet that one's.
    std::vector<std::vector<int>> meetings(const TorusBoxes& other, int axis) const {
        const int side = m_torus->dims[axis];
        std::vector<int> otherAt(side, -1);
        for (int index = 0; index < other.countAlong(axis); ++index)
            otherAt[other.m_placement->anchors[axis][index]] = index;
        const int reach = other.m_placement->sides[axis] - 1;
        const int width = std::min(side, reach + m_placement->sides[axis]);
        std::vector<std::vector<int>> met;
        for (const int anchor : m_placement->anchors[axis]) {
            std::vector<int>& own = met.emplace_back();
            for (int step = 0; step < width; ++step)
                if (const int index = otherAt[(anchor + side - reach + step) % side]; index >= 0)
                    own.push_back(index);
        }
        return met;
    }

private:
    const NodeTorus* m_torus;
    const TorusPlacement* m_placement;
};

struct TorusChoice {
    TorusBoxes boxes;
    std::optional<TorusBoxes> larger; ///< the first listed of the next larger size
    std::array<std::vector<std::vector<int>>, 3> meetings;
};

/// Counts the wholly free boxes of the next larger placement that a box overlaps.
class OverlapCounter {
public:
    OverlapCounter(const TorusChoice& choice, const PartSet& free)
        : m_choice(choice), m_free(free), m_known(choice.larger ? choice.larger->count() : 0, -1) {}

    /// It stops at `most`.
    int count(const Xyz& box, int most) {
        if (!m_choice.larger) return 0;
        int count = 0;
        for (const int x : m_choice.meetings[0][box[0]])
            for (const int y : m_choice.meetings[1][box[1]])
                for (const int z : m_choice.meetings[2][box[2]])
                    if (isFree({x, y, z}) && ++count == most) return count;
        return count;
    }

private:
    bool isFree(const Xyz& larger) {
        std::int8_t& known = m_known[m_choice.larger->numberOf(larger)];
        if (known < 0) known = m_choice.larger->isFree(larger, m_free) ? 1 : 0;
        return known > 0;
    }

    const TorusChoice& m_choice;
    const PartSet& m_free;
    std::vector<std::int8_t> m_known;
};

class TorusRule final : public NodeRule {
public:
    explicit TorusRule(const Cluster& cluster) {
        for (const NodeTorus& torus : cluster.tori) {
            PlannedTorus& planned = m_tori.emplace_back(PlannedTorus{torus.name});
            for (const int host : torus.cells)
                if (host != NodeTorus::kNoHost) planned.hosts.add(host);
            for (const TorusPlacement& placement : torus.placements)
                planned.choices.push_back(choiceOf(torus, placement));
        }
    }

    std::span<const std::string_view> code() const override { return kTorusCode; }

    bool choose(NodeSearch& search, int size) const override {
        const PlannedTorus* best = nullptr;
        const TorusChoice* choice = nullptr;
        int fewest = kMaxUnits;
        for (const PlannedTorus& torus : m_tori) {
            const int free = search.freeIn(torus.hosts);
            if (free < size || free >= fewest) continue;
            if (const TorusChoice* found = firstWithFreeBox(search, torus, size)) {
                best = &torus;
                choice = found;
                fewest = free;
            }
        }
        if (search.tells()) tellTori(search, size, best);
        if (best != nullptr) takeBox(search, *best, *choice);
        return best != nullptr;
    }

    int segmentsThatFit(NodeSearch& search, int size, int most) const override {
        if (most > 1) return NodeRule::segmentsThatFit(search, size, most);
        const auto hasRoom = [&](const PlannedTorus& torus) {
            return search.freeIn(torus.hosts) >= size && firstWithFreeBox(search, torus, size);
        };
        return std::ranges::any_of(m_tori, hasRoom) ? 1 : 0;
    }

    int largest(const NodeSearch& search) const override {
        int most = 0;
        for (const PlannedTorus& torus : m_tori) {
            const int free = search.freeIn(torus.hosts);
            for (const auto& choice : std::views::reverse(torus.choices))
                if (const int volume = choice.boxes.volume();
                    volume > most && volume <= free && choice.boxes.anyFree(search.free()))
                    most = volume;
        }
        return most;
    }

    bool segmentsCanClash(int size) const override { return size > 1; }

private:
    struct PlannedTorus {
        std::string name;
        PartList hosts;
        std::vector<TorusChoice> choices;
    };

    static TorusChoice choiceOf(const NodeTorus& torus, const TorusPlacement& placement) {
        TorusChoice choice{{torus, placement}};
        const auto larger = std::ranges::upper_bound(torus.placements, placement.volume(), {},
                                                     &TorusPlacement::volume);
        if (larger == torus.placements.end()) return choice;
        choice.larger.emplace(torus, *larger);
        for (int axis = 0; axis < 3; ++axis)
            choice.meetings.at(axis) = choice.boxes.meetings(*choice.larger, axis);
        return choice;
    }

    static const TorusChoice* firstWithFreeBox(const NodeSearch& search, const PlannedTorus& torus,
                                               int size) {
        for (const TorusChoice& choice : torus.choices)
            if (choice.boxes.volume() == size && choice.boxes.anyFree(search.free()))
                return &choice;
        return nullptr;
    }

    static void takeBox(NodeSearch& search, const PlannedTorus& torus, const TorusChoice& choice) {
        OverlapCounter overlaps(choice, search.free());
        Xyz best{};
        int fewest = std::numeric_limits<int>::max();
        choice.boxes.findFree(search.free(), [&](const Xyz& box) {
            if (const int count = overlaps.count(box, fewest); count < fewest) {
                best = box;
                fewest = count;
            }
            return fewest == 0;
        });
        if (search.tells()) tellBoxes(search, torus, choice, best, fewest);
        choice.boxes.allHosts(best, [&](int host) {
            search.take(host);
            return true;
        });
        if (search.tells()) search.tellTaken(kBoxLine, ".");
    }

    void tellTori(NodeSearch& search, int size, const PlannedTorus* best) const {
        if (best == nullptr) {
            const int most = largest(search);
            search.refuse(
                kToriLine,
                fmt::format("no listed box of {} is wholly free{}", countedAs(size, "node"),
                            most > 0 ? fmt::format("; the largest that is has {}", most) : ""));
            return;
        }
        if (m_tori.size() == 1) return;
        std::vector<const PlannedTorus*> roomy;
        PartList weighed;
        for (const PlannedTorus& torus : m_tori) {
            if (firstWithFreeBox(search, torus, size) == nullptr) continue;
            roomy.push_back(&torus);
            weighed.add(torus.hosts);
        }
        const auto withCount = [&](const PlannedTorus* torus) {
            return fmt::format("{} ({} free)", torus->name, search.freeIn(torus->hosts));
        };
        search.weigh(kToriLine,
                     fmt::format("Tori with a free box of {}: {}.", countedAs(size, "node"),
                                 firstFew(roomy, withCount, 4)),
                     weighed);
        if (roomy.size() > 1)
            search.weigh(kTorusLine,
                         fmt::format("The first with the fewest free is {}.", withCount(best)),
                         weighed, best->hosts);
    }

    static void tellBoxes(NodeSearch& search, const PlannedTorus& torus, const TorusChoice& choice,
                          const Xyz& best, int overlapped) {
        int count = 0;
        PartList weighed;
        choice.boxes.findFree(search.free(), [&](const Xyz& box) {
            ++count;
            choice.boxes.addHostsOf(box, weighed);
            return false;
        });
        std::string sentence = fmt::format("{} has {} of {}. The one at {} is ", torus.name,
                                           countedAs(count, "free box"), choice.boxes.shapeText(),
                                           fmt::join(choice.boxes.anchorOf(best), ","));
        if (count == 1) {
            sentence += "the only choice.";
        } else if (!choice.larger) {
            sentence += "the first, and there is no larger placement to keep room for.";
        } else {
            sentence += fmt::format("the first that overlaps the fewest free boxes of {}: {}.",
                                    choice.larger->shapeText(), overlapped);
        }
        PartList chosen;
        choice.boxes.addHostsOf(best, chosen);
        search.weigh(kOverlapLine, std::move(sentence), weighed, chosen);
    }

    std::vector<PlannedTorus> m_tori;
};

} // namespace

NodeRulePtr makeTorusRule(const ClusterMachine& machine) {
    return std::make_shared<TorusRule>(machine.cluster());
}

} // namespace toroscope
