#include "ui/views/grid/grid_text.h"

#include "core/analysis/explain/contention.h"
#include "core/base/phrases.h"
#include "core/machine/names.h"
#include "ui/model/qt_text.h"
#include "ui/views/grid/neighbour_star.h"
#include "ui/widgets/html.h"

namespace toroscope {
namespace {

constexpr auto kSharerMeaning = "How much of the link's load is this job's traffic.";

QString decimals(double number) {
    return QString::number(number, 'f', 2);
}

void addSharerRows(const Snapshot& snapshot, const std::vector<LinkShare>& sharers,
                   std::vector<html::Row>& rows) {
    constexpr std::size_t kSharersShown = 8;
    for (const LinkShare& share : std::span(sharers).first(std::min(kSharersShown, sharers.size())))
        rows.push_back(
            {{"&nbsp;&nbsp;" + html::jobLink(snapshot, share.job), decimals(share.load)}});
    if (sharers.size() > kSharersShown)
        rows.push_back(
            {{QString("&nbsp;&nbsp;and %1 more").arg(sharers.size() - kSharersShown), ""}});
}

QString nodeHtml(const Snapshot& snapshot, PartId node) {
    const Grid& grid = *snapshot.machine().grid();
    QStringList coordinates;
    QStringList terms;
    for (int axis = 0; axis < grid.axes(); ++axis) {
        const QString value = QString::number(grid.coordinate(node, axis));
        coordinates << QString(axisName(axis)) + "&nbsp;=&nbsp;" + value;
        terms << (axis == 0 ? value : QString::number(grid.stride(axis)) + "·" + value);
    }
    std::vector<html::Row> rows;
    for (const Hop& hop : grid.neighbours(node)) {
        const PartId link = grid.linkOf(hop);
        const RunningJob* holder = snapshot.holderOf(hop.to);
        rows.push_back(
            {{hopLabel(hop), html::partLink(hop.to, qText(nodeName(grid, hop.to))),
              holder != nullptr                ? html::jobLink(snapshot, holder->job)
              : snapshot.down.contains(hop.to) ? "down"
                                               : "free",
              html::partLink(link, snapshot.down.contains(link) ? "link down" : "link")}});
    }
    return html::paragraph(coordinates.join(", ")) +
           html::paragraph(html::muted("Index: ") + terms.join(" + ") + " = <b>" +
                           QString::number(node) + "</b>") +
           html::heading(qText(counted(std::ssize(rows), "neighbour"))) +
           html::table(
               rows, "The node one hop away in this direction, who holds it, and the link to it.");
}

QString routeHtml(const Snapshot& snapshot, PartId from, PartId to) {
    const Grid& grid = *snapshot.machine().grid();
    const QString title = "Route to " + qText(nodeName(grid, to)) + ": ";
    const auto route = snapshot.traffic->routes->between(from, to);
    if (!route) return html::heading(title + "none, since a node is cut off");
    std::vector<html::Row> legs;
    int length = 0;
    for (std::size_t index = 0; index < route->size(); ++index) {
        const Hop& hop = (*route)[index];
        ++length;
        if (index + 1 < route->size() && hopLabel((*route)[index + 1]) == hopLabel(hop)) continue;
        legs.push_back({{qText(counted(std::exchange(length, 0), "hop")) + " " + hopLabel(hop),
                         "to " + qText(nodeName(grid, hop.to))}});
    }
    QString text = html::heading(title + qText(counted(std::ssize(*route), "hop")));
    if (const int direct = grid.distance(from, to); direct < std::ssize(*route))
        text += html::paragraph(QString("It goes round failed links; it would be %1.").arg(direct));
    return text +
           html::table(legs,
                       "One straight leg of the route: how far, which way, and where it ends.");
}

QString gridLinkHtml(const Snapshot& snapshot, PartId link) {
    const Grid& grid = *snapshot.machine().grid();
    const Hop forward = grid.endsOf(link);
    std::vector<html::Row> rows;
    for (const Hop& hop : {forward, Hop{forward.to, forward.from, forward.axis, true}}) {
        const DirectedLink way = grid.directed(hop);
        rows.push_back({{"Load " + hopLabel(hop) + ", to " +
                             html::partLink(hop.to, qText(nodeName(grid, hop.to))),
                         "<b>" + decimals(snapshot.traffic->loadOn(way)) + "</b>"},
                        "The traffic in this direction: how many flits (pieces of a message) cross "
                        "when every process sends one."});
        addSharerRows(snapshot, sharersOf(*snapshot.traffic, way), rows);
    }
    return html::table(rows, kSharerMeaning) +
           html::paragraph(html::muted("Load is the flits that cross when every rank sends one."));
}

} // namespace

QString gridPartHtml(const Snapshot& snapshot, PartId part, std::optional<PartId> secondNode) {
    if (!snapshot.machine().isUnit(part)) return gridLinkHtml(snapshot, part);
    return nodeHtml(snapshot, part) +
           (secondNode ? routeHtml(snapshot, part, *secondNode)
                       : html::paragraph(html::muted("Shift-click another node for the route.")));
}

QString contentionHtml(const Snapshot& snapshot, JobId job) {
    const auto contention = contentionOf(snapshot, job);
    if (!contention) return {};
    const Grid& grid = *snapshot.machine().grid();
    QString text =
        html::table({{{"Mean distance between ranks", decimals(contention->meanDistance)},
                      "How many hops apart two of the job's processes are, on average. Smaller is "
                      "more compact."},
                     {{"Dispersal", decimals(contention->dispersal)},
                      "How scattered the job is: the share of the smallest box round it that is "
                      "not its own."}});
    if (!snapshot.setup->communication.any()) return text;
    text += html::heading("Contention") +
            html::paragraph(htmlText(contentionText(*snapshot.setup, job, *contention)));
    if (!contention->bottleneck) return text;
    std::vector<html::Row> rows{
        {{"Slowdown", "<b>" + decimals(contention->slowdown) + "×</b>"},
         "How many times longer it takes than it would alone on a compact box."},
        {{"Mean hops", decimals(contention->meanHops)},
         "How many links one of its messages crosses, on average."},
        {{"Communicating for", qText(spanText(contention->timeCommunicating))},
         "How long it has been sending messages."},
        {{"Bottleneck", html::partLink(grid.linkOf(grid.hopOf(*contention->bottleneck)),
                                       qText(directedLinkName(grid, *contention->bottleneck)))},
         "The busiest link that its messages cross, which sets their pace."},
        {{"Load on it, in all", decimals(snapshot.traffic->loadOn(*contention->bottleneck))},
         "The traffic on that link: how many flits (pieces of a message) cross it when every "
         "process sends one."}};
    addSharerRows(snapshot, contention->sharers, rows);
    return text + html::table(rows, kSharerMeaning);
}

} // namespace toroscope
