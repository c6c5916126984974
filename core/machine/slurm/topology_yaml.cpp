#include "core/base/text.h"
#include "core/machine/slurm/cluster_builder.h"
#include "core/machine/slurm/topology_formats.h"

#include <fmt/core.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <map>
#include <set>

namespace toroscope {
namespace {

/// A value, with the key that it stands under and the line to blame.
struct YamlField {
    YAML::Node node;
    std::string key;
    Origin origin;

    [[noreturn]] void refuse(std::string_view expected) const {
        throw InputError(origin,
                         fmt::format("{} must be {}{}", key, expected,
                                     node.IsScalar() ? ", not " + inQuotes(node.Scalar()) : ""));
    }
};

struct YamlFields {
    YamlField whole;
    std::map<std::string, YamlField, std::less<>> byKey;

    const YamlField* find(std::string_view key) const {
        const auto found = byKey.find(key);
        return found == byKey.end() ? nullptr : &found->second;
    }
    const YamlField& require(std::string_view key) const {
        if (const YamlField* field = find(key)) return *field;
        throw InputError(whole.origin, fmt::format(R"({} has no "{}")", whole.key, key));
    }
};

/// Follows only the keys that it knows, and pays for each, so no alias can make it run long.
class YamlReader {
public:
    explicit YamlReader(std::string source) : m_source(std::move(source)) {}

    std::vector<ListedTopology> read(const YAML::Node& root) {
        const YamlField file{root, "the file", {m_source, std::max(root.Mark().line + 1, 1)}};
        if (!root.IsSequence() && !root.IsMap() && !root.IsNull())
            file.refuse("a list of topologies, each beginning \"- topology: NAME\"");
        std::vector<ListedTopology> all;
        std::set<std::string> names;
        for (const YamlField& item :
             root.IsMap() ? std::vector{file} : itemsOf(file, "a topology")) {
            all.push_back(readTopology(item));
            if (const std::string& name = all.back().cluster.name; !names.insert(name).second)
                throw InputError(item.origin, "there is already a topology " + inQuotes(name));
        }
        if (all.empty()) throw InputError(file.origin, "the file has no entries: no topology");
        if (std::ranges::none_of(all, &ListedTopology::isDefault)) all.front().isDefault = true;
        fillFlatTopologies(all);
        return all;
    }

private:
    using Keys = std::vector<std::string_view>;

    Origin originOf(const YAML::Node& node, const Origin& otherwise) const {
        return node.IsNull() ? otherwise : Origin{m_source, node.Mark().line + 1};
    }

    std::vector<YamlField> itemsOf(const YamlField& list, const std::string& noun) {
        if (!list.node.IsSequence() && !list.node.IsNull())
            list.refuse("a list, with \"- \" before each item");
        m_budget.spend(static_cast<std::int64_t>(list.node.size()), list.origin);
        std::vector<YamlField> items;
        for (const auto& item : list.node)
            items.push_back({item, noun, originOf(item, list.origin)});
        return items;
    }

    /// Keys of later versions of Slurm are passed over, but a slip for one of `keys` is refused.
    YamlFields fieldsOf(const YamlField& map, const Keys& keys, int mergesDeep = 0) {
        constexpr int kDeepestMerge = 16;
        if (!map.node.IsMap()) map.refuse(fmt::format("a map, with keys such as {}", keys.front()));
        if (mergesDeep > kDeepestMerge)
            throw InputError(map.origin, "the aliases after << are nested too deep, or in a cycle");
        m_budget.spend(1 + static_cast<std::int64_t>(map.node.size()), map.origin);
        YamlFields fields{map};
        std::vector<YamlField> merged;
        for (const auto& pair : map.node) {
            std::string key = lowerCase(std::string_view(pair.first.Scalar()).substr(0, 64));
            const YamlField field{pair.second, key, originOf(pair.first, map.origin)};
            if (key == "<<") {
                std::ranges::copy(field.node.IsSequence() ? itemsOf(field, key)
                                                          : std::vector{field},
                                  std::back_inserter(merged));
            } else if (std::ranges::count(keys, key) > 0) {
                if (!fields.byKey.try_emplace(key, field).second)
                    throw InputError(field.origin,
                                     fmt::format("{} is given twice; begin a new item with \"- \"",
                                                 inQuotes(key)));
            } else if (nearestName(key, keys) || key == "switches") {
                throw InputError(field.origin, printable(unknownName("key", key, keys)));
            }
        }
        for (const YamlField& other : merged)
            fields.byKey.merge(fieldsOf(other, keys, mergesDeep + 1).byKey);
        return fields;
    }

    std::string textOf(const YamlField& field, std::string_view expected = "a name") {
        constexpr std::int64_t kBytesInItem = 32;
        if (!field.node.IsScalar()) field.refuse(expected);
        m_budget.spend(std::ssize(field.node.Scalar()) / kBytesInItem, field.origin);
        return std::string(trimmed(field.node.Scalar()));
    }

