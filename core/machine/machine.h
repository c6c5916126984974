#pragma once

#include "core/machine/placement.h"
#include "core/machine/request.h"

#include <nlohmann/json_fwd.hpp>

#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace toroscope {

class Grid;
class Lines;
struct MachineKind;

inline constexpr int kMaxUnits = 1 << 20;

/// Parts that have one name, by which they can be failed together: a host, a rack, a leaf.
struct PartGroup {
    std::string_view noun;
    std::string name;
    PartList parts;
};

/// The hardware: immutable, and shared by every run and view of it. The defaults here are those of
/// a machine of numbered units, any set of which a job may hold.
class Machine {
public:
    virtual ~Machine() = default;

    /// Its row of the registry, which has its allocators.
    const MachineKind& kind() const { return *m_kind; }
    /// The value of the `network` setting.
    std::string_view network() const { return m_network; }
    /// A machine with no sides has one: the number of its units.
    const Dims& dims() const { return m_dims; }
    bool operator==(const Machine& other) const {
        return m_kind == other.m_kind && m_network == other.m_network && m_dims == other.m_dims &&
               m_unitsPerHost == other.m_unitsPerHost && isBuiltLike(other);
    }

    int unitCount() const { return m_unitCount; }
    int linkCount() const { return m_linkCount; }
    int unitWords() const { return (m_unitCount + 63) / 64; }
    bool isUnit(PartId part) const { return part < m_unitCount; }
    const PartSet& allParts() const { return m_allParts; }
    PartSet noParts() const { return PartSet(static_cast<int>(m_allParts.words().size())); }
    int unitsIn(const PartSet& parts) const { return parts.countInWords(unitWords()); }
    PartId unitAt(const Dims& coordinates) const;
    Dims coordinatesOf(PartId unit) const;

    // Hosts and groups.
    /// A host is a computer: so many units with consecutive numbers, which fail together at random.
    int unitsPerHost() const { return m_unitsPerHost; }
    int hostCount() const { return m_unitCount / m_unitsPerHost; }
    PartList unitsOfHost(int host) const;
    /// As a site's logs spell it; empty if the machine does not know.
    virtual std::string_view siteNameOf(int /*host*/) const { return {}; }
    /// What a job should span few of, such as racks. They share no unit. Most machines have none.
    virtual std::span<const PartGroup> groups() const { return {}; }
    /// How many of those hold a unit of the placement.
    virtual int spanOf(const Placement& placement) const;
    /// Every group that the part belongs to, the smallest first: those above, and any others.
    virtual std::vector<PartGroup> groupsAround(PartId part) const;

    // What only some kinds have.

    /// Lines of switches along three axes, on which a job has positions; or null.
    virtual const Lines* lines() const { return nullptr; }
    /// Neighbours and routes between them; or null.
    virtual const Grid* grid() const { return nullptr; }
    /// Whether a job holds links of its own, and so asks for a mesh or a torus.
    virtual bool wiresJobs() const { return false; }
    /// Whether jobs share links, so that where they run changes how long they take.
    virtual bool sharesLinks() const { return false; }
    /// Whether it matters at all which units a job gets.
    virtual bool hasTopology() const { return true; }

    // Names.

    /// "8×8×8 torus"
    virtual std::string caption() const = 0;
    virtual std::string_view unitNoun() const { return "unit"; }
    virtual std::string_view switchNoun() const { return "switch"; }
    /// The unit's noun, "link" or "switch".
    virtual std::string_view partNoun(PartId part) const {
        return isUnit(part) ? unitNoun() : "link";
    }
    /// By default, a unit's coordinates: "3,0,7".
    virtual std::string partName(PartId part) const;
    /// The parts that a failure or a repair names. Both throw InputError, with the valid forms.
    virtual PartList unitsNamed(std::string_view target) const;
    virtual PartList linksNamed(std::string_view target) const;
    /// Those forms in a few words, for a tooltip.
    virtual std::string_view targetForms() const { return "A node's number"; }

    /// What a user's program must know of it beyond its network and sides: an object, or null.
    virtual nlohmann::ordered_json layoutJson() const;

    // Requests.
    /// Whether the machine rounds what jobs need, whatever the allocator.
    virtual bool roundsNeeds() const { return m_unitsPerHost > 1; }
    /// Only if it does, and for no more units than it has. By default, to slots on each host.
    virtual RequestOrRefusal requestFor(const Need& need) const;

    // Placements.

    /// Why no job of that topology can run here, if so.
    virtual std::optional<std::string> whyNever(Topology /*topology*/) const { return {}; }
    /// Whether a user may place jobs in that form. By default, it takes lists of nodes.
    virtual bool takes(const HandPlace& place) const;
    /// What to tell a user who gives positions to a machine that takes none.
    virtual std::string_view whyNoPositions() const { return "this machine has no positions"; }
    /// How a user would ask for that placement.
    virtual HandPlace handPlaceOf(const Placement& placement) const { return placement.ranks(); }
    /// Why it is no place on this machine at any time, if so. The machine must take its form.
    virtual std::optional<std::string> flawIn(const HandPlace& place) const;
    /// The placement there, if it is available and can be wired. The place must have no flaw.
    virtual std::optional<Placement> placeAt(const PartSet& available, const HandPlace& place,
                                             Topology topology) const;
    /// The same for a job of `size` units, if that place also serves its request.
    virtual std::optional<Placement> placeJobAt(const PartSet& available, const HandPlace& place,
                                                const Request& request, int size) const;
    /// "nodes 0-3 8"
    virtual std::string placeText(const Placement& placement) const;
    virtual nlohmann::ordered_json placementJson(const Placement& placement) const;
    /// The keys of a line of `--placements-out`, as text: a run writes millions.
    virtual std::string placementKeys(const Placement& placement) const;

    // Links and failures.

    virtual bool linksCanFail() const { return m_linkCount > 0; }
    bool canFail(PartId part) const { return isUnit(part) || linksCanFail(); }
    /// The working units that no job can use while these parts are down.
    virtual PartList cutOffBy(const PartSet& /*down*/) const { return {}; }
    /// Hops from one coordinate of an axis to each, or −1 where no links lead.
    virtual std::vector<int> hopsAlong(int axis, int from) const;
    /// The most hops between any two units that a path joins.
    virtual int diameter() const;
    /// By their numbers in the allocator protocol, with −1 for a number that is not in use.
    virtual std::vector<PartId> numberedLinks() const;

protected:
    /// Throws InputError, with no origin, for a side below 1 or more than kMaxUnits.
    Machine(const MachineKind& kind, std::string_view network, Dims dims, int unitsPerHost = 1);
    Machine(const Machine&) = default;
    Machine& operator=(const Machine&) = default;

    /// Links are numbered from the first whole word after the units, and below 64 × `partWords`.
    void addLinks(int partWords, const std::vector<PartId>& links);
    /// `other` is of the same kind, network and sides.
    virtual bool isBuiltLike(const Machine& /*other*/) const { return true; }

    /// A target in lower case, with no spaces. Names have one spelling, so they can be compared.
    static std::string spellingOf(std::string_view target);
    /// The unit at those coordinates, or none.
    PartList unitSpelt(std::string_view name) const;
    /// `units`, unless there are none. `groups` ends the refusal's list of forms.
    PartList requireUnits(PartList units, std::string_view target, std::string_view groups) const;

private:
    const MachineKind* m_kind;
    std::string_view m_network;
    Dims m_dims;
    int m_unitCount;
    int m_unitsPerHost;
    int m_linkCount = 0;
    PartSet m_allParts;
};

using MachinePtr = std::shared_ptr<const Machine>;

} // namespace toroscope
