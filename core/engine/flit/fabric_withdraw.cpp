#include "core/engine/flit/fabric.h"

#include <algorithm>

namespace toroscope::flit {

std::vector<Message>
Fabric::withdrawIf(const std::function<bool(const Message&, std::span<const std::int32_t>)>& test) {
    std::vector<Message> withdrawn;
    std::vector<BufferId> touched;
    std::vector<std::int32_t> links;
    for (WormId id = 0; id < std::ssize(m_worms); ++id) {
        const Worm& worm = m_worms[id];
        if (worm.route.empty()) continue;
        links.clear();
        for (const Stage& stage : std::span(worm.route).subspan(worm.tail + 1))
            if (isLink(stage.buffer)) links.push_back(portOf(stage.buffer));
        if (!test(worm.message, links)) continue;
        if (withdrawn.empty()) {
            // A flit on a wire does not say whose it is.
            open();
            land(kNoCycle);
        }
        withdrawn.push_back(worm.message);
        purge(id, touched);
    }
    if (withdrawn.empty()) return withdrawn;

    const auto vacated = [this](BufferId id) { return m_buffers[id].state == State::Vacant; };
    m_routing.dropIf(vacated);
    m_allocating.dropIf(vacated);
    std::erase_if(m_asking, [&](const auto& asking) { return vacated(asking.second); });
    std::erase_if(m_ready, [&](const Request& request) { return vacated(request.from); });
    std::ranges::sort(touched);
    touched.erase(std::ranges::unique(touched).begin(), touched.end());
    for (const BufferId id : touched) {
        const Buffer& buffer = m_buffers[id];
        if (buffer.front != kNone && vacated(id)) beginHead(id, m_now);
        // The room that was made comes back as a credit, which wakes whoever waits for it.
        for (int room = buffer.owed - buffer.flits; id < m_firstQueue && room > 0; --room)
            m_credits.add(m_now, id);
    }
    return withdrawn;
}

/// Leaves each buffer that it was the front of Vacant, even if another worm is there.
void Fabric::purge(WormId id, std::vector<BufferId>& touched) {
    const Worm& worm = m_worms[id];
    int entered = worm.message.flits;
    for (int stage = worm.tail; stage <= worm.head; ++stage) {
        const BufferId at = worm.route[stage].buffer;
        if (at >= m_firstExit) break;
        const int gone = flitsGoneFrom(id, stage);
        m_buffers[at].flits -= std::exchange(entered, gone) - gone;
        unlink(id, at);
        touched.push_back(at);
    }
    retire(id);
}

void Fabric::unlink(WormId id, BufferId from) {
    Buffer& buffer = m_buffers[from];
    const Worm& worm = m_worms[id];
    if (buffer.front != id) {
        WormId before = buffer.front;
        while (m_worms[before].behind != id)
            before = m_worms[before].behind;
        m_worms[before].behind = worm.behind;
        if (buffer.last == id) buffer.last = before;
        return;
    }
    if (buffer.state == State::Blocked) wakeWaiters(portOf(worm.route[worm.head + 1].buffer));
    if (buffer.next != kNone) release(std::exchange(buffer.next, kNone));
    buffer.state = State::Vacant;
    if (buffer.last == id) {
        buffer.front = buffer.last = kNone;
        buffer.toGo = 0;
    } else {
        buffer.front = worm.behind;
        buffer.toGo = m_worms[buffer.front].message.flits;
    }
}

} // namespace toroscope::flit
