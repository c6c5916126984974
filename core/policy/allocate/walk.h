#pragma once

#include "core/machine/machine.h"

#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace toroscope {

/// One of the allocator's lists, such as the free page list, at one step.
struct WalkList {
    struct Item {
        std::string label;
        PartId node; ///< where it is: a page's or a block's corner, or a centre
    };

    std::string title;
    int length = 0;
    std::vector<Item> first; ///< no more than were asked for
};

/// What to show after one step. The spans point into the walk.
struct WalkFrame {
    int line = 0; ///< index into AllocationWalk::code
    std::string sentence;
    /// The nodes taken so far, in rank order; in a release, those given back.
    std::span<const PartId> moved;
    std::span<const PartId> inHand; ///< those that this step looks at
    std::span<const PartId> best;   ///< the best place so far, while others are weighed
    std::optional<PartId> focus;    ///< the centre or the corner that the step is about
    int available = 0;              ///< free pages or nodes: see AllocationWalk::grain
    std::vector<WalkList> lists;
};

/// The steps that an allocator takes to place one job or to release it. Recording a step formats
/// nothing, and a frame is worked out only when it is asked for.
class AllocationWalk {
public:
    /// The numbers of a sentence, which has {0}, {1} and {2} for them and {3} for the focus's name.
    using Numbers = std::array<std::int64_t, 3>;
    using Describe = std::function<WalkList::Item(int item)>;

    explicit AllocationWalk(MachinePtr machine) : m_machine(std::move(machine)) {}

    /// A few lines of pseudo-code.
    std::span<const std::string_view> code() const { return m_code; }
    /// What it hands out, such as "page" or "node", and how many units one has.
    std::string_view grain() const { return m_grain; }
    int unitsInGrain() const { return m_unitsInGrain; }
    std::size_t size() const { return m_steps.size(); }
    int lineAt(std::size_t step) const { return m_steps[step].line; }
    std::string sentenceAt(std::size_t step) const;
    WalkFrame frame(std::size_t step, std::size_t mostItems = 64) const;

    // For allocators. Changes show from the next call of `step` on. Texts must be static.

    void begin(std::span<const std::string_view> code, std::string_view grain, int available,
               int unitsInGrain = 1);
    /// A list of numbers, shown in ascending order. Returns its index.
    int addList(std::string title, PartSet items, Describe describe);
    void insert(int list, int item) { m_changes.push_back({list, item, true}); }
    void erase(int list, int item) { m_changes.push_back({list, item, false}); }
    void changeAvailable(int by) { m_available += by; }
    /// The nodes in hand, until the next call.
    void hold(std::span<const PartId> nodes);
    /// Adds to the nodes in hand.
    void holdAlso(std::span<const PartId> nodes);
    /// The best place so far, until the next call or `move`.
    void keepAsBest(std::span<const PartId> nodes);
    /// Takes or gives back the nodes, and holds them.
    void move(std::span<const PartId> nodes);
    void step(int line, std::string_view sentence, Numbers numbers = {},
              std::optional<PartId> focus = std::nullopt);
    /// A step whose sentence is already written out, such as one with users' names in it.
    void say(int line, std::string sentence, std::optional<PartId> focus = std::nullopt);

private:
    struct RecordedStep {
        std::string_view sentence; ///< if empty, the first number is an index into m_said
        Numbers numbers;
        std::optional<PartId> focus;
        int line;
        int available;
        std::uint32_t moved;
        std::uint32_t heldFrom;
        std::uint32_t heldTo;
        std::uint32_t changes;
        std::uint32_t bestFrom;
        std::uint32_t bestTo;
    };
    struct List {
        std::string title;
        PartSet atFirst;
        Describe describe;
    };
    struct Change {
        int list;
        int item;
        bool inserted;
    };

    WalkList listAfter(int list, std::size_t changes, std::size_t mostItems) const;

    MachinePtr m_machine;
    std::span<const std::string_view> m_code;
    std::string_view m_grain;
    int m_unitsInGrain = 1;
    int m_available = 0;
    std::vector<RecordedStep> m_steps;
    std::vector<PartId> m_moved;
    std::vector<PartId> m_held; ///< each handful after the last
    std::size_t m_heldFrom = 0;
    std::vector<PartId> m_best; ///< likewise
    std::size_t m_bestFrom = 0;
    std::vector<std::string> m_said;
    std::vector<List> m_lists;
    std::vector<Change> m_changes;
};

} // namespace toroscope
