#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

// Whatever reads here throws InputError.

namespace toroscope::design {

inline constexpr int kMostNodes = 10'000'000;
inline constexpr int kMostEdgePorts = 4096;
inline constexpr int kMostRails = 8;

/// A switch's ports for nodes against its ports for the network. A fraction, so that the split of
/// the ports is exact.
struct Blocking {
    std::int64_t nodePorts = 1;
    std::int64_t networkPorts = 1;

    /// "3:2", in lowest terms, or "1.33333:1" where those are long
    std::string text() const;
    bool operator==(const Blocking&) const = default;
};

/// "2", "1.5", "3:2" or "3/2"
Blocking blockingFrom(std::string_view text);

/// What a fat-tree's upper level is made of.
enum class CoreMode {
    Modular, ///< the price list's core switches
    Fixed,   ///< more edge switches
};

std::string_view coreModeName(CoreMode mode);

struct Request {
    int nodes = 1000;
    std::optional<int> ports; ///< of an edge switch; by default, the price list's first
    Blocking blocking;
    int rails = 1; ///< separate, identical networks, with every node on each
    CoreMode core = CoreMode::Modular;

    bool operator==(const Request&) const = default;
};

/// `key` is nodes, ports, blocking, rails or core.
void setRequestField(Request& request, std::string_view key, std::string_view text);

struct Preset {
    std::string_view id;
    std::string_view title;
    std::string_view note;
    Request request;
};

std::span<const Preset> presets();
const Preset& presetNamed(std::string_view id);

} // namespace toroscope::design
