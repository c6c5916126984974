#pragma once

#include "ui/shell/export/export_request.h"
#include "ui/shell/export/export_source.h"

#include <QObject>
#include <QTimer>

#include <memory>

namespace toroscope {

class FilmWriter;

/// Carries out one export at a time from the event loop. A film travels the run, or the steps of
/// one allocation, and then comes back to what was on screen.
class Exporter : public QObject {
    Q_OBJECT

public:
    explicit Exporter(const ExportSource& source, QObject* parent = nullptr);
    ~Exporter() override;

    /// It ends in `finished` or `failed`, unless it is cancelled.
    void start(const ExportRequest& request);
    void cancel();
    bool isRunning() const { return m_pulse.isActive(); }

signals:
    void progressed(int framesDone, int frames);
    /// `path` is a folder where a film became numbered PNGs.
    void finished(const QString& path);
    void failed(const QString& cause);

private:
    void advance();
    void checkAgainstRun() const;
    void writeStill();
    bool filmsAllocation() const { return m_request.stretch && m_request.stretch->ofAllocation; }
    void beginFilm();
    void noteStretch();
    void advanceFilm();
    void seekFrame();

    const ExportSource& m_source;
    ExportRequest m_request;
    QTimer m_pulse;
    std::unique_ptr<FilmWriter> m_writer; ///< set while filming
    int m_framesDone = 0;
    Time m_homeTime{};
    std::optional<std::size_t> m_homeStep;
    int m_homeWalkStep = 0;
};

} // namespace toroscope
