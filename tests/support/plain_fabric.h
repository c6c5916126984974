#pragma once

#include "core/engine/flit/message.h"

#include <deque>
#include <span>

namespace toroscope::test {

/// The rules of flit::Fabric, written the obvious way: every flit is an object, and every buffer of
/// every router is looked at in every cycle. It throws std::logic_error if a buffer overflows, or a
/// flit arrives out of order or at the wrong node.
class PlainFabric {
public:
    PlainFabric(int nodes, int links, const flit::RouterModel& model);

    flit::Cycle now() const { return m_now; }
    std::int64_t flitHops() const { return m_flitHops; }
    void send(const flit::Message& message, std::span<const flit::Crossing> route);
    std::vector<flit::Delivery> runCycle();

private:
    struct Packet {
        flit::Message message;
        flit::Cycle sent = 0;
        std::vector<flit::Crossing> ports; ///< after its source's queue
        int flitsReceived = 0;
    };

    struct Flit {
        int packet = 0;
        int number = 0;
        int portsPassed = 0;
        flit::Cycle arrives = 0;
    };

    struct Channel {
        std::deque<Flit> flits;
        std::deque<flit::Cycle> creditsBack;
        int creditsOut = 0;
        bool held = false;
        int next = -1;
        flit::Cycle asksAt = -1;
        flit::Cycle goesAt = 0;
        int waited = 0;
    };

    int portOf(int channel) const { return channel / m_model.virtualChannels; }
    bool isQueue(int port) const { return port >= m_links + m_nodes; }
    bool isExit(int port) const { return port >= m_links + 2 * m_nodes; }
    flit::Crossing wantedBy(int channel) const;
    bool isUndelayed(int channel) const;
    bool hasHeadToRoute(int channel) const;
    void allocate(int channel);
    void move(int channel, std::vector<flit::Delivery>& delivered);

    int m_nodes;
    int m_links;
    flit::RouterModel m_model;
    flit::Cycle m_now = 0;
    std::int64_t m_flitHops = 0;
    std::vector<Packet> m_packets;
    std::vector<Channel> m_channels;
};

} // namespace toroscope::test
