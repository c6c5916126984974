#pragma once

#include "core/machine/machine.h"
#include "core/machine/pod/slice.h"

namespace toroscope {

/// Cubes of 4×4×4 chips, whose faces 48 optical switches join into a torus for each job.
///
/// Its parts are the chips, then each cube's optical links, then the switches. A slice of whole
/// cubes holds their chips and links. No job holds a switch, so none stops when a switch fails.
class PodMachine final : public Machine {
public:
    /// With `twists`, a job that names no topology is twisted if its shape allows.
    PodMachine(const MachineKind& kind, int cubes, bool twists);

    int cubeCount() const { return unitWords(); }

    PartId partOf(const pod::OpticalLink& link) const {
        return 64 * linkWord(link.cube, link.plus) + link.ocs;
    }
    PartId partOfSwitch(int ocs) const { return 64 * switchWord() + ocs; }
    /// Each is empty for a part of another sort.
    std::optional<pod::OpticalLink> linkOf(PartId part) const;
    std::optional<int> switchOf(PartId part) const;

    /// Whether the set has every chip and optical link of the cube.
    bool isWholeIn(const PartSet& parts, int cube) const {
        const auto& words = parts.words();
        return words[cube] == ~std::uint64_t{0} &&
               (words[linkWord(cube, true)] & words[linkWord(cube, false)]) == kEverySwitch;
    }
    std::vector<int> wholeCubesIn(const PartSet& parts) const;
    /// The share of full speed at which every slice of whole cubes runs while these parts are down:
    /// that of the switches which still work in the worst dimension, and at least one sixteenth.
    static double paceWith(const PartSet& down);

    /// `cubes` are by position in the slice, x fastest.
    Placement torusOn(const std::vector<int>& cubes, const Sides& sides, Topology topology) const;
    /// `first` is a multiple of `chips`, which is a power of two below 64.
    static Placement meshOn(PartId first, int chips);

    /// The cubes.
    std::span<const PartGroup> groups() const override { return m_cubes; }
    int spanOf(const Placement& placement) const override;
    /// A chip's host and cube, or a link's face.
    std::vector<PartGroup> groupsAround(PartId part) const override;

    std::string caption() const override;
    std::string_view unitNoun() const override { return "chip"; }
    std::string_view partNoun(PartId part) const override;
    std::string partName(PartId part) const override;
    /// Chips, hosts or cubes. An optical link or a switch is taken too.
    PartList unitsNamed(std::string_view target) const override;
    /// Optical links, also those of a face or a cube; or switches.
    PartList linksNamed(std::string_view target) const override;
    std::string_view targetForms() const override {
        return "A cube c5, a host c5/h3, a chip c5/1,2,3, an optical link c5/+x:1,2 or a switch "
               "ocs:x:1,2";
    }
    nlohmann::ordered_json layoutJson() const override;

    RequestOrRefusal requestFor(const Need& need) const override;

    std::string_view whyNoPositions() const override {
        return "on a pod, give the chips as nodes in place of positions";
    }
    /// A place is a slice's chips: cube after cube by position, or an aligned run inside one.
    std::optional<std::string> flawIn(const HandPlace& place) const override;
    std::optional<Placement> placeAt(const PartSet& available, const HandPlace& place,
                                     Topology topology) const override;
    std::optional<Placement> placeJobAt(const PartSet& available, const HandPlace& place,
                                        const Request& request, int size) const override;
    std::string placeText(const Placement& placement) const override;
    nlohmann::ordered_json placementJson(const Placement& placement) const override;
    std::string placementKeys(const Placement& placement) const override;

    std::vector<int> hopsAlong(int axis, int from) const override;
    /// Of the plain torus of all its cubes.
    int diameter() const override;

private:
    static constexpr std::uint64_t kEverySwitch = (std::uint64_t{1} << pod::kSwitches) - 1;

    /// A bit for each switch.
    int linkWord(int cube, bool plus) const { return cubeCount() + 2 * cube + (plus ? 0 : 1); }
    int switchWord() const { return 3 * cubeCount(); }
    bool isBuiltLike(const Machine& other) const override;
    /// Both take a name as spellingOf gives it, and return nothing for one that they do not know.
    PartList chipsSpelt(std::string_view name) const;
    PartList opticsSpelt(std::string_view name) const;

    bool m_twists;
    std::vector<PartGroup> m_cubes;
};

/// For views and lessons. Null unless the machine is a pod.
inline const PodMachine* podOf(const Machine& machine) {
    return dynamic_cast<const PodMachine*>(&machine);
}

} // namespace toroscope
