#include "core/scenario/lab_scene.h"

#include "core/base/text.h"
#include "core/machine/graphs/registry.h"
#include "core/scenario/values.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>

namespace toroscope {
namespace {

namespace lab_keys {

constexpr std::array<std::string_view, 7> kTools{"gallery", "sizing",  "designer",  "switching",
                                                 "traffic", "latency", "all-reduce"};
constexpr std::array<std::string_view, 4> kPatterns{"uniform", "transpose", "tornado", "hot-spot"};
constexpr std::array<std::string_view, 2> kTruths{"false", "true"};
constexpr std::array<std::string_view, 2> kRouters{"simple", "pipelined"};
constexpr auto kOthers =
    std::to_array<std::string_view>({"tool",           "against-size", "play",
                                     "topologies",     "failed",       "cut",
                                     "hops",           "flits",        "hop-delay",
                                     "bytes",          "side",         "torus",
                                     "dateline",       "router",       "virtual-channels",
                                     "buffer-flits",   "load",         "seed",
                                     "pattern",        "hot-percent",  "chosen",
                                     "pictures-only",  "columns",      "rows",
                                     "kilobytes",      "latency",      "bandwidth",
                                     "step",           "cycle",        "processors",
                                     "crossbar-ports", "degree"});

/// Each call reads one key, or gives `usual` if it is absent.
struct Reader {
    const SavedView::Lab& keys;

    template <typename Value, typename Read>
    Value value(std::string_view key, Value usual, Read read) const {
        const auto found = keys.find(key);
        if (found == keys.end()) return usual;
        return blaming(found->second.origin,
                       [&] { return static_cast<Value>(read(found->second.text)); });
    }
    int choice(std::string_view key, std::span<const std::string_view> names, int usual) const {
        return value(key, usual,
                     [&](const std::string& text) { return indexOfName(key, text, names); });
    }
    bool truth(std::string_view key, bool usual = false) const {
        return choice(key, kTruths, usual ? 1 : 0) == 1;
    }
    int whole(std::string_view key, int usual, SettingRange range) const {
        return value(key, usual,
                     [&](const std::string& text) { return integerFrom(key, text, range); });
    }
};

std::vector<std::string> specsIn(const std::string& text) {
    std::vector<std::string> specs;
    for (const std::string_view spec : splitAtAny(text, " "))
        specs.push_back(topology::parseSpec(spec).text);
    return specs;
}

std::vector<std::string> listForEach(std::size_t topologies, std::string_view text,
                                     std::string_view tooMany) {
    std::vector<std::string> lists;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find('|', start), text.size());
        lists.emplace_back(trimmed(text.substr(start, end - start)));
        start = end + 1;
    }
    if (lists.size() > topologies)
        throw InputError(fmt::format("{} than there are topologies", tooMany));
    return lists;
}

std::vector<std::string> chosenNodesIn(std::string_view text, std::size_t topologies) {
    std::vector<std::string> lists =
        listForEach(topologies, text, "chosen has more lists of nodes");
    for (const std::string& list : lists)
        if (splitAtAny(list, " ").size() > 2)
            throw InputError("chosen takes one node of a topology, or two for a route, not " +
                             inQuotes(list));
    return lists;
}

double loadIn(const std::string& text) {
    const auto load = parseNumber(text);
    if (!load || *load < 0.001 || *load > 1)
        throw InputError("load must be a number from 0.001 to 1, not " + inQuotes(text));
    return *load;
}

flit::TrafficSetup traffic(const Reader& read) {
    const flit::TrafficSetup usual;
    const bool torus = read.truth("torus");
    const bool dateline = read.truth("dateline", true);
    const int channels = read.whole("virtual-channels", usual.router.virtualChannels,
                                    {torus && dateline ? 2.0 : 1.0, 4});
    const int buffer = read.whole("buffer-flits", usual.router.bufferFlits, {1, 64});
    return {.side = read.whole("side", usual.side, {3, 16}),
            .torus = torus,
            .dateline = dateline ? flit::Dateline::On : flit::Dateline::Off,
            .router = read.choice("router", kRouters, 1) == 1
                          ? flit::pipelinedRouter(channels, buffer)
                          : flit::simpleRouter(1, channels, buffer),
            .packetFlits = read.whole("flits", usual.packetFlits, {1, 64}),
            .seed = static_cast<std::uint64_t>(read.whole("seed", 1, {1, 9999})),
            .pattern = static_cast<flit::TrafficPattern>(read.choice("pattern", kPatterns, 0)),
            .hotPercent = read.whole("hot-percent", usual.hotPercent, {1, 100})};
}

topology::SizingRequest sizing(const Reader& read) {
    using Limits = topology::SizingRequest;
    topology::SizingRequest request;
    request.processors = read.whole("processors", request.processors, Limits::kProcessors);
    request.ports = read.whole("crossbar-ports", request.ports, Limits::kPorts);
    request.degree = read.value("degree", request.degree, [&](const std::string& text) {
        return sizingDegreeFrom(request, text);
    });
    return request;
}

collective::AllReduceRequest allReduce(const Reader& read) {
    using Limits = collective::AllReduceRequest;
    const collective::AllReduceRequest usual;
    return {.columns = read.whole("columns", usual.columns, Limits::kColumns),
            .rows = read.whole("rows", usual.rows, Limits::kRows),
            .kilobytes = read.whole("kilobytes", usual.kilobytes, Limits::kKilobytes),
            .latency = read.whole("latency", usual.latency, Limits::kLatency),
            .bandwidth = read.whole("bandwidth", usual.bandwidth, Limits::kBandwidth)};
}

} // namespace lab_keys

} // namespace

