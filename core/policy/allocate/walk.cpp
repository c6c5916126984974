#include "core/policy/allocate/walk.h"

#include <fmt/core.h>

namespace toroscope {

void AllocationWalk::begin(std::span<const std::string_view> code, std::string_view grain,
                           int available, int unitsInGrain) {
    m_unitsInGrain = unitsInGrain;
    m_code = code;
    m_grain = grain;
    m_available = available;
}

int AllocationWalk::addList(std::string title, PartSet items, Describe describe) {
    m_lists.push_back({std::move(title), std::move(items), std::move(describe)});
    return static_cast<int>(m_lists.size()) - 1;
}

void AllocationWalk::hold(std::span<const PartId> nodes) {
    m_heldFrom = m_held.size();
    holdAlso(nodes);
}

void AllocationWalk::holdAlso(std::span<const PartId> nodes) {
    m_held.insert(m_held.end(), nodes.begin(), nodes.end());
}

void AllocationWalk::keepAsBest(std::span<const PartId> nodes) {
    m_bestFrom = m_best.size();
    m_best.insert(m_best.end(), nodes.begin(), nodes.end());
}

void AllocationWalk::move(std::span<const PartId> nodes) {
    keepAsBest({});
    m_moved.insert(m_moved.end(), nodes.begin(), nodes.end());
    hold(nodes);
}

void AllocationWalk::step(int line, std::string_view sentence, Numbers numbers,
                          std::optional<PartId> focus) {
    const auto narrow = [](std::size_t count) { return static_cast<std::uint32_t>(count); };
    m_steps.push_back({sentence, numbers, focus, line, m_available, narrow(m_moved.size()),
                       narrow(m_heldFrom), narrow(m_held.size()), narrow(m_changes.size()),
                       narrow(m_bestFrom), narrow(m_best.size())});
}

void AllocationWalk::say(int line, std::string sentence, std::optional<PartId> focus) {
    step(line, {}, {std::ssize(m_said)}, focus);
    m_said.push_back(std::move(sentence));
}

WalkList AllocationWalk::listAfter(int list, std::size_t changes, std::size_t mostItems) const {
    PartSet items = m_lists[list].atFirst;
    for (const Change& change : std::span(m_changes).first(changes))
        if (change.list == list)
            change.inserted ? items.add(change.item) : items.remove(change.item);
    const int words = static_cast<int>(items.words().size());
    WalkList shown{m_lists[list].title, items.countInWords(words)};
    for (int word = 0; word < words && shown.first.size() < mostItems; ++word)
        for (const int bit : SetBits(items.words()[word]))
            if (shown.first.size() < mostItems)
                shown.first.push_back(m_lists[list].describe(word * 64 + bit));
    return shown;
}

std::string AllocationWalk::sentenceAt(std::size_t step) const {
    const RecordedStep& recorded = m_steps.at(step);
    const auto [first, second, third] = recorded.numbers;
    if (recorded.sentence.empty()) return m_said[first];
    return fmt::format(fmt::runtime(recorded.sentence), first, second, third,
                       recorded.focus ? m_machine->partName(*recorded.focus) : "");
}

WalkFrame AllocationWalk::frame(std::size_t step, std::size_t mostItems) const {
    const RecordedStep& recorded = m_steps.at(step);
    WalkFrame frame{.line = recorded.line,
                    .sentence = sentenceAt(step),
                    .moved = std::span(m_moved).first(recorded.moved),
                    .inHand = std::span(m_held).first(recorded.heldTo).subspan(recorded.heldFrom),
                    .best = std::span(m_best).first(recorded.bestTo).subspan(recorded.bestFrom),
                    .focus = recorded.focus,
                    .available = recorded.available};
    for (int list = 0; list < std::ssize(m_lists); ++list)
        frame.lists.push_back(listAfter(list, recorded.changes, mostItems));
    return frame;
}

} // namespace toroscope
