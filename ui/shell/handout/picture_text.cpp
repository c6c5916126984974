#include "ui/shell/handout/picture_text.h"

#include "core/engine/snapshot.h"
#include "core/machine/names.h"
#include "ui/model/qt_text.h"
#include "ui/views/machine/machine_view.h"
#include "ui/views/plot/plot_view.h"
#include "ui/views/pod/pod_view.h"

#include <QRegularExpression>

#include <ranges>

namespace toroscope {
namespace {

QStringList sentencesOnRun(const Snapshot& run) {
    constexpr std::size_t kMostJobs = 12;
    const Machine& machine = run.machine();
    QStringList sentences{qText(machine.caption())};
    for (const RunningJob& job : run.running | std::views::take(kMostJobs))
        sentences << qText("Job " + run.workload()[job.job].name + " is on " +
                           machine.placeText(*job.placement));
    if (run.running.size() > kMostJobs)
        sentences << QString("%1 more jobs are running").arg(run.running.size() - kMostJobs);
    if (run.head) sentences << qText("Job " + run.workload()[*run.head].name + " is waiting");
    if (!run.down.empty()) sentences << qText("Failed: " + partNames(machine, run.down.ids()));
    return sentences;
}

QStringList sentencesOnPlot(const Plot& plot) {
    QStringList curves;
    for (const PlotCurve& curve : plot.curves)
        if (!curve.name.isEmpty()) curves << curve.name;
    return {plot.title, "A chart of " + plot.y.title + " against " + plot.x.title,
            curves.empty() ? QString() : "Curves: " + curves.join("; "), plot.caption};
}

/// The window's keys do nothing to a picture of it.
QString withoutKeyHelp(QString description) {
    return description.remove(QRegularExpression(R"((Press A to|Arrow keys) [^.]*\.?)"))
        .simplified();
}

} // namespace

QString altTextOf(const QWidget& picture, const Snapshot* run) {
    QStringList sentences{picture.accessibleName(),
                          withoutKeyHelp(picture.accessibleDescription())};
    if (const auto* view = qobject_cast<const PlotView*>(&picture))
        sentences = sentencesOnPlot(view->plot());
    if (run != nullptr) sentences = QStringList{picture.accessibleName()} + sentencesOnRun(*run);
    QStringList words;
    if (const auto* view = qobject_cast<const MachineView*>(&picture)) words = view->words();
    if (const auto* view = qobject_cast<const PodView*>(&picture)) words = view->words();
    words.removeIf([](const QString& word) { return word.size() < 3; }); // ticks and tags
    words.removeDuplicates();
    if (!words.empty()) sentences << "Labels: " + words.join("; ").simplified();
    sentences.removeAll(QString());
    for (QString& sentence : sentences)
        if (!sentence.endsWith('.')) sentence += '.';
    return sentences.empty() ? "A diagram." : sentences.join(' ');
}

} // namespace toroscope
