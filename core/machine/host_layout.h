#pragma once

#include <utility>
#include <vector>

namespace toroscope {

/// A second base for a machine whose sides do not say which of its hosts stand together.
class HostLayout {
public:
    virtual ~HostLayout() = default;
    /// The pairs of hosts that stand next to each other, the lower first.
    virtual std::vector<std::pair<int, int>> neighbouringHosts() const = 0;

protected:
    HostLayout() = default;
    HostLayout(const HostLayout&) = default;
    HostLayout& operator=(const HostLayout&) = default;
};

} // namespace toroscope