    /// A text with commas, or a list of such texts.
    ListedNames listOf(const YamlField& field) {
        constexpr std::string_view kExpected = "a list such as a,b or [a, b]";
        std::string text =
            field.node.IsScalar() || field.node.IsMap() ? textOf(field, kExpected) : std::string();
        if (field.node.IsSequence())
            for (const YamlField& item : itemsOf(field, "each of " + field.key))
                text += (text.empty() ? "" : ",") + textOf(item, "a name or a number");
        std::ranges::replace(text, '\n', ',');
        return {std::move(text), field.origin};
    }

    std::optional<ListedNames> listIn(const YamlFields& fields, std::string_view key) {
        const YamlField* field = fields.find(key);
        return field != nullptr ? std::optional(listOf(*field)) : std::nullopt;
    }

    static bool truthOf(const YamlField& field) {
        bool truth = false;
        if (!YAML::convert<bool>::decode(field.node, truth)) field.refuse("true or false");
        return truth;
    }

    /// With a `least` of 0, what is left out is 0.
    Xyz xyzIn(const YamlFields& owner, std::string_view key, int least) {
        const Keys axes{"x", "y", "z"};
        Xyz xyz{};
        if (least == 0 && owner.find(key) == nullptr) return xyz;
        const YamlFields fields = fieldsOf(owner.require(key), axes);
        for (std::size_t axis = 0; axis < xyz.size(); ++axis) {
            if (least == 0 && fields.find(axes[axis]) == nullptr) continue;
            const YamlField& field = fields.require(axes[axis]);
            const auto number = parseInteger(textOf(field, "a whole number"));
            if (!number || *number < least || *number > kMostClusterHosts)
                field.refuse(fmt::format("a whole number from {} to {}", least,
                                         withCommas(kMostClusterHosts)));
            xyz[axis] = static_cast<int>(*number);
        }
        return xyz;
    }

    void readTree(const YamlField& tree, ClusterBuilder& builder) {
        const YamlFields all = fieldsOf(tree, {"switches"});
        for (const YamlField& item : itemsOf(all.require("switches"), "a switch")) {
            const YamlFields fields = fieldsOf(item, {"switch", "children", "nodes"});
            builder.addSwitch(textOf(fields.require("switch")), listIn(fields, "nodes"),
                              listIn(fields, "children"), item.origin);
        }
    }

    void readBlocks(const YamlField& block, ClusterBuilder& builder) {
        const YamlFields all = fieldsOf(block, {"blocks", "block_sizes"});
        if (const auto sizes = listIn(all, "block_sizes"); sizes && !sizes->text.empty())
            builder.setBlockSizes(sizes->text, sizes->origin);
        for (const YamlField& item : itemsOf(all.require("blocks"), "a block")) {
            const YamlFields fields = fieldsOf(item, {"block", "nodes"});
            builder.addBlock(textOf(fields.require("block")),
                             listIn(fields, "nodes").value_or(ListedNames{}), item.origin);
        }
    }

    void readRings(const YamlField& ring, ClusterBuilder& builder) {
        const YamlFields all = fieldsOf(ring, {"rings"});
        for (const YamlField& item : itemsOf(all.require("rings"), "a ring")) {
            const YamlFields fields = fieldsOf(item, {"ring", "nodes"});
            builder.addRing(textOf(fields.require("ring")), listOf(fields.require("nodes")),
                            item.origin);
        }
    }

    std::vector<TorusRegion> regionsOf(const YamlFields& torus, const Xyz& dims) {
        const YamlField* listed = torus.find("regions");
        if (listed == nullptr) return {{.sides = dims, .nodes = listOf(torus.require("nodes"))}};
        if (torus.find("nodes") != nullptr)
            throw InputError(listed->origin, "a torus has nodes or regions, but not both");
        std::vector<TorusRegion> regions;
        for (const YamlField& item : itemsOf(*listed, "a region")) {
            const YamlFields fields = fieldsOf(item, {"anchor", "dims", "nodes"});
            regions.push_back({xyzIn(fields, "anchor", 0), xyzIn(fields, "dims", 1),
                               listOf(fields.require("nodes"))});
        }
        return regions;
    }

    void readTori(const YamlField& torus3d, ClusterBuilder& builder) {
        const YamlFields all = fieldsOf(torus3d, {"toruses"});
        for (const YamlField& item : itemsOf(all.require("toruses"), "a torus")) {
            const YamlFields torus =
                fieldsOf(item, {"name", "dims", "nodes", "regions", "placements"});
            const Xyz dims = xyzIn(torus, "dims", 1);
            std::vector<ListedPlacement> placements;
            if (const YamlField* listed = torus.find("placements")) {
                for (const YamlField& each : itemsOf(*listed, "a placement")) {
                    const YamlFields fields =
                        fieldsOf(each, {"dims", "anchor_seed", "anchor_spacing"});
                    placements.push_back({xyzIn(fields, "dims", 1), xyzIn(fields, "anchor_seed", 0),
                                          xyzIn(fields, "anchor_spacing", 0), each.origin});
                }
            }
            builder.addTorus(textOf(torus.require("name")), dims, regionsOf(torus, dims),
                             placements, item.origin);
        }
    }

