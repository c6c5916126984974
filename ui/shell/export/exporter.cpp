#include "ui/shell/export/exporter.h"

#include "core/base/files.h"
#include "core/engine/clock_text.h"
#include "ui/model/qt_text.h"
#include "ui/model/workspace.h"
#include "ui/panels/walk_panel.h"
#include "ui/shell/export/film_writer.h"
#include "ui/shell/export/run_charts.h"
#include "ui/shell/export/view_renderer.h"
#include "ui/views/grid/grid_view.h"
#include "ui/views/pane/run_pane.h"
#include "ui/widgets/file_chooser.h"
#include "ui/widgets/png_writer.h"

namespace toroscope {

Exporter::Exporter(const ExportSource& source, QObject* parent)
    : QObject(parent), m_source(source) {
    m_pulse.setInterval(5);
    connect(&m_pulse, &QTimer::timeout, this, [this] {
        try {
            advance();
        } catch (const InputError& error) {
            cancel();
            emit failed(qText(error.what()));
        }
    });
}

Exporter::~Exporter() = default;

void Exporter::start(const ExportRequest& request) {
    cancel();
    m_request = request;
    RunModel& run = m_source.workspace.run;
    if (run.frame().activity == Activity::Playing) run.send(command::Pause{});
    run.send(command::LookAhead{true});
    if (filmsAllocation()) emit m_source.workspace.panelWanted(Workspace::Panel::Decision);
    m_pulse.start();
}

void Exporter::cancel() {
    m_pulse.stop();
    if (!std::exchange(m_writer, nullptr)) return;
    if (filmsAllocation()) {
        m_source.walk.showStep(m_homeWalkStep);
        m_source.pane.gridView().setTravelled(1);
        return;
    }
    m_source.walk.setAside(false);
    m_source.workspace.run.send(m_homeStep ? Command(command::SeekStep{*m_homeStep})
                                           : command::SeekTime{m_homeTime});
}

void Exporter::advance() {
    if (m_writer) return advanceFilm();
    if (m_source.workspace.run.shown() && !m_source.isSettled()) return;
    m_request.check();
    checkAgainstRun();
    if (m_request.isFilm()) return beginFilm();
    writeStill();
    m_pulse.stop();
    emit finished(pathText(m_request.path));
}

void Exporter::checkAgainstRun() const {
    if (const auto reason = ViewRenderer::whyMissing(m_source, m_request.view))
        throw InputError(reason->toStdString());
    if (isAnyOf(m_request.path, m_source.files.filesInUse()))
        throw WriteError(m_request.path, "it is an input of the run");
    if (filmsAllocation() && !m_source.walk.step())
        throw InputError("there is no allocation to film: go to a moment when a job starts or ends "
                         "on a grid machine");
}

void Exporter::writeStill() {
    if (m_request.paper)
        return saveChart(savableRunChart(m_source, m_request.view), *m_request.paper,
                         m_request.path, m_source.window);
    const ViewRenderer renderer(m_source, m_request.view, {m_request.width, m_request.height});
    if (m_request.format() == ExportFormat::Svg)
        return writeAtomically(m_request.path, renderer.svg().toStdString());
    writeAtomically(m_request.path, pngOf(renderer.image()));
}

void Exporter::beginFilm() {
    if (filmsAllocation())
        m_homeWalkStep = *m_source.walk.step();
    else
        noteStretch();
    m_writer = makeFilmWriter(m_request);
    if (!filmsAllocation()) m_source.walk.setAside(true);
    m_framesDone = 0;
    seekFrame();
    emit progressed(0, m_request.stretch->frames);
}

/// Fits the stretch to the run, and notes where to come back to.
void Exporter::noteStretch() {
    const Frame& frame = m_source.workspace.run.frame();
    const History& history = frame.shown->history;
    Time end = history.knownUntil();
    if (frame.other) end = std::max(end, frame.other->history.knownUntil());
    FilmStretch& stretch = m_request.stretch ? *m_request.stretch : m_request.stretch.emplace();
    if (!stretch.from || *stretch.from < history.first().time) stretch.from = history.first().time;
    if (!stretch.to || *stretch.to > end) stretch.to = end;
    if (*stretch.from >= *stretch.to)
        throw InputError("there is nothing to film then: the run lasts from " +
                         clockText(*history.setup(), history.first().time) + " to " +
                         clockText(*history.setup(), end));

    m_homeTime = frame.clock;
    const bool atStep = history.after(frame.shown->step).time == frame.clock;
    m_homeStep = atStep ? std::optional(frame.shown->step) : std::nullopt;
}

void Exporter::seekFrame() {
    const FilmStretch& stretch = *m_request.stretch;
    const double share = m_framesDone / (stretch.frames - 1.0);
    if (filmsAllocation()) {
        // Each step has the same time, and a page that it moves arrives well within it.
        const int steps = m_source.walk.stepCount();
        const double place = share * steps;
        const int step = std::min(static_cast<int>(place), steps - 1);
        m_source.walk.showStep(step);
        const bool brief = stretch.frames < 3 * steps;
        m_source.pane.gridView().setTravelled(brief ? 1 : std::min((place - step) * 1.5, 1.0));
        return;
    }
    const Time time =
        share < 1 ? *stretch.from + fromSeconds(toSeconds(*stretch.to - *stretch.from) * share)
                  : *stretch.to;
    m_source.workspace.run.send(command::SeekTime{time});
}

void Exporter::advanceFilm() {
    const int frames = m_request.stretch->frames;
    if (m_framesDone == frames) {
        if (!m_writer->finish()) return;
        const QString path = pathText(m_writer->destination());
        cancel();
        emit finished(path);
    } else if (m_writer->isReadyForFrame() && m_source.isSettled()) {
        const QSize pixels(m_request.width, m_request.height);
        using Caption = ViewRenderer::Caption;
        m_writer->add(ViewRenderer(m_source, m_request.view, pixels)
                          .image(filmsAllocation() ? Caption::Step : Caption::Clock));
        if (++m_framesDone < frames) seekFrame();
        emit progressed(m_framesDone, frames);
    }
}

} // namespace toroscope
