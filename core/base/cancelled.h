#pragma once

#include <exception>
#include <stop_token>

namespace toroscope {

/// Thrown out of long work when its caller has asked it to stop.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

inline void throwIfStopped(const std::stop_token& stop) {
    if (stop.stop_requested()) throw Cancelled();
}

} // namespace toroscope
