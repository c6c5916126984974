#include "ui/shell/window/layout_memory.h"

#include "ui/shell/window/machine_page.h"
#include "ui/shell/window/main_window.h"
#include "ui/shell/window/pages.h"
#include "ui/shell/window/window_parts.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/screen_fit.h"
#include "ui/widgets/sharing_splitter.h"

#include <QApplication>
#include <QDataStream>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QWindowStateChangeEvent>

#include <numeric>

namespace toroscope {
namespace {

constexpr auto kGeometryKey = "geometry";
constexpr auto kSplitsKey = "splitters";
// Not "charts", which told of a row that took its height from the machine.
constexpr auto kChartsKey = "side charts";

/// The sizes in a splitter's saved state; none unless they make sense. QSplitter::restoreState
/// would take any, and an orientation too.
QList<int> sizesInState(const QByteArray& state, int parts) {
    constexpr int kWidestPart = 1 << 16;
    QDataStream stream(state);
    qint32 marker = 0;
    qint32 version = 0;
    qint32 count = 0;
    stream >> marker >> version >> count;
    QList<int> sizes(parts);
    for (int& size : sizes) {
        stream >> size;
        if (size < 0 || size > kWidestPart) return {};
    }
    const bool isSound = stream.status() == QDataStream::Ok && count == parts;
    return isSound && sizes.count(0) < parts ? sizes : QList<int>();
}

/// As much of a state as `sizesInState` reads.
QByteArray stateOfSizes(const QList<int>& sizes) {
    QByteArray state;
    QDataStream(&state, QIODevice::WriteOnly) << qint32{0} << qint32{0} << sizes;
    return state;
}

/// Sizes from a larger screen would leave nothing for the part that stretches.
QList<int> shrunkToFit(QList<int> sizes, int room) {
    const qint64 total = std::reduce(sizes.begin(), sizes.end());
    if (total <= room) return sizes;
    for (int& size : sizes)
        size = static_cast<int>(qint64{size} * room / total);
    return sizes;
}

} // namespace

LayoutMemory::LayoutMemory(MainWindow* window, const WindowParts& parts, QMenu* menu)
    : QObject(window), m_window(window), m_parts(parts), m_usualSize(window->size()) {
    addCommand(menu, "reset layout", "Restore the default layout", {}, [this] { reset(); });
    adoptNewSplitters();
    connect(parts.pages, &Pages::turned, this, &LayoutMemory::adoptNewSplitters);
}

void LayoutMemory::recall() {
    const QSettings settings;
    m_window->restoreGeometry(settings.value(kGeometryKey).toByteArray());
    m_window->setWindowState(m_window->windowState() & Qt::WindowMaximized);
    if (!m_window->isMaximized()) shrinkToScreen(*m_window);
    m_geometry = m_window->saveGeometry();
    m_parts.page->chartsShown()->setChecked(settings.value(kChartsKey, true).toBool());
    m_recalledStates = settings.value(kSplitsKey).toMap();
    for (const auto& [splitter, usual] : m_usualStates)
        splitter->setSizes(startingSizes(*splitter));
    for (SharingSplitter* splitter : m_sharing)
        splitter->setChosenSizes(sizesInState(
            m_recalledStates.value(splitter->objectName()).toByteArray(), splitter->count()));
    m_window->installEventFilter(this);
    connect(m_window, &MainWindow::closed, this, &LayoutMemory::store);
}

void LayoutMemory::adoptNewSplitters() {
    for (QWidget* widget : QApplication::allWidgets()) {
        auto* splitter = qobject_cast<QSplitter*>(widget);
        if (splitter == nullptr || splitter->objectName().isEmpty() ||
            m_usualStates.contains(splitter))
            continue;
        if (splitter->window() != m_window) continue; // a dialog's, which comes and goes
        if (auto* sharing = qobject_cast<SharingSplitter*>(splitter)) {
            m_sharing.insert(sharing);
            continue;
        }
        m_usualStates[splitter] = splitter->saveState();
        if (m_recalledStates.contains(splitter->objectName()))
            splitter->setSizes(startingSizes(*splitter));
    }
}

QList<int> LayoutMemory::startingSizes(const QSplitter& splitter) const {
    const QList<int> recalled =
        sizesInState(m_recalledStates.value(splitter.objectName()).toByteArray(), splitter.count());
    if (recalled.empty())
        return sizesInState(m_usualStates.find(&splitter)->second, splitter.count());
    // A window that is to be maximised has not grown yet.
    const QSize room =
        m_window->isMaximized() ? m_window->screen()->availableSize() : m_window->size();
    return shrunkToFit(recalled,
                       splitter.orientation() == Qt::Horizontal ? room.width() : room.height());
}

void LayoutMemory::reset() {
    m_parts.present->setChecked(false);
    m_window->setWindowState(Qt::WindowNoState);
    m_window->resize(m_usualSize);
    shrinkToScreen(*m_window);
    m_recalledStates.clear();
    for (SharingSplitter* splitter : m_sharing)
        splitter->setChosenSizes({});
    for (const auto& [splitter, usual] : m_usualStates)
        splitter->restoreState(usual);
    m_parts.page->chartsShown()->setChecked(!m_window->isLow());
}

void LayoutMemory::store() {
    QVariantMap states = m_recalledStates;
    for (const auto& [splitter, usual] : m_usualStates)
        states[splitter->objectName()] = splitter->saveState();
    for (const SharingSplitter* splitter : m_sharing)
        states[splitter->objectName()] = stateOfSizes(splitter->chosenSizes());
    QSettings settings;
    settings.setValue(kGeometryKey, m_geometry);
    settings.setValue(kSplitsKey, states);
    settings.setValue(kChartsKey, m_parts.page->chartsShown()->isChecked());
}

// A window that closes while presenting leaves the full screen, but has no time to shrink.
bool LayoutMemory::eventFilter(QObject* /*watched*/, QEvent* event) {
    const bool changed = event->type() == QEvent::WindowStateChange
                             ? !static_cast<QWindowStateChangeEvent*>(event)->oldState().testFlag(
                                   Qt::WindowFullScreen)
                             : event->type() == QEvent::Resize || event->type() == QEvent::Move;
    if (changed && !m_window->isFullScreen()) m_geometry = m_window->saveGeometry();
    return false;
}

} // namespace toroscope
