#include "core/lab/design/design_scenario.h"

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/lab/design/design_report.h"
#include "core/machine/grid/grid.h"

#include <fmt/core.h>

namespace toroscope::design {

std::string whyNotSimulated(const Designs& designs) {
    const auto& torus = designs.torus.design;
    if (!torus) return "There is no torus to simulate.";
    if (torus->isStar()) return "A single switch has no torus to simulate.";
    if (torus->switches / designs.request.rails > kMaxGridNodes)
        return fmt::format("A grid machine has at most {} nodes, and this torus has more switches.",
                           withCommas(kMaxGridNodes));
    return {};
}

Scenario scenarioOf(const Designs& designs) {
    if (const std::string why = whyNotSimulated(designs); !why.empty()) throw InputError(why);
    const TorusDesign& torus = *designs.torus.design;
    Scenario scenario;
    scenario.title = fmt::format("A {} torus for {} nodes", shapeText(torus, "×"),
                                 withCommas(designs.request.nodes));
    scenario.description = fmt::format(
        "From the designer. Each node here is one switch with its {}, and each link is a bundle of "
        "{}.{} The jobs are made up, and take whole switches.",
        counted(torus.nodePorts, "node port"), counted(torus.bundle, "cable"),
        designs.request.rails > 1 ? " This is one of the rails." : "");
    scenario.settings.set("network", "grid-torus");
    scenario.settings.set("dims", shapeText(torus));
    scenario.settings.set("workload", kSyntheticWorkload);
    scenario.settings.set("pattern", "near-neighbour");
    scenario.settings.set("comm-fraction", "0.2");
    scenario.settings.set("load", "0.7");
    return scenario;
}

} // namespace toroscope::design
