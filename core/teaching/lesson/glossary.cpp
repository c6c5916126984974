#include "core/teaching/lesson/glossary.h"

#include "core/base/text.h"

#include <array>

namespace toroscope {
namespace {

constexpr auto kGlossary = std::to_array<GlossaryEntry>({
    {"allocator", "The policy that decides where a job goes: which units, and which links."},
    {"backfilling", "Starting a job ahead of its turn, provided that it does not delay the job at "
                    "the head of the queue. EASY is the usual kind."},
    {"bisection", "The fewest links that must be cut to part a network into equal halves. All "
                  "traffic between the halves shares them."},
    {"blocking factor", "A switch's ports for nodes, against its ports for the rest of the "
                        "network. Above one, nodes share the way out."},
    {"bounded slowdown", "A job's turnaround divided by its run time, counting a run time under "
                         "ten seconds as ten, and never less than 1."},
    {"branch",
     "A copy of a run with something changed, kept beside the original to compare with it."},
    {"checkpoint", "A saved state of a job, from which it goes on after a failure."},
    {"circulant",
     "A ring of nodes in which every node is linked to those at the same few distances round it."},
    {"contention", "Messages slowing each other down because they share a link."},
    {"crossbar", "A line with links between every pair of switches. Wiring never fails on it, so "
                 "it shows the best that any cabling could do."},
    {"crowding", "The total load on the busiest link that a job uses. The higher it is, the longer "
                 "each message takes."},
    {"dateline", "A place on a ring, past which messages use other virtual channels, so that they "
                 "cannot wait for each other in a circle."},
    {"deadlock", "Messages that each hold a channel that the next one needs, in a circle, so that "
                 "none can ever move."},
    {"degree", "The number of links at a node."},
    {"diameter", "The most hops that separate any two units of a machine."},
    {"dimension", "One direction in which units are linked: x, y, z, and on a grid w, v and more."},
    {"estimate", "How long a job says that it will run. The scheduler plans by it, and the job may "
                 "end sooner or later."},
    {"external fragmentation", "Units that are free but of no use to a waiting job, because they "
                               "do not form the shape that it needs."},
    {"fat-tree",
     "Levels of switches above the nodes, with as many links at each level as at the one below."},
    {"FCFS",
     "First come, first served: the scheduler that starts jobs strictly in order of arrival."},
    {"flit", "The piece of a message that crosses a link in one unit of time."},
    {"folded cabling", "Cabling a ring so that it goes out along the even positions and back along "
                       "the odd ones. No cable then has to run the length of the line."},
    {"fragmentation",
     "The share of the free units that even the largest job that fits would leave unused."},
    {"grid", "A machine on which a job gets any free nodes, and all jobs share the links."},
    {"head", "The job at the front of the queue."},
    {"hop", "One link on the way from one unit to another."},
    {"hypercube", "A mesh whose every side is two nodes long: a square, a cube, and so on upward."},
    {"internal connection",
     "A join that a switch makes between two of its ports. A port takes part in at most one."},
    {"internal fragmentation", "Units that a job holds but did not ask for, because its size was "
                               "rounded up to a box or to whole pages."},
    {"job", "A program that asks for some number of units for some time."},
    {"latency", "The time from sending a message until all of it has arrived."},
    {"line",
     "A row of units along one dimension, with their switches and the links between those."},
    {"link", "A cable between two switches or two nodes. On a switched machine it belongs to one "
             "job at a time."},
    {"load",
     "The work that is submitted, as a share of what the machine could do in the same time."},
    {"makespan", "The time from the first submission to the last finish."},
    {"mesh", "Units in rows, each linked to the next, with the ends of a row not joined."},
    {"multi-hop", "Joining two neighbouring units of a job by several links, passing through the "
                  "switches in between."},
    {"multi-torus", "A line that has the links of both a mesh and a folded torus, so that several "
                    "tori fit on it at once."},
    {"node",
     "One processor of a grid, with the router that forwards messages for it and for others."},
    {"page", "A block of nodes that the paging allocator hands out whole."},
    {"paging", "The allocator that keeps the free pages in a sorted list and gives each job the "
               "first ones, adjacent or not."},
    {"partition", "The units and links that one job holds on a switched machine, wired as a mesh "
                  "or a torus of its own."},
    {"port", "A socket of a switch. It leads to a face of the switch's unit, or to a link."},
    {"queue", "The jobs that have been submitted and are waiting to start."},
    {"rank", "One process of a job, on one node. Ranks are numbered in the order in which the "
             "allocator gave the nodes."},
    {"reservation",
     "The time and the place that backfilling keeps for the job at the head of the queue."},
    {"scheduler", "The policy that decides which waiting job starts next."},
    {"shape", "The sides of the box of units that a job needs. An allocator may turn it."},
    {"store-and-forward",
     "Switching in which each node takes in a whole message before it passes any of it on."},
    {"switch", "The part of a unit that joins it to the links of one line, or joins those links to "
               "each other."},
    {"torus", "A mesh in which the ends of every row are joined, making each row a ring."},
    {"turnaround", "The time from a job's submission to its finish."},
    {"unit", "The smallest piece of a switched machine that a job can get: a block of processors "
             "with a switch for each dimension."},
    {"utilization", "The share of the machine's unit-time that jobs held."},
    {"virtual channel", "One of several buffers that share a link, so that a blocked message need "
                        "not block the link."},
    {"wait", "The time from a job's submission to its first start."},
    {"wormhole", "Switching in which a header opens the way and the other flits follow it, spread "
                 "over several nodes at once."},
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
