#include "ui/shell/recovery/copy_keeper.h"

#include "core/base/error_text.h"
#include "ui/model/qt_text.h"

#include <QPointer>

#include <chrono>
#include <utility>

namespace toroscope {

void CopyKeeper::Files::write(const WorkDraft& draft) {
    std::string latest = draft.text();
    if (latest != text || draft.label != label) own->write(draft.label, latest);
    label = draft.label;
    text = std::move(latest);
    discardSuperseded();
}

void CopyKeeper::Files::discardSuperseded() {
    for (const CopyFilePtr& copy : std::exchange(superseded, {}))
        copy->discard();
}

void CopyKeeper::Files::discardAll() {
    own->discard();
    text.clear();
    discardSuperseded();
}

CopyKeeper::CopyKeeper(UnsavedWork* work, const QString& folder, QObject* parent)
    : QObject(parent), m_work(work), m_files{CopyFile::fresh(work->workKind(), folder)} {
    m_thread.setMaxThreadCount(1);
    m_soon.setSingleShot(true);
    m_soon.setInterval(std::chrono::seconds(1));
    connect(&m_soon, &QTimer::timeout, this, &CopyKeeper::write);
    work->setWatcher([keeper = QPointer(this)] {
        if (!keeper.isNull()) keeper->followChange();
    });
    followChange();
}

void CopyKeeper::followChange() {
    if (m_finished) return;
    if (!m_work->isUnsaved()) {
        discard();
    } else if (!m_soon.isActive()) {
        m_soon.start(); // and not restarted, or steady typing would put it off for ever
    }
}

void CopyKeeper::write() {
    // On a slow disk, drafts must not pile up.
    if (m_thread.activeThreadCount() > 0) {
        m_soon.start();
        return;
    }
    m_mayHaveFiles = true;
    m_thread.start([this, draft = m_work->draft()] {
        try {
            m_files.write(draft);
        } catch (const std::exception& error) {
            emit failed(qText(errorText(error)));
        }
    });
}

void CopyKeeper::discard() {
    m_soon.stop();
    if (std::exchange(m_mayHaveFiles, false)) m_thread.start([this] { m_files.discardAll(); });
}

void CopyKeeper::supersede(CopyFilePtr copy) {
    m_mayHaveFiles = true;
    m_thread.start([this, copy = std::move(copy)] { m_files.superseded.push_back(copy); });
    followChange();
}

void CopyKeeper::finish() {
    m_finished = true;
    discard();
    m_thread.waitForDone();
}

} // namespace toroscope
