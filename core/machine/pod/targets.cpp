#include "core/base/input_error.h"
#include "core/base/text.h"
#include "core/machine/pod/pod_machine.h"

#include <fmt/format.h>

#include <charconv>

// The part of PodMachine that reads names.

namespace toroscope {
namespace {

/// Takes a name apart from the left.
class PodNameReader {
public:
    explicit PodNameReader(std::string_view name) : m_rest(name) {}

    bool atEnd() const { return m_rest.empty(); }
    std::string_view rest() const { return m_rest; }

    bool skip(std::string_view text) {
        if (!m_rest.starts_with(text)) return false;
        m_rest.remove_prefix(text.size());
        return true;
    }

    /// "c3", "c3-5" or "c3-c5", for a `letter` of "c": the first, and one past the last. Both are 0
    /// unless all are below `count`.
    std::pair<int, int> range(std::string_view letter, int count) {
        const int first = skip(letter) ? number() : -1;
        int last = first;
        if (skip("-")) {
            skip(letter);
            last = number();
        }
        if (first < 0 || last < first || last >= count) return {};
        return {first, last + 1};
    }

private:
    int number() {
        int value = -1;
        const auto read = std::from_chars(m_rest.data(), m_rest.data() + m_rest.size(), value);
        m_rest.remove_prefix(read.ptr - m_rest.data());
        return value;
    }

    std::string_view m_rest;
};

/// A bit for each switch that "x:1,2" or "x" names.
std::uint64_t switchesSpelt(std::string_view name) {
    std::uint64_t switches = 0;
    for (int ocs = 0; ocs < pod::kSwitches; ++ocs) {
        const std::string own = pod::switchName(ocs).substr(std::size("ocs"));
        if (name == own || name == own.substr(0, 1)) switches |= std::uint64_t{1} << ocs;
    }
    return switches;
}

/// A bit for each chip of a cube that "1,2,3", "h3" or "h0-3" names.
std::uint64_t chipsOfCubeSpelt(std::string_view name) {
    PodNameReader reader(name);
    const auto [firstHost, endHost] = reader.range("h", pod::kHostsInCube);
    std::uint64_t chips = 0;
    for (int chip = 0; chip < pod::kChipsInCube; ++chip) {
        const int host = chip / pod::kChipsInHost;
        const bool named = firstHost < endHost
                               ? reader.atEnd() && host >= firstHost && host < endHost
                               : name == pod::chipName(chip).substr(std::size("c0"));
        if (named) chips |= std::uint64_t{1} << chip;
    }
    return chips;
}

} // namespace

PartList PodMachine::chipsSpelt(std::string_view name) const {
    PartList chips = unitSpelt(name);
    PodNameReader reader(name);
    const auto [first, end] = reader.range("c", cubeCount());
    const std::uint64_t ofEach = reader.atEnd()     ? ~std::uint64_t{0}
                                 : reader.skip("/") ? chipsOfCubeSpelt(reader.rest())
                                                    : 0;
    for (int cube = first; cube < end; ++cube)
        chips.addWord(cube, ofEach);
    return chips;
}

PartList PodMachine::opticsSpelt(std::string_view name) const {
    PartList parts;
    PodNameReader reader(name);
    if (reader.skip("ocs:")) {
        parts.addWord(switchWord(), switchesSpelt(reader.rest()));
        return parts;
    }
    const auto [first, end] = reader.range("c", cubeCount());
    for (const bool plus : {true, false}) {
        PodNameReader face = reader;
        const std::uint64_t ofEach = face.atEnd()                    ? kEverySwitch
                                     : face.skip(plus ? "/+" : "/-") ? switchesSpelt(face.rest())
                                                                     : 0;
        for (int cube = first; cube < end; ++cube)
            parts.addWord(linkWord(cube, plus), ofEach);
    }
    return parts;
}

PartList PodMachine::unitsNamed(std::string_view target) const {
    const std::string name = spellingOf(target);
    if (PartList chips = chipsSpelt(name); !chips.empty()) return chips;
    if (PartList optics = opticsSpelt(name); !optics.empty()) return optics;
    throw InputError(fmt::format("this pod has no part {}; name a cube from c0 to c{}, a host from "
                                 "c0/h0 to c0/h15, a chip from c0/0,0,0 to c0/3,3,3, or a switch "
                                 "from ocs:x:0,0 to ocs:z:3,3",
                                 inQuotes(target), cubeCount() - 1));
}

PartList PodMachine::linksNamed(std::string_view target) const {
    if (PartList optics = opticsSpelt(spellingOf(target)); !optics.empty()) return optics;
    throw InputError(fmt::format("this pod has no link {}; name an optical link from c0/+x:0,0 to "
                                 "c{}/-z:3,3, a face as c0/+x, or a switch from ocs:x:0,0 to "
                                 "ocs:z:3,3",
                                 inQuotes(target), cubeCount() - 1));
}

} // namespace toroscope