    static TopologyPlugin pluginOf(const YamlFields& topology) {
        std::optional<std::size_t> found;
        for (std::size_t index = 0; index < kTopologyPluginNames.size(); ++index) {
            const YamlField* field = topology.find(kTopologyPluginNames[index]);
            if (field == nullptr) continue;
            if (field->key == "flat" && field->node.IsScalar() && !truthOf(*field)) continue;
            if (found)
                throw InputError(field->origin,
                                 fmt::format("a topology is of one kind, but this has {} and {}",
                                             kTopologyPluginNames.at(*found), field->key));
            found = index;
        }
        if (found) return static_cast<TopologyPlugin>(*found);
        throw InputError(topology.whole.origin,
                         "a topology needs one of tree, block, ring, torus3d and flat");
    }

    ListedTopology readTopology(const YamlField& item) {
        Keys keys{"topology", "cluster_default"};
        keys.insert(keys.end(), kTopologyPluginNames.begin(), kTopologyPluginNames.end());
        const YamlFields fields = fieldsOf(item, keys);
        const std::string name = printable(textOf(fields.require("topology")));
        const TopologyPlugin plugin = pluginOf(fields);
        const YamlField& body =
            fields.require(kTopologyPluginNames.at(static_cast<std::size_t>(plugin)));
        ClusterBuilder builder(plugin, item.origin, m_budget);
        switch (plugin) {
        case TopologyPlugin::Tree: readTree(body, builder); break;
        case TopologyPlugin::Block: readBlocks(body, builder); break;
        case TopologyPlugin::Ring: readRings(body, builder); break;
        case TopologyPlugin::Torus3d: readTori(body, builder); break;
        case TopologyPlugin::Flat: break;
        }
        const YamlField* isDefault = fields.find("cluster_default");
        ListedTopology topology{plugin == TopologyPlugin::Flat ? Cluster{}
                                                               : std::move(builder).finish(),
                                item.origin, isDefault != nullptr && truthOf(*isDefault)};
        topology.cluster.name = name;
        return topology;
    }

    /// A flat topology lists no nodes, so it has all that the others name.
    void fillFlatTopologies(std::vector<ListedTopology>& all) {
        const auto isFlat = [](const ListedTopology& each) {
            return each.cluster.plugin == TopologyPlugin::Flat;
        };
        const auto first = std::ranges::find_if(all, isFlat);
        if (first == all.end()) return;
        if (std::ranges::all_of(all, isFlat))
            throw InputError(first->origin,
                             "a flat topology names no nodes, and no other in this file does; use "
                             "network flat, with the number of nodes as dims");
        ClusterBuilder builder(TopologyPlugin::Flat, first->origin, m_budget);
        for (const ListedTopology& each : all)
            for (const std::string& host : each.cluster.hosts)
                builder.addHost(host);
        const Cluster flat = std::move(builder).finish();
        for (ListedTopology& each : all) {
            if (!isFlat(each)) continue;
            m_budget.spend(std::ssize(flat.hosts), each.origin);
            each.cluster.hosts = flat.hosts;
        }
    }

    std::string m_source;
    TopologyBudget m_budget;
};

} // namespace

std::vector<ListedTopology> readTopologyYaml(LineReader& reader) {
    constexpr std::size_t kMostBytes = 2U << 20;
    const std::string source = reader.origin().source;
    std::string text;
    while (const auto line = reader.next()) {
        (text += withPlainSpaces(*line)) += '\n';
        if (text.size() > kMostBytes)
            throw InputError(reader.origin(), "a topology.yaml is at most 2 MB; use ranges of "
                                              "names, such as n[001-128]");
    }
    const auto originOf = [&](const YAML::Exception& error) {
        return Origin{source, std::max(std::min(error.mark.line + 1, reader.lineNumber()), 1)};
    };
    try {
        return YamlReader(source).read(YAML::Load(text));
    } catch (const YAML::DeepRecursion& error) {
        throw InputError(originOf(error), "the lists and maps are nested too deep");
    } catch (const YAML::Exception& error) {
        const bool inFlow = error.msg.find("flow") != std::string::npos;
        throw InputError(originOf(error),
                         fmt::format("this is not valid YAML: {}{}", printable(error.msg),
                                     inFlow ? "; inside { } or [ ], a name with brackets needs "
                                              "quotes"
                                            : ""));
    }
}

} // namespace toroscope
