#include "ui/window/layout_memory.h"

#include "ui/window/actions.h"

#include <QEvent>
#include <QSettings>
#include <QSplitter>

namespace toroscope {
namespace {

constexpr auto kGeometryKey = "geometry";
constexpr auto kSplitsKey = "splitters";

} // namespace

LayoutMemory::LayoutMemory(QWidget* window, QMenu* menu) : QObject(window), m_window(window) {
    addCommand(menu, "reset layout", "Restore the default layout", {},
               [this, usual = splits()] { applySplits(usual); });
}

void LayoutMemory::recall() {
    const QSettings settings;
    m_window->restoreGeometry(settings.value(kGeometryKey).toByteArray());
    applySplits(settings.value(kSplitsKey).toMap());
    m_window->installEventFilter(this);
}

bool LayoutMemory::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Close) {
        QSettings settings;
        settings.setValue(kGeometryKey, m_window->saveGeometry());
        settings.setValue(kSplitsKey, splits());
    }
    return false;
}

LayoutMemory::Splits LayoutMemory::splits() const {
    Splits states;
    for (const QSplitter* splitter : m_window->findChildren<QSplitter*>())
        if (!splitter->objectName().isEmpty())
            states[splitter->objectName()] = splitter->saveState();
    return states;
}

void LayoutMemory::applySplits(const Splits& wanted) {
    for (QSplitter* splitter : m_window->findChildren<QSplitter*>())
        splitter->restoreState(wanted.value(splitter->objectName()).toByteArray());
}

} // namespace toroscope
