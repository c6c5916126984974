#include "ui/views/machine/rewiring.h"

#include "ui/model/palette.h"
#include "ui/views/picture/captions.h"

#include <algorithm>

namespace toroscope {
namespace {

/// Steps are searched at every frame, so only this far back.
constexpr std::size_t kStepsSearched = 100'000;

std::optional<Rewiring> rewiringOf(const Snapshot& snapshot, const RunningJob* job) {
    if (!job) return std::nullopt;
    const StepLog& steps = snapshot.history.steps();
    const std::size_t known = std::min(snapshot.step, steps.size());
    for (std::size_t index =
             steps.countWhile([&](const Step& step) { return step.time < job->start; });
         index < known && steps[index].time == job->start; ++index) {
        const Step& step = steps[index];
        if (step.kind != StepKind::Stop || step.job != job->job || !step.parts) continue;
        const PartId cause = step.parts->last();
        if (!snapshot.machine().isUnit(cause) && step.placement->units() == job->placement->units())
            return Rewiring{job->job, step.placement, job->placement, cause, job->start};
    }
    return std::nullopt;
}

/// The job's whole way along a line, as one path.
Path wayAlong(const Scene& scene, const Machine& machine, const Placement& placement, LineId line) {
    Path way;
    for (const Strand& strand : strandsOn(machine, placement, line))
        for (const Path& path : coursesOf(scene, machine, line, strand, 12))
            way.insert(way.end(), path.begin() + (way.empty() ? 0 : 1), path.end());
    return way;
}

} // namespace

const Step* victimOf(const Snapshot& snapshot, PartId part) {
    const StepLog& steps = snapshot.history.steps();
    const std::size_t known = std::min(snapshot.step, steps.size());
    std::optional<Time> failed;
    for (std::size_t back = 1; back <= std::min(known, kStepsSearched); ++back) {
        const Step& step = steps[known - back];
        if (failed && step.time < *failed) break;
        if (!step.parts || !step.parts->contains(part)) continue;
        if (step.isAboutJob()) return &step;
        if (step.kind == StepKind::Repair) break;
        failed = step.time;
    }
    return nullptr;
}

std::optional<Rewiring> rewiringToShow(const Subject& subject) {
    const Snapshot& snapshot = subject.snapshot();
    if (!subject.machine().lines() || snapshot.outages.empty()) return std::nullopt;
    std::optional<Rewiring> found;
    if (const auto part = subject.selectedPart(); part && subject.isDown(*part)) {
        if (const Step* stop = victimOf(snapshot, *part))
            found = rewiringOf(snapshot, snapshot.find(stop->job));
        if (found && !found->before->parts.contains(*part)) found.reset();
        if (found) found->cause = *part;
    } else if (subject.selectedJob()) {
        found = rewiringOf(snapshot, subject.selectedJob());
    } else {
        for (const RunningJob& job : snapshot.running)
            if (!found && job.start == snapshot.time) found = rewiringOf(snapshot, &job);
    }
    return found && subject.isDown(found->cause) ? found : std::nullopt;
}

void drawRewiring(Scene& scene, const Subject& subject, const Rewiring& rewiring, double progress) {
    constexpr int kPoints = 240;
    const Machine& machine = subject.machine();
    const LineId line = machine.lines()->placeOfLink(rewiring.cause).line;
    const Path before = wayAlong(scene, machine, *rewiring.before, line);
    const Path after = wayAlong(scene, machine, *rewiring.after, line);
    if (before.empty() || after.empty()) return;
    Sketch& sketch = scene.sketch(Layer::Over);
    const double width = std::clamp(scene.camera.scale / 11, 3.0, 7.0);
    Path now;
    for (int point = 0; point <= kPoints; ++point)
        now.push_back(between(pointOn(before, 1.0 * point / kPoints),
                              pointOn(after, 1.0 * point / kPoints), eased(progress, 0.25, 1)));
    sketch.tube(progress < 1 ? now : after, {axisColour(line.axis), width});
    std::vector<QPointF> gained;
    for (const Strand& strand : strandsOn(machine, *rewiring.after, line)) {
        const std::vector<Path> paths = coursesOf(scene, machine, line, strand, 12);
        for (std::size_t index = 0; index < strand.size(); ++index) {
            scene.links.push_back({strand[index].link, Prominence::Over, paths[index]});
            if (!rewiring.before->parts.contains(strand[index].link))
                gained.push_back(scene.camera.project(pointOn(paths[index], 0.5)));
        }
    }
    for (const Strand& strand : strandsOn(machine, *rewiring.before, line)) {
        const std::vector<Path> paths = coursesOf(scene, machine, line, strand, 12);
        for (std::size_t index = 0; index < strand.size(); ++index) {
            const PartId link = strand[index].link;
            if (subject.isDown(link))
                drawLink(scene, subject, link, paths[index], {{}, width, 6}, Layer::Over);
            else if (!rewiring.after->parts.contains(link))
                drawDashed(sketch, paths[index], {ghostColour(Ghost::Kind::Former), 1.8});
        }
    }
    const QColor colour = jobColour(subject.snapshot(), rewiring.job);
    for (const int position : rewiring.after->order[line.axis]) {
        const Vec3 centre = scene.lattice.centreOf(machine.lines()->unitOn(line, position));
        sketch.box(centre, 0.17, colour);
        sketch.boxEdges(centre, 0.17, {wireColour(colour).darker(160)});
    }
    if (!gained.empty() && progress >= 1)
        scene.callouts.push_back({"New path of job " + jobCaption(subject, rewiring.job),
                                  axisColour(line.axis),
                                  {gained}});
    scene.legend.push_back({LegendRow::Key::Line, "New path", axisColour(line.axis)});
    scene.legend.push_back({LegendRow::Key::Dashes, "Old path", ghostColour(Ghost::Kind::Former)});
}

} // namespace toroscope
