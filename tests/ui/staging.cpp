#include "tests/ui/staging.h"

#include "core/machine/names.h"

#include <QTest>
#include <QWidget>

#include <stdexcept>

namespace toroscope::test {
namespace {

Request pinnedRequest(const Orders& positions, Topology topology) {
    Dims shape{positions[0].size(), positions[1].size(), positions[2].size()};
    std::ranges::sort(shape, std::greater());
    return {shape[0] * shape[1] * shape[2], shape, topology, positions};
}

} // namespace

Staging::Staging(Network network, Dims dims, const LinkEnds& customLinks)
    : m_machine(machineFor(network, std::move(dims), customLinks)),
      m_allocator(makeAllocator("fewest-links", {m_machine, true})),
      m_available(m_machine->allParts()) {}

PartId Staging::link(const std::string& name) const {
    for (const PartId part : m_machine->allParts().ids())
        if (m_machine->partName(part) == name) return part;
    throw std::invalid_argument("no link " + name);
}

JobId Staging::pin(const Orders& positions, Topology topology, std::string name) {
    const JobId job = place(pinnedRequest(positions, topology)).value();
    if (!name.empty()) m_workload.jobs.back().name = std::move(name);
    return job;
}

std::optional<JobId> Staging::place(const Request& request) {
    auto placement = m_allocator->propose({m_available, request}, nullptr);
    if (!placement) return std::nullopt;
    const auto job = static_cast<JobId>(m_workload.jobs.size());
    m_workload.jobs.push_back({.name = std::to_string(indexOf(job) + 1),
                               .size = request.units,
                               .request = static_cast<int>(m_workload.requests.size())});
    m_workload.requests.push_back(request);
    m_available.remove(placement->parts);
    m_running.push_back({.job = job, .placement = std::make_shared<Placement>(*placement)});
    return job;
}

void Staging::fill(double share, Topology topology) {
    const std::vector<Dims> shapes{{4, 4, 4}, {4, 2, 2}, {2, 2, 2}, {4, 4, 2}, {3, 2, 2}, {2, 2, 1},
                                   {4, 3, 3}, {8, 2, 2}, {3, 3, 2}, {2, 1, 1}, {1, 1, 1}};
    const double keptFree = (1 - share) * m_machine->unitCount();
    for (std::size_t turn = 0; m_machine->unitsIn(m_available) > keptFree; ++turn) {
        const Dims& shape = shapes[turn % shapes.size()];
        place({shape[0] * shape[1] * shape[2], m_machine->lines() ? shape : Dims(), topology});
    }
}

Placement Staging::wish(const Orders& positions, Topology topology) const {
    return m_allocator
        ->propose({m_machine->allParts(), pinnedRequest(positions, topology)}, nullptr)
        .value();
}

Marks Staging::nearMiss(const Orders& positions) const {
    Marks marks{{{Ghost::Kind::Candidate, wish(positions), "Nearest miss"}}};
    const PartList& wanted = marks.ghosts[0].placement.parts;
    marks.blockingParts = m_available.missing(wanted).ids();
    for (const RunningJob& running : m_running)
        if (running.placement->parts.intersects(wanted)) marks.blockingJobs.push_back(running.job);
    return marks;
}

void Staging::takeOut(PartId part, Time until) {
    m_available.remove(part);
    m_outages[part] = until;
}

Snapshot Staging::state() const {
    Snapshot state;
    state.setup = std::make_shared<RunSetup>(
        RunSetup{m_machine, std::make_shared<Workload>(m_workload), m_allocator});
    state.running = m_running;
    state.available = m_available;
    state.outages = m_outages;
    state.down = m_machine->noParts();
    for (const auto& [part, until] : m_outages)
        if (!state.holderOf(part)) state.down.add(part);
    return state;
}

void showAt(QWidget& widget, int width, int height) {
    widget.setGeometry(40, 40, width, height);
    widget.show();
    if (!QTest::qWaitForWindowExposed(&widget)) throw std::runtime_error("the window never showed");
}

void hoverAt(QWidget& widget, QPoint point) {
    QTest::mouseMove(widget.window()->windowHandle(), widget.mapTo(widget.window(), point));
}

void drag(QWidget& widget, Qt::MouseButton button, QPoint from, QPoint to) {
    QWindow* window = widget.window()->windowHandle();
    QTest::mousePress(window, button, {}, widget.mapTo(widget.window(), from));
    hoverAt(widget, (from + to) / 2);
    hoverAt(widget, to);
    QTest::mouseRelease(window, button, {}, widget.mapTo(widget.window(), to));
}

} // namespace toroscope::test