LabScene labSceneFrom(const SavedView::Lab& keys) {
    using namespace lab_keys;
    LabScene scene;
    for (const auto& entry : keys) {
        const std::string& key = entry.first;
        blaming(entry.second.origin, [&] {
            if (std::ranges::count(design::requestKeys(), key) > 0)
                return design::setRequestField(scene.request, key, entry.second.text);
            if (std::ranges::count(kOthers, key) > 0) return;
            std::vector<std::string_view> known(kOthers.begin(), kOthers.end());
            std::ranges::copy(design::requestKeys(), std::back_inserter(known));
            throw InputError(unknownName("key of lab", key, known));
        });
    }
    const Reader read{keys};
    scene.tool = static_cast<LabScene::Tool>(read.choice("tool", kTools, 0));
    scene.againstSize = read.truth("against-size");
    scene.playing = read.truth("play");
    scene.picturesOnly = read.truth("pictures-only");
    scene.topologies = read.value("topologies", scene.topologies, specsIn);
    scene.failedLinks = read.value("failed", scene.failedLinks, [&](const std::string& text) {
        return listForEach(scene.topologies.size(), text, "failed has more lists of links");
    });
    scene.chosenNodes = read.value("chosen", scene.chosenNodes, [&](const std::string& text) {
        return chosenNodesIn(text, scene.topologies.size());
    });
    scene.cut = read.truth("cut");
    scene.sizing = sizing(read);
    const bool isDrawn = scene.tool != LabScene::Tool::Latency;
    scene.message = {.hops = read.whole("hops", scene.message.hops, {1, isDrawn ? 16.0 : 100.0}),
                     .flits = read.whole("flits", scene.message.flits, {1, 64}),
                     .hopDelay = read.whole("hop-delay", scene.message.hopDelay, {1, 16})};
    scene.bytes = read.whole("bytes", scene.bytes, {1, 1e9});
    scene.traffic = traffic(read);
    scene.load = read.value("load", scene.load, loadIn);
    scene.cycle = read.whole("cycle", 0, {0, LabScene::kCyclesOfTraffic - 1});
    scene.allReduce = allReduce(read);
    const double stepsOnMesh = 2 * (scene.allReduce.columns + scene.allReduce.rows - 2);
    scene.step = read.whole("step", 0, {0, stepsOnMesh});
    return scene;
}

SavedView::Lab labKeysOf(const LabScene& scene) {
    using enum LabScene::Tool;
    SavedView::Lab keys;
    const auto add = [&](const std::string& key, const auto& value) {
        keys[key].text = fmt::format("{}", value);
    };
    const auto addLists = [&](const char* key, const std::vector<std::string>& lists) {
        if (std::ranges::all_of(lists, [](const auto& list) { return list.empty(); })) return;
        std::vector<std::string> padded = lists;
        padded.resize(scene.topologies.size());
        add(key, fmt::format("{}", fmt::join(padded, " | ")));
    };
    add("tool", lab_keys::kTools[static_cast<std::size_t>(scene.tool)]);
    if (scene.againstSize) add("against-size", true);
    if (scene.playing) add("play", true);
    if (scene.picturesOnly) add("pictures-only", true);
    switch (scene.tool) {
    case Gallery:
        add("topologies", fmt::format("{}", fmt::join(scene.topologies, " ")));
        addLists("failed", scene.failedLinks);
        addLists("chosen", scene.chosenNodes);
        add("cut", scene.cut);
        break;
    case Sizing:
        add("processors", scene.sizing.processors);
        add("crossbar-ports", scene.sizing.ports);
        if (scene.sizing.degree) add("degree", *scene.sizing.degree);
        break;
    case Designer:
        add("nodes", scene.request.nodes);
        if (scene.request.ports) add("ports", *scene.request.ports);
        add("blocking", fmt::format("{}:{}", scene.request.blocking.nodePorts,
                                    scene.request.blocking.networkPorts));
        add("rails", scene.request.rails);
        add("core", design::coreModeName(scene.request.core));
        for (const design::OwnershipField& field : design::ownershipFields())
            if (const double amount = scene.request.ownership.*field.member;
                amount != design::Ownership{}.*field.member)
                add(std::string(field.key), amount);
        break;
    case Switching:
        add("hops", scene.message.hops);
        add("flits", scene.message.flits);
        add("hop-delay", scene.message.hopDelay);
        break;
    case Traffic:
        add("side", scene.traffic.side);
        add("torus", scene.traffic.torus);
        add("dateline", scene.traffic.dateline == flit::Dateline::On);
        add("router", lab_keys::kRouters[scene.traffic.router.entryCycles > 0 ? 1 : 0]);
        add("virtual-channels", scene.traffic.router.virtualChannels);
        add("buffer-flits", scene.traffic.router.bufferFlits);
        add("flits", scene.traffic.packetFlits);
        add("load", scene.load);
        if (scene.cycle > 0) add("cycle", scene.cycle);
        add("seed", scene.traffic.seed);
        add("pattern", lab_keys::kPatterns[static_cast<std::size_t>(scene.traffic.pattern)]);
        if (scene.traffic.pattern == flit::TrafficPattern::HotSpot)
            add("hot-percent", scene.traffic.hotPercent);
        break;
    case Latency:
        add("hops", scene.message.hops);
        add("bytes", scene.bytes);
        break;
    case AllReduce:
        add("columns", scene.allReduce.columns);
        add("rows", scene.allReduce.rows);
        add("kilobytes", scene.allReduce.kilobytes);
        add("latency", scene.allReduce.latency);
        add("bandwidth", scene.allReduce.bandwidth);
        if (!scene.playing) add("step", scene.step);
        break;
    }
    return keys;
}

} // namespace toroscope
