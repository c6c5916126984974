#pragma once

#include "core/engine/flit/router_model.h"

#include <optional>
#include <vector>

// What goes into a flit network, and what can be seen of it.

namespace toroscope::flit {

/// The sender's own name for a message.
using Tag = std::int64_t;

/// Which of a link's virtual channels a worm may take. The upper half is the smaller.
enum class ChannelClass : std::uint8_t { Any, Lower, Upper };

/// One link of a route.
struct Crossing {
    std::int32_t link = 0;
    ChannelClass channels = ChannelClass::Any;
};

struct Message {
    Tag tag = 0;
    int from = 0;
    int to = 0;
    int flits = 1;
};

struct Delivery {
    Message message;
    Cycle sent = 0;
    Cycle arrived = 0; ///< when the node has the last flit

    Cycle latency() const { return arrived - sent; }
};

/// A worm's part in the buffer at the far end of one link.
struct WormSegment {
    std::int32_t link = 0;
    int channel = 0;
    int entered = 0;    ///< flits that have set out along the link
    int left = 0;       ///< and those that have gone on from its buffer
    int flitsAhead = 0; ///< of other worms, in that buffer

    int held() const { return entered - left; }
};

/// Where a message is.
struct WormView {
    Message message;
    Cycle sent = 0;
    int atSource = 0;                  ///< flits that are yet to take the first link
    int delivered = 0;                 ///< flits that have left the last router
    std::vector<WormSegment> segments; ///< from its tail to its head
    std::vector<std::int32_t> ahead;   ///< the links on which it has no channel yet
    bool blocked = false;              ///< its head waits for another worm to move
};

/// Worms that can never move again.
struct Deadlock {
    /// Each waits for the next, and the last for the first.
    std::vector<Message> worms;
    /// The ring of links whose buffers they fill, in the order of travel.
    std::vector<std::int32_t> links;
};

} // namespace toroscope::flit
