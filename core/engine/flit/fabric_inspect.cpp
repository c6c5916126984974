#include "core/engine/flit/fabric.h"

#include <algorithm>
#include <map>

namespace toroscope::flit {

Fabric Fabric::opened() const {
    Fabric copy = *this;
    copy.open();
    return copy;
}

/// For a stage from the worm's tail to its head, other than the exit.
int Fabric::flitsGoneFrom(WormId id, int stage) const {
    const Worm& worm = m_worms[id];
    const Buffer& buffer = m_buffers[worm.route[stage].buffer];
    return buffer.front == id ? worm.message.flits - buffer.toGo : 0;
}

int Fabric::flitsAheadOf(WormId id, BufferId in) const {
    const Buffer& buffer = m_buffers[in];
    int flits = 0;
    for (WormId other = buffer.front; other != id; other = m_worms[other].behind)
        flits += other == buffer.front ? buffer.toGo : m_worms[other].message.flits;
    return flits;
}

WormView Fabric::viewOf(WormId id) const {
    const Worm& worm = m_worms[id];
    WormView view{.message = worm.message, .sent = worm.sent};
    int entered = worm.message.flits;
    for (int stage = worm.tail; stage < std::ssize(worm.route); ++stage) {
        const BufferId at = worm.route[stage].buffer;
        if (stage > worm.head) {
            if (isLink(at)) view.ahead.push_back(portOf(at));
            continue;
        }
        if (at >= m_firstExit) {
            view.delivered = entered;
            break;
        }
        const int gone = flitsGoneFrom(id, stage);
        if (isLink(at)) {
            view.segments.push_back(
                {portOf(at), at - (portOf(at) << m_shift), entered, gone, flitsAheadOf(id, at)});
        } else {
            view.atSource += entered - gone;
        }
        if (const Buffer& buffer = m_buffers[at]; entered > 0 && gone == 0)
            view.blocked = buffer.front != id || buffer.state == State::Blocked ||
                           buffer.state == State::NoCredit;
        entered = gone;
    }
    return view;
}

std::vector<WormView> Fabric::worms() const {
    if (!m_buffers.isOpen()) return opened().worms();
    std::vector<WormView> views;
    for (WormId id = 0; id < std::ssize(m_worms); ++id) {
        const Worm& worm = m_worms[id];
        if (!worm.route.empty() && (worm.head > 0 || m_buffers[worm.route[0].buffer].front == id))
            views.push_back(viewOf(id));
    }
    std::ranges::sort(views, {},
                      [](const WormView& view) { return std::pair(view.sent, view.message.tag); });
    return views;
}

/// The buffers of which one must move before this one can. None, if it needs no other's help.
std::vector<Fabric::BufferId> Fabric::awaitedBy(BufferId id) const {
    const Buffer& buffer = m_buffers[id];
    if (buffer.state == State::NoCredit && m_buffers[buffer.next].flits == m_model.bufferFlits)
        return {buffer.next};
    std::vector<BufferId> holders;
    if (buffer.state != State::Blocked) return holders;
    const Worm& worm = m_worms[buffer.front];
    const Stage& wanted = worm.route[worm.head + 1];
    for (int choice = 0; choice < wanted.choices; ++choice)
        holders.push_back(m_buffers[wanted.buffer + choice].holder);
    return holders;
}

std::optional<Deadlock> Fabric::deadlock() const {
    if (!m_buffers.isOpen()) return opened().deadlock();
    std::map<BufferId, std::vector<BufferId>> stuck;
    for (BufferId id = 0; id < m_firstExit; ++id)
        if (auto awaited = awaitedBy(id); !awaited.empty()) stuck[id] = std::move(awaited);
    // Whoever waits for one that may move is not stuck. The rest wait only for each other.
    const auto mayMove = [&](const auto& entry) {
        return !std::ranges::all_of(entry.second, [&](BufferId id) { return stuck.contains(id); });
    };
    while (std::erase_if(stuck, mayMove) > 0) {
    }
    if (stuck.empty()) return std::nullopt;

    std::vector<BufferId> ring;
    BufferId at = stuck.begin()->first;
    for (; std::ranges::find(ring, at) == ring.end(); at = stuck.at(at).front())
        ring.push_back(at);
    ring.erase(ring.begin(), std::ranges::find(ring, at));

    Deadlock found;
    for (std::size_t index = 0; index < ring.size(); ++index) {
        const Buffer& buffer = m_buffers[ring[index]];
        if (buffer.state == State::NoCredit) found.links.push_back(portOf(buffer.next));
        if (buffer.front != m_buffers[ring[(index + 1) % ring.size()]].front)
            found.worms.push_back(m_worms[buffer.front].message);
    }
    return found;
}

std::size_t Fabric::roughBytes() const {
    return m_buffers.bytes() + m_ports.bytes() + m_waiters.bytes() + m_worms.size() * sizeof(Worm) +
           m_stages * sizeof(Stage);
}

} // namespace toroscope::flit
