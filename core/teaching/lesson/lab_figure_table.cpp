#include "core/base/text.h"
#include "core/engine/flit/load_curve.h"
#include "core/lab/collective/all_reduce.h"
#include "core/lab/design/designer.h"
#include "core/lab/latency/models.h"
#include "core/lab/topology/figures.h"
#include "core/scenario/lab_scene.h"
#include "core/teaching/lesson/figure.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace toroscope {
namespace {

namespace lab_figures {

using Topic = const FigureTopic&;

/// Which of the two the figure is of.
bool isFirstOf(Topic topic, std::string_view what, std::array<std::string_view, 2> names) {
    return indexOfName(what, *topic.name.of, names) == 0;
}

topology::Figures network(Topic topic) {
    const topology::Interconnect built(*topic.name.of);
    topology::Figures figures = topology::figuresOf(built, {.stop = topic.stop});
    if (const auto why = topology::whyMissing(built, figures)) throw InputError(*why);
    return figures;
}

Figure twistGain(Topic topic) {
    const auto gain = network(topic).twistGain();
    if (!gain) throw InputError(inQuotes(*topic.name.of) + " is not a twisted torus");
    return Figure::tenths(*gain);
}

design::Equipment equipment(Topic topic) {
    const auto built = [](const auto& attempt) -> design::Equipment {
        if (!attempt.design) throw InputError(attempt.problem);
        return static_cast<const design::Equipment&>(*attempt.design);
    };
    const design::Request request = labSceneFrom(topic.lab).request;
    return isFirstOf(topic, "design", {"torus", "fat-tree"})
               ? built(design::designTorus(request, design::historicalPrices()))
               : built(design::designFatTree(request, design::historicalPrices()));
}

Figure cost(Topic topic) {
    Figure figure = Figure::whole(std::llround(equipment(topic).cost));
    figure.text.insert(0, "$");
    return figure;
}

Figure input(Topic topic) {
    const auto found = topic.lab.find(*topic.name.of);
    if (found == topic.lab.end())
        throw InputError("this view's lab has no key " + inQuotes(*topic.name.of));
    const auto count = parseInteger(found->second.text);
    return count ? Figure::whole(*count) : Figure::word(found->second.text);
}

Figure cycles(Topic topic) {
    return Figure::whole(
        flit::simulatedLatency(labSceneFrom(topic.lab).message,
                               isFirstOf(topic, "method", {"wormhole", "store-and-forward"})
                                   ? flit::Switching::Wormhole
                                   : flit::Switching::StoreAndForward));
}

Figure microseconds(Topic topic) {
    const LabScene scene = labSceneFrom(topic.lab);
    return Figure::whole(std::llround(
        latency::computerNamed(*topic.name.of).measured(scene.bytes, scene.message.hops)));
}

Figure trafficState(Topic topic) {
    constexpr flit::Cycle kCycles = 4000;
    constexpr std::array kStates{"steady", "saturated", "deadlocked"};
    const LabScene scene = labSceneFrom(topic.lab);
    const auto point = flit::measureLoad(scene.traffic, scene.load, kCycles, topic.stop);
    return Figure::word(kStates[static_cast<std::size_t>(point.outcome)]);
}

Figure trafficCapacity(Topic topic) {
    const double capacity = flit::channelLoadsOf(labSceneFrom(topic.lab).traffic).capacity();
    return Figure::word(fmt::format("{:.2g}", capacity));
}

/// With the data and the links of the view's lab.
collective::AllReduce allReduce(Topic topic) {
    collective::AllReduceRequest request = labSceneFrom(topic.lab).allReduce;
    const topology::Spec spec = topology::parseSpec(*topic.name.of);
    const auto* lattice = std::get_if<topology::Lattice>(&spec.shape);
    constexpr double kLongest = collective::AllReduceRequest::kColumns.max;
    if (lattice == nullptr || lattice->sides.size() > 2 ||
        std::ranges::max(lattice->sides) > kLongest)
        throw InputError(
            fmt::format("an all-reduce needs a ring, mesh or torus with one or two sides "
                        "of up to {}, not {}",
                        kLongest, inQuotes(spec.text)));
    request.columns = lattice->sides.front();
    request.rows = lattice->nodeCount() / request.columns;
    return {request, lattice->wraps};
}

constexpr auto kTable = std::to_array<FigureEntry>({
    {"lab", FigureOf::LabKey, "A value of the view's `lab`", input},
    {"net-nodes", FigureOf::Network, "Its nodes that host processors",
     [](Topic t) { return Figure::whole(network(t).terminals); }},
    {"net-links", FigureOf::Network, "Its links",
     [](Topic t) { return Figure::whole(network(t).links); }},
    {"net-degree", FigureOf::Network, "The most links at one of those nodes",
     [](Topic t) { return Figure::whole(network(t).maxDegree); }},
    {"net-diameter", FigureOf::Network, "The most hops between two of them",
     [](Topic t) { return Figure::whole(network(t).distances.value().diameter); }},
    {"net-distance", FigureOf::Network, "The mean hops between two of them",
     [](Topic t) { return Figure::tenths(network(t).distances.value().mean()); }},
    {"net-load", FigureOf::Network, "The units on its busiest link when each sends one to each",
     [](Topic t) { return Figure::tenths(network(t).maxLoad.value()); }},
    {"net-twist-gain", FigureOf::Network,
     "The plain torus's `net-load`, divided by this twisted one's", twistGain},
    {"net-bisection", FigureOf::Network, "The links of the narrowest cut found",
     [](Topic t) { return Figure::whole(network(t).bisection.value().high); }},
    {"design-cost", FigureOf::Design, "At the built-in prices", cost},
    {"design-switches", FigureOf::Design, "Its switches",
     [](Topic t) { return Figure::whole(equipment(t).switches); }},
    {"design-bisection", FigureOf::Design, "Its bisection, in cables",
     [](Topic t) { return Figure::whole(equipment(t).bisection); }},
    {"cycles", FigureOf::Switching, "What the lab's lone message takes", cycles},
    {"microseconds", FigureOf::Computer, "Its latency for the lab's `bytes` and `hops`",
     microseconds},
    {"traffic", FigureOf::Lab, "`steady`, `saturated` or `deadlocked`", trafficState},
    {"traffic-link-load", FigureOf::Lab, "The flits on the busiest link when every node sends one",
     [](Topic t) {
         return Figure::tenths(flit::channelLoadsOf(labSceneFrom(t.lab).traffic).busiestLink);
     }},
    {"traffic-capacity", FigureOf::Lab, "The load that fills the busiest link or node",
     trafficCapacity},
    {"all-reduce-steps", FigureOf::Network, "The steps of an all-reduce",
     [](Topic t) { return Figure::whole(allReduce(t).stepCount()); }},
    {"all-reduce-time", FigureOf::Network, "The microseconds that it takes",
     [](Topic t) { return Figure::tenths(allReduce(t).microseconds()); }},
    {"all-reduce-load", FigureOf::Network, "The kilobytes that cross its busiest link one way",
     [](Topic t) { return Figure::whole(std::llround(allReduce(t).busiestLink())); }},
    {"all-reduce-sum", FigureOf::Lab, "The sum of the first chunk in the lab's picture",
     [](Topic t) {
         const collective::AllReduce shown(labSceneFrom(t.lab).allReduce, false);
         return Figure::whole(shown.after(shown.stepCount(), shown.exampleNumbers())[0][0].value);
     }},
});

} // namespace lab_figures

} // namespace

std::span<const FigureEntry> labFigureTable() {
    return lab_figures::kTable;
}

} // namespace toroscope
