#pragma once

#include "core/engine/flit/delay_line.h"
#include "core/engine/flit/message.h"
#include "core/engine/flit/sparse_table.h"

#include <functional>
#include <span>

namespace toroscope::flit {

/// Routers and the links between them, moving every flit. It knows no topology: a message brings
/// its route. It is a plain value, and the same calls always give the same result.
///
/// In each cycle:
/// 1. Flits and credits that are due arrive.
/// 2. Heads that have been routed take a free virtual channel, the one with most room. A worm keeps
///    it until its tail has gone in.
/// 3. Each output grants one flit that has a credit, and each input accepts one of its grants.
///
/// Whoever has waited longest wins, and then the lowest link and channel. Only buffers that can do
/// something are looked at, and cycles in which none can are skipped.
class Fabric {
public:
    /// Links are one-way, and numbered from 0. Throws std::invalid_argument for an absurd model.
    Fabric(int nodes, int links, const RouterModel& model);

    const RouterModel& model() const { return m_model; }
    /// The cycle that runs next.
    Cycle now() const { return m_now; }
    int messagesUnderWay() const { return static_cast<int>(m_worms.size() - m_spareWorms.size()); }
    /// Flits that have set out along a link between routers.
    std::int64_t flitHops() const { return m_flitHops; }
    /// The first cycle in which anything happens: kNoCycle if it is empty, or wholly deadlocked.
    Cycle nextActivity() const;

    /// Queues it at its source, which sends one message at a time. No link may come twice.
    void send(const Message& message, std::span<const Crossing> route);
    /// Runs the cycles before `limit`, but stops after one in which tails left their last router.
    /// Returns those messages, which stay valid until the next run.
    std::span<const Delivery> runUntil(Cycle limit);
    /// Takes out, flits and all, the messages for which `test` holds, and returns them. It is given
    /// the links that the tail has not crossed. Flits and credits on the wires land at once.
    std::vector<Message>
    withdrawIf(const std::function<bool(const Message&, std::span<const std::int32_t>)>& test);

    /// Oldest first. Those that wait behind another at their source are left out.
    std::vector<WormView> worms() const;
    /// Finds one even while the rest of the network still moves.
    std::optional<Deadlock> deadlock() const;
    std::size_t roughBytes() const;

private:
    using BufferId = std::int32_t;
    using WormId = std::int32_t;
    static constexpr std::int32_t kNone = -1;

    /// What the worm at the front of a buffer is doing.
    enum class State : std::uint8_t {
        Vacant,
        Gathering,  ///< its head has not come, or under store-and-forward its tail
        Routing,    ///< in m_routing or m_asking
        Blocked,    ///< every channel that it may take is held
        Allocating, ///< in m_allocating
        Starved,    ///< its next flit has not come
        NoCredit,
        Ready, ///< in m_ready
    };

    /// A virtual channel, with the buffer at its far end. A source's queue and an exit are ones
    /// too.
    struct alignas(32) Buffer {
        WormId front = kNone;
        WormId last = kNone;
        BufferId next = kNone;   ///< the channel that the front worm holds
        BufferId holder = kNone; ///< the buffer whose front worm holds this
        std::int32_t flits = 0;  ///< that have arrived, of all its worms
        std::int32_t toGo = 0;   ///< flits of the front worm that have not left
        std::int32_t owed = 0;   ///< credits that the sender lacks
        State state = State::Vacant;

        bool operator==(const Buffer&) const = default;
    };

    /// A link, or a node's entry, queue or exit: a flit a cycle goes in, and one comes out.
    struct Port {
        std::uint64_t bestIn = 0; ///< bids, which are 0 between cycles
        std::uint64_t bestOut = 0;
        bool operator==(const Port&) const = default;
    };

    struct Waiters {
        WormId first = kNone;
        bool operator==(const Waiters&) const = default;
    };

    /// The channels that a worm may take at one point of its route, and then the one that it took.
    struct Stage {
        BufferId buffer;
        std::int32_t choices;
    };

    struct Worm {
        Message message;
        Cycle sent = 0;
        Cycle askingSince = 0;
        std::vector<Stage> route; ///< from the source's queue to the exit; empty if it is spare
        std::int32_t head = 0;    ///< the last stage at which it has a channel
        std::int32_t tail = 0;
        WormId behind = kNone; ///< in the buffer that its tail is in, unless it is the last there
        WormId nextWaiter = kNone;
    };

    struct Request {
        BufferId from;
        BufferId to;
        /// Cycles waited in the high bits, and then the lower buffer wins.
        std::uint64_t bid;
    };

    // Moving: fabric.cpp
    void open();
    void runCycle();
    void land(Cycle due);
    void join(BufferId id, WormId worm);
    void beginHead(BufferId id, Cycle at);
    void allocateChannels();
    void allocate(BufferId id);
    void resume(BufferId id);
    void crossSwitches();
    bool cross(const Request& request);
    void passTail(BufferId id);
    void release(BufferId id);
    void wakeWaiters(std::int32_t port);
    void retire(WormId id);
    bool skipsPipeline(BufferId from, BufferId to) const;

    // fabric_withdraw.cpp
    void unlink(WormId id, BufferId from);
    void purge(WormId id, std::vector<BufferId>& touched);

    // fabric_inspect.cpp
    Fabric opened() const;
    int flitsGoneFrom(WormId id, int stage) const;
    int flitsAheadOf(WormId id, BufferId in) const;
    WormView viewOf(WormId id) const;
    std::vector<BufferId> awaitedBy(BufferId id) const;

    std::int32_t portOf(BufferId id) const { return id >> m_shift; }
    bool isLink(BufferId id) const { return id < m_firstEntry; }

    RouterModel m_model;
    int m_shift; ///< a port's buffers are numbered from port << m_shift
    // The links' buffers come first.
    BufferId m_firstEntry;
    BufferId m_firstQueue;
    BufferId m_firstExit;

    Cycle m_now = 0;
    std::int64_t m_flitHops = 0;
    SparseTable<Buffer> m_buffers;
    SparseTable<Port> m_ports;
    SparseTable<Waiters> m_waiters; ///< by port: the worms that are blocked at it
    std::vector<Worm> m_worms;
    std::vector<WormId> m_spareWorms;
    std::size_t m_stages = 0; ///< in all their routes

    DelayLine m_onLinks;
    DelayLine m_onEntries;
    DelayLine m_credits;
    DelayLine m_routing;
    DelayLine m_allocating;
    std::vector<std::pair<Cycle, BufferId>> m_asking; ///< for a channel, and since when
    std::vector<Request> m_ready;
    std::vector<Delivery> m_delivered;
};

} // namespace toroscope::flit
