#include "core/teaching/lesson/glossary.h"

#include "core/base/text.h"

#include <array>

namespace toroscope {
namespace {

constexpr auto kGlossary = std::to_array<GlossaryEntry>({
    {"all-gather",
     "The second half of an all-reduce. Each finished sum is copied to all the other nodes."},
    {"all-reduce",
     "Adding up the lists of numbers of many nodes, so that every node gets all the sums."},
    {"allocator", "The rule that decides where a job goes: which units it gets, and which links."},
    {"availability", "The share of the time for which a host works."},
    {"backfilling", "Starting a job before its turn, if that does not delay the first job in the "
                    "queue. EASY is the usual kind."},
    {"bandwidth", "How much data a link can carry in a given time."},
    {"bisection", "The smallest number of links that you must cut to split a network into two "
                  "equal halves. All messages between the halves share these links."},
    {"blocking factor", "A switch's ports to nodes, divided by its ports to the rest of the "
                        "network. If it is more than 1, nodes must share the way out."},
    {"bounded slowdown", "A job's turnaround divided by its run time. A run time under ten seconds "
                         "counts as ten seconds, and the result is at least 1."},
    {"branch", "A copy of a run with one thing changed. You can compare it with the original run."},
    {"checkpoint",
     "A saved copy of a job's work so far. After a failure, the job continues from there."},
    {"chip",
     "The smallest part of a pod that a job can get. It is one processor, with links to six "
     "others."},
    {"chunk", "One part of a node's list of numbers. An all-reduce cuts the list into one chunk "
              "for each node."},
    {"circulant", "A ring of nodes with extra links. Every node has links to the nodes at the same "
                  "few distances around the ring."},
    {"conservative backfilling", "Backfilling that makes a reservation for every waiting job. A "
                                 "job may start early only if it delays none of them."},
    {"contention", "Messages need the same link at the same time, so they slow each other down."},
    {"coordinate",
     "A number that gives a position along one dimension. The node 2,5 has x = 2 and y = 5."},
    {"crossbar", "A line that has links between every pair of switches. It never has too few "
                 "links, so it shows the best that any cabling could do."},
    {"crowding", "The total load on the busiest link that a job uses. With more crowding, each "
                 "message takes longer."},
    {"cube of a pod",
     "A block of 4×4×4 chips with fixed links between them. It is whole if no job uses it, and "
     "all its chips and optical links work."},
    {"dateline", "A place on a ring where messages change to another virtual channel. This stops "
                 "them from waiting for each other in a circle."},
    {"deadlock", "Messages wait for each other in a circle. Each one holds a channel that the next "
                 "one needs, so none can ever move."},
    {"defragment",
     "To move running jobs, so that the free units come together and a larger job fits."},
    {"degree", "The number of links at a node."},
    {"diameter", "The number of hops between the two units that are farthest apart, when a message "
                 "takes the shortest way."},
    {"dimension", "One direction in which units are linked. The first three are x, y and z. A grid "
                  "can also have w, v and more."},
    {"dimension-order routing", "A rule for the way of a message. It goes along x until its x is "
                                "correct, then along y, and so on."},
    {"dragonfly", "A network of groups. In a group, every node has a link to every other node. "
                  "There is one link between any two groups."},
    {"estimate", "How long a job says that it will run. The scheduler plans with this time, but "
                 "the job may end earlier or later."},
    {"external fragmentation", "Waste between jobs. Enough units are free, but a job cannot use "
                               "them, because they do not form the shape that it needs."},
    {"fat-tree", "A network with levels of switches above the nodes. Each level has as many links "
                 "as the level below it."},
    {"FCFS", "First come, first served. This scheduler starts jobs in the order in which they "
             "arrive, with no exceptions."},
    {"flit", "A small piece of a message. A link carries one flit at a time, and the time for that "
             "is one flit time."},
    {"folded cabling", "A way to cable a ring with short cables only. The ring goes out through "
                       "the even positions, and comes back through the odd ones."},
    {"fragmentation", "How much the free space is broken into pieces. It is the share of the free "
                      "units that are outside the largest job that could start."},
    {"free list", "The pages that no job holds, sorted in the page order. Paging takes pages from "
                  "the front of this list."},
    {"goodput", "The share of a pod that slices of one size can fill while some hosts are broken."},
    {"grid", "A machine on which a job can get any free nodes, and all jobs share the links."},
    {"head", "The first job in the queue."},
    {"hop", "One move of a message, over one link."},
    {"host", "A computer that controls four chips of a pod. If it fails, all four stop."},
    {"hypercube", "A mesh in which every side is two nodes long. A square and a cube are the "
                  "hypercubes of two and three dimensions."},
    {"internal connection",
     "A connection that a switch makes between two of its own ports. Each port can have only one."},
    {"internal fragmentation", "Waste inside a job. The job holds more units than it asked for, "
                               "because it must get a whole box or whole pages."},
    {"job", "A program that needs some units of the machine for some time."},
    {"latency", "The time from the moment a message is sent until all of it has arrived."},
    {"line",
     "One row of units along one dimension, with their switches and the links between them."},
    {"link", "A cable between two switches or two nodes. On a machine with switches, only one job "
             "can use a link at a time."},
    {"load", "How much is asked of something. For a machine, it is the work that arrives, as a "
             "share of what the machine can do. For a link, it is the flits that must cross it."},
    {"makespan", "The time from when the first job arrives until the last job finishes."},
    {"mesh", "A network of units in rows. Each unit has a link to the next one. The two ends of a "
             "row are not joined."},
    {"migration", "Moving a running job to other units. The job keeps its work, but it does no new "
                  "work while it moves."},
    {"multi-hop", "Joining two units of a job with a chain of several links. The chain passes "
                  "through the switches between them."},
    {"multi-torus", "A line that has the links of a mesh and also the links of a folded torus. "
                    "Several torus jobs fit on it at the same time."},
    {"neighbour", "A unit or node that is one hop away."},
    {"node", "One small computer of a grid. It also has a router, which passes messages on to "
             "other nodes."},
    {"optical link", "A glass fibre from a chip on the outside of a cube to an optical switch."},
    {"optical switch",
     "A switch that joins glass fibres in pairs, with small mirrors that turn the light."},
    {"page", "A small block of nodes. Paging always gives a job whole pages."},
    {"page order", "The order in which paging numbers the pages, such as row by row."},
    {"paging", "An allocator that keeps the free pages in a sorted list. Each job gets the first "
               "pages of the list, even if they are far apart."},
    {"partition", "The units and links that one job holds on a machine with switches. They form "
                  "the job's own mesh or torus."},
    {"pod",
     "A machine of cubes of chips. Its optical switches join any whole cubes into a torus for "
     "each job."},
    {"port", "A socket on a switch. It leads to the switch's own unit, or to a link."},
    {"queue", "The jobs that have arrived and are waiting to start."},
    {"rank", "One process of a job. It runs on one node. Ranks are numbered in the order in which "
             "the allocator gave the nodes."},
    {"rank mapping", "The choice of which rank of a job runs on which of its nodes."},
    {"reduce-scatter", "The first half of an all-reduce. Each chunk is added up on its way to one "
                       "node, which keeps the sum."},
    {"reservation", "A promise that backfilling makes to a waiting job: the time and the place at "
                    "which it will start. EASY makes one only for the first job in the queue."},
    {"saturated", "A network is saturated when it gets more messages than it can deliver. More and "
                  "more messages then wait."},
    {"scheduler", "The rule that decides which waiting job starts next."},
    {"shape",
     "The sides of the box of units that a job needs, such as 4×2. An allocator may turn the box."},
    {"slice of a pod",
     "The chips that one job holds. A large slice is a torus of whole cubes, and a small one "
     "is a mesh inside one cube."},
    {"store-and-forward", "A way to pass messages on. Each node receives the whole message before "
                          "it sends any of it to the next node."},
    {"switch", "The part of a unit that the cables plug into. It can join a link to the unit, or "
               "join one link to another link."},
    {"torus", "A mesh in which the two ends of every row are joined, so that each row is a ring. "
              "The plural is tori."},
    {"transpose", "A pattern of traffic in which the node x,y sends only to the node y,x."},
    {"turnaround", "The time from when a job arrives until it finishes."},
    {"twisted torus",
     "A torus in which the wrap-around links of a short side also jump half way along the long "
     "sides. Messages then need fewer hops."},
    {"unit", "The smallest part of a machine with switches that a job can get. It is a group of "
             "processors, with one switch for each dimension."},
    {"utilization",
     "How busy the machine was: the share of its units that jobs held, on average over time."},
    {"virtual channel", "One of several waiting places that share a link. If a message is blocked "
                        "in one, messages in the others can still use the link."},
    {"wait", "The time from when a job arrives until it first starts."},
    {"wormhole", "A way to pass messages on. The first flit opens the way and the others follow "
                 "it, so the message is spread over several nodes like a worm."},
    {"wrap-around", "The link that joins the two ends of a row, and so makes the row a ring."},
});

} // namespace

std::span<const GlossaryEntry> glossary() {
    return kGlossary;
}

const GlossaryEntry* findTerm(std::string_view word) {
    const std::string wanted = lowerCase(word);
    for (const GlossaryEntry& entry : kGlossary) {
        const std::string term = lowerCase(entry.term);
        if (wanted == term || wanted == term + "s" || wanted == term + "es") return &entry;
    }
    return nullptr;
}

} // namespace toroscope
