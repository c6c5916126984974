#pragma once

#include "core/machine/placement.h"
#include "core/machine/pod/cube.h"
#include "core/machine/request.h"

#include <span>

// What a job gets on an optical pod: a mesh inside one cube, or a torus of whole cubes.

namespace toroscope::pod {

/// Whether every side is k or 2k, and there are both. On whole cubes k is a multiple of 4, so a
/// twisted link keeps its spot on the face, and with it its switch.
bool canTwist(const Sides& sides);
/// Every box of so many cubes, with its sides in chips and the shortest first. The one that is
/// nearest to a cube comes first.
std::vector<Sides> boxesOfCubes(int cubes);
/// The sides along x, y and z of the mesh of 1, 2, 4, 8, 16 or 32 chips.
Sides meshOfChips(int chips);
/// Its shape has the shortest side first.
Request sliceRequest(Sides sides, Topology topology);
/// The smallest slice that meets the need, on a pod of so many cubes. `twists` is for a need that
/// names no topology.
RequestOrRefusal sliceFor(const Need& need, int cubes, bool twists);
/// "4×4×8 twisted torus"
std::string sliceText(const Sides& sides, Topology topology);
/// "cubes c0-3 c8", "hosts c5/h0-1" or "chip c5/1,2,3", for a slice's chips in rank order.
std::string chipsText(std::span<const PartId> chips);

/// A placement as a pod sees it. Make it once for a job, and then ask it about each chip.
struct Slice {
    Sides sides{}; ///< in chips
    Topology topology = Topology::Mesh;
    /// By position in the slice, x fastest. A mesh has the one that it is inside.
    std::vector<int> cubes;
    PartId firstChip = 0; ///< that of rank 0, at the slice's origin

    /// The placement must be one that a pod or its allocators made.
    static Slice of(const Placement& placement);

    bool isOfWholeCubes() const { return topology != Topology::Mesh; }
    /// The next three are for whole cubes. Its sides, counted in cubes.
    Sides sidesInCubes() const;
    /// Where `cubes[index]` sits, counted in cubes.
    Point positionOf(int index) const;
    /// The index of the cube whose − face is joined to the + face of `cubes[index]`.
    int nextAlong(int axis, int index) const;
    /// Where one of its chips is in the job's mesh or torus.
    Point coordinatesOf(PartId chip) const;
};

} // namespace toroscope::pod
