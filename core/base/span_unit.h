#pragma once

#include "core/base/time.h"

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

namespace toroscope {

/// One unit for the durations of a sentence, so that they can be compared at a glance: "45 min" and
/// "200 min", where spanText would give "45 min" and "3 h 20 min".
class SpanUnit {
public:
    /// The largest of d, h, min and s that keeps all the spans easy to read. Signs do not matter.
    explicit SpanUnit(std::span<const Time> spans);
    SpanUnit(std::initializer_list<Time> spans) : SpanUnit(std::span(spans)) {}

    std::string_view name() const { return m_name; }
    double seconds() const { return m_seconds; }
    /// "1,440", "3.33", "-0.25": three digits from 1 up, and two below it.
    std::string number(Time span) const;
    /// "3.33 h"
    std::string text(Time span) const { return number(span) + ' ' + std::string(m_name); }

private:
    double m_seconds = 1;
    std::string_view m_name = "s";
};

} // namespace toroscope
