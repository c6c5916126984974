#pragma once

#include "core/machine/machine.h"
#include "core/machine/slurm/cluster.h"

#include <QLineF>
#include <QRectF>
#include <QString>

#include <vector>

namespace toroscope {

/// One with no switches, blocks, rings or tori, for a machine that is no Slurm cluster.
const Cluster& topologyOf(const Machine& machine);
inline bool hasTori(const Machine& machine) {
    return !topologyOf(machine).tori.empty();
}

/// What a set of names has in common, so that all can be shortened alike.
struct NameSet {
    QString first;
    qsizetype stem = 0; ///< how many letters all begin with; it never ends within a number
    qsizetype longest = 0;

    void add(const QString& name);
};

/// Nodes that are drawn together: a rack, a leaf's nodes, a ring, a torus or one of its planes.
struct HostGroup {
    QString name;
    Xyz sides{1, 1, 1};
    std::vector<int> hosts{}; ///< x fastest, with NodeTorus::kNoHost for a hole
    QRectF box{};             ///< of its nodes
    QRectF cabinet{};
    QRectF header{}; ///< for its name, or its leaf switch
    int row = 0;
};

/// Over the racks of a larger block, or the planes of a torus.
struct GroupBracket {
    QRectF box;
    QString text;
    bool beginsHere; ///< and not in the row above
    bool endsHere;
};

struct SwitchPlace {
    QRectF box;
    /// It joins several rows, so stands to the left of them.
    bool isBesideRows = false;
    /// Where a cable from such a switch enters this one's row.
    QPointF inlet;
};

/// Where everything stands on a sheet, in the pixels of a view that shows all of it.
struct ClusterLayout {
    enum class Form { Racks, Rings, Tori };
    struct Seat {
        int group = -1;
        int cell = 0;
    };

    Form form = Form::Racks;
    QSizeF size;
    double pitch = 1; ///< about the height of a node
    std::vector<HostGroup> groups;
    std::vector<Seat> seats; ///< by host
    std::vector<GroupBracket> brackets;
    QString bracketsMeaning; ///< for when they are too small to be labelled
    std::vector<SwitchPlace> switches;
    NameSet hostNames;
    NameSet groupNames;
    std::vector<NameSet> switchNames; ///< by level
};

/// It fills a sheet of that size. With `inLayers`, tori are taken apart into their planes.
ClusterLayout layOutCluster(const Machine& machine, QSizeF size, bool inLayers);

} // namespace toroscope
