#include "core/engine/flit/fabric.h"

#include <algorithm>
#include <bit>
#include <stdexcept>

namespace toroscope::flit {
namespace {

constexpr std::uint64_t kOneCycleWaited = std::uint64_t{1} << 32;

RouterModel checkedModel(const RouterModel& model) {
    if (model.virtualChannels < 1 || model.virtualChannels > kMaxVirtualChannels ||
        std::min({model.bufferFlits, model.linkCycles, model.creditCycles}) < 1 ||
        std::min({model.routeCycles, model.allocateCycles, model.entryCycles, model.exitCycles}) <
            0)
        throw std::invalid_argument("no router can be built to this model");
    return model;
}

} // namespace

Fabric::Fabric(int nodes, int links, const RouterModel& model)
    : m_model(checkedModel(model)),
      m_shift(static_cast<int>(std::bit_width(static_cast<unsigned>(model.virtualChannels - 1)))),
      m_firstEntry(links << m_shift), m_firstQueue((links + nodes) << m_shift),
      m_firstExit((links + 2 * nodes) << m_shift), m_buffers((links + 3 * nodes) << m_shift),
      m_ports(links + 3 * nodes), m_waiters(links + 3 * nodes) {}

void Fabric::open() {
    m_buffers.open();
    m_ports.open();
    m_waiters.open();
}

Cycle Fabric::nextActivity() const {
    if (!m_ready.empty() || !m_asking.empty()) return m_now;
    return std::min({m_onLinks.nextDue(), m_onEntries.nextDue(), m_credits.nextDue(),
                     m_routing.nextDue(), m_allocating.nextDue()});
}

void Fabric::send(const Message& message, std::span<const Crossing> route) {
    const int all = m_model.virtualChannels;
    const int upper = all / 2;
    if (message.flits < 1) throw std::invalid_argument("a message has no flits");
    if (m_model.switching == Switching::StoreAndForward && message.flits > m_model.bufferFlits)
        throw std::invalid_argument("a message that is stored must fit a buffer");
    if (upper == 0 && std::ranges::count(route, ChannelClass::Upper, &Crossing::channels) > 0)
        throw std::invalid_argument("one virtual channel has no upper half");
    open();
    if (m_spareWorms.empty()) {
        m_spareWorms.push_back(static_cast<WormId>(m_worms.size()));
        m_worms.emplace_back();
    }
    const WormId id = m_spareWorms.back();
    m_spareWorms.pop_back();
    Worm& worm = m_worms[id];
    worm.message = message;
    worm.sent = m_now;
    worm.head = worm.tail = 0;

    const BufferId queue = m_firstQueue + (message.from << m_shift);
    worm.route.reserve(route.size() + 3);
    worm.route.push_back({queue, 1});
    if (m_model.entryCycles > 0)
        worm.route.push_back({m_firstEntry + (message.from << m_shift), all});
    for (const auto& [link, channels] : route) {
        const BufferId first = link << m_shift;
        if (channels == ChannelClass::Upper) {
            worm.route.push_back({first + all - upper, upper});
        } else {
            worm.route.push_back({first, channels == ChannelClass::Any ? all : all - upper});
        }
    }
    worm.route.push_back({m_firstExit + (message.to << m_shift), all});

    m_stages += worm.route.size();
    m_buffers[queue].flits += message.flits;
    join(queue, id);
    if (m_buffers[queue].front == id) beginHead(queue, m_now);
}

std::span<const Delivery> Fabric::runUntil(Cycle limit) {
    m_delivered.clear();
    while (m_now < limit && m_delivered.empty()) {
        m_now = std::min(nextActivity(), limit);
        if (m_now < limit) runCycle();
    }
    return m_delivered;
}

void Fabric::runCycle() {
    open();
    land(m_now);
    allocateChannels();
    crossSwitches();
    ++m_now;
}

inline void Fabric::resume(BufferId id) {
    Buffer& buffer = m_buffers[id];
    if (buffer.flits == 0) {
        buffer.state = State::Starved;
    } else if (m_buffers[buffer.next].owed == m_model.bufferFlits) {
        buffer.state = State::NoCredit;
    } else {
        buffer.state = State::Ready;
        m_ready.push_back({id, buffer.next, ~static_cast<std::uint32_t>(id)});
    }
}

void Fabric::land(Cycle due) {
    m_credits.takeDue(due, [this](BufferId id) {
        Buffer& buffer = m_buffers[id];
        if (buffer.owed-- == m_model.bufferFlits && buffer.holder != kNone &&
            m_buffers[buffer.holder].state == State::NoCredit)
            resume(buffer.holder);
    });
    const auto arrive = [this](BufferId id) {
        Buffer& buffer = m_buffers[id];
        ++buffer.flits;
        if (buffer.state == State::Starved) {
            resume(id);
        } else if (buffer.state == State::Gathering) {
            beginHead(id, m_now);
        }
    };
    m_onLinks.takeDue(due, arrive);
    m_onEntries.takeDue(due, arrive);
}

void Fabric::join(BufferId id, WormId worm) {
    Buffer& buffer = m_buffers[id];
    if (buffer.front == kNone) {
        buffer.front = worm;
        buffer.toGo = m_worms[worm].message.flits;
        buffer.state = State::Gathering;
    } else {
        m_worms[buffer.last].behind = worm;
    }
    buffer.last = worm;
}

bool Fabric::skipsPipeline(BufferId from, BufferId to) const {
    return m_model.entryCycles > 0 ? from >= m_firstQueue : to >= m_firstExit;
}

void Fabric::beginHead(BufferId id, Cycle at) {
    Buffer& buffer = m_buffers[id];
    Worm& worm = m_worms[buffer.front];
    const BufferId wanted = worm.route[worm.head + 1].buffer;
    const bool stores = m_model.switching == Switching::StoreAndForward && wanted < m_firstExit;
    buffer.state = State::Gathering;
    if (buffer.flits < (stores ? worm.message.flits : 1)) return;
    buffer.state = State::Routing;
    worm.askingSince = skipsPipeline(id, wanted) ? at : at + m_model.routeCycles;
    if (worm.askingSince == at) {
        m_asking.emplace_back(at, id);
    } else {
        m_routing.add(worm.askingSince, id);
    }
}

void Fabric::allocateChannels() {
    m_routing.takeDue(m_now, [this](BufferId id) { m_asking.emplace_back(m_now, id); });
    std::ranges::sort(m_asking);
    for (const auto& [since, id] : m_asking)
        allocate(id);
    m_asking.clear();
    m_allocating.takeDue(m_now, [this](BufferId id) { resume(id); });
}

void Fabric::allocate(BufferId id) {
    Buffer& buffer = m_buffers[id];
    Worm& worm = m_worms[buffer.front];
    Stage& stage = worm.route[worm.head + 1];
    BufferId best = kNone;
    for (BufferId choice = stage.buffer; choice < stage.buffer + stage.choices; ++choice)
        if (m_buffers[choice].holder == kNone &&
            (best == kNone || m_buffers[choice].owed < m_buffers[best].owed))
            best = choice;
    if (best == kNone) {
        buffer.state = State::Blocked;
        worm.nextWaiter = std::exchange(m_waiters[portOf(stage.buffer)].first, buffer.front);
        return;
    }
    stage.buffer = buffer.next = best;
    ++worm.head;
    m_buffers[best].holder = id;
    if (best < m_firstExit) join(best, buffer.front);
    if (m_model.allocateCycles == 0 || skipsPipeline(id, best)) {
        resume(id);
    } else {
        buffer.state = State::Allocating;
        m_allocating.add(m_now + m_model.allocateCycles, id);
    }
}

/// Returns whether the buffer has another flit ready for the next cycle.
inline bool Fabric::cross(const Request& request) {
    Buffer& from = m_buffers[request.from];
    Buffer& to = m_buffers[request.to];
    --from.flits;
    if (request.from < m_firstQueue) m_credits.add(m_now + m_model.creditCycles, request.from);
    if (isLink(request.to)) {
        ++to.owed;
        ++m_flitHops;
        m_onLinks.add(m_now + m_model.linkCycles, request.to);
    } else if (request.to < m_firstQueue) {
        ++to.owed;
        m_onEntries.add(m_now + m_model.entryCycles, request.to);
    }
    if (--from.toGo == 0) {
        passTail(request.from);
        return false;
    }
    if (from.flits > 0 && to.owed < m_model.bufferFlits) return true;
    from.state = from.flits == 0 ? State::Starved : State::NoCredit;
    return false;
}

// A winner clears the bid as it goes by, which tells no loser that it has won.
void Fabric::crossSwitches() {
    for (const Request& request : m_ready) {
        std::uint64_t& best = m_ports[portOf(request.to)].bestIn;
        best = std::max(best, request.bid);
    }
    for (const Request& request : m_ready) {
        std::uint64_t& granted = m_ports[portOf(request.to)].bestIn;
        if (granted != request.bid) continue;
        granted = 0;
        std::uint64_t& best = m_ports[portOf(request.from)].bestOut;
        best = std::max(best, request.bid);
    }
    std::size_t kept = 0;
    for (Request request : m_ready) {
        std::uint64_t& accepted = m_ports[portOf(request.from)].bestOut;
        if (accepted == request.bid) {
            accepted = 0;
            if (!cross(request)) continue;
            request.bid %= kOneCycleWaited;
        } else {
            request.bid += kOneCycleWaited;
        }
        m_ready[kept++] = request;
    }
    m_ready.resize(kept);
}

void Fabric::passTail(BufferId id) {
    Buffer& buffer = m_buffers[id];
    const WormId passed = buffer.front;
    Worm& worm = m_worms[passed];
    ++worm.tail;
    if (buffer.next >= m_firstExit) {
        m_delivered.push_back({worm.message, worm.sent, m_now + m_model.exitCycles});
        retire(passed);
    }
    release(std::exchange(buffer.next, kNone));
    if (buffer.last == passed) {
        buffer.front = buffer.last = kNone;
        buffer.state = State::Vacant;
        return;
    }
    buffer.front = worm.behind;
    buffer.toGo = m_worms[buffer.front].message.flits;
    beginHead(id, m_now + 1);
}

void Fabric::release(BufferId id) {
    m_buffers[id].holder = kNone;
    wakeWaiters(portOf(id));
}

void Fabric::wakeWaiters(std::int32_t port) {
    for (WormId id = std::exchange(m_waiters[port].first, kNone); id != kNone;) {
        const Worm& worm = m_worms[id];
        const BufferId at = worm.route[worm.head].buffer;
        m_buffers[at].state = State::Routing;
        m_asking.emplace_back(worm.askingSince, at);
        id = worm.nextWaiter;
    }
}

void Fabric::retire(WormId id) {
    m_stages -= m_worms[id].route.size();
    m_worms[id].route.clear();
    m_spareWorms.push_back(id);
}

} // namespace toroscope::flit
