#include "ui/shell/window/presenter.h"

#include "ui/features/lesson/lesson_menu.h"
#include "ui/model/look_change.h"
#include "ui/model/workspace.h"
#include "ui/shell/window/machine_area.h"
#include "ui/shell/window/machine_page.h"
#include "ui/shell/window/pages.h"
#include "ui/shell/window/run_controls.h"
#include "ui/shell/window/view_bar.h"
#include "ui/shell/window/window_parts.h"
#include "ui/views/grid/grid_bar.h"
#include "ui/views/look/theme.h"
#include "ui/widgets/actions.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDockWidget>
#include <QKeyEvent>
#include <QLabel>
#include <QMainWindow>
#include <QMenuBar>

#include <algorithm>
#include <cmath>

namespace toroscope {
namespace {

/// Bars are flattened, not hidden: a hidden menu bar loses its keys, and a view's bar shows and
/// hides itself as the machine changes.
void flattenBars(QMainWindow& window, const WindowParts& parts, bool flat) {
    for (QWidget* bar : std::initializer_list<QWidget*>{window.menuBar(), parts.controls,
                                                        parts.area->bar(), parts.area->gridBar()})
        bar->setMaximumHeight(flat ? 0 : QWIDGETSIZE_MAX);
}

} // namespace

Presenter::Presenter(Workspace* workspace, QMainWindow* window, const WindowParts& parts,
                     QMenu* menu)
    : QObject(window), m_workspace(workspace), m_window(window), m_parts(parts),
      m_presenting(addSwitch(
          menu, "present", "Presenter mode", {"F11"}, [this](bool on) { on ? enter() : leave(); },
          "Fill the screen with the machine, in larger text. PageDown advances, and Esc leaves")),
      m_charts(addSwitch(menu, "present charts", "Charts in presenter mode", {"C"},
                         [this] { arrange(); })),
      m_caption(new QLabel) {
    m_caption->setObjectName("caption");
    m_caption->setContentsMargins(8, 0, 8, 0);
    m_caption->setWordWrap(true);
    // Two lines always, so that the machine does not move as the words change.
    followLook(m_caption, [this] {
        m_caption->setFixedHeight(2 * m_window->fontMetrics().lineSpacing() + 6);
    });
    m_caption->setTextFormat(Qt::RichText);
    m_caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_caption->hide();
    static_cast<QBoxLayout*>(window->centralWidget()->layout())->insertWidget(0, m_caption);
    connect(&workspace->run, &RunModel::frameChanged, this, &Presenter::writeCaption);
    connect(m_parts.pages, &Pages::turned, this, &Presenter::writeCaption);
    connect(m_parts.pages, &Pages::turned, this, &Presenter::fitType, Qt::QueuedConnection);
}

Presenter::~Presenter() {
    // Queued, since the window is half gone, and its parts would be asked to lay themselves out.
    if (m_isOn)
        QMetaObject::invokeMethod(qApp, [] { setPresentingType({}); }, Qt::QueuedConnection);
}

void Presenter::enter() {
    m_isOn = true;
    fitType();
    flattenBars(*m_window, m_parts, true);
    writeCaption();
    arrange();
    m_usualState = m_window->windowState();
    m_window->setWindowState(m_usualState | Qt::WindowFullScreen);
    qApp->installEventFilter(this);
}

void Presenter::leave() {
    qApp->removeEventFilter(this);
    setPresentingType({});
    m_caption->hide();
    flattenBars(*m_window, m_parts, false);
    m_window->setWindowState(m_usualState);
    m_isOn = false;
    m_parts.page->setPresenting(MachinePage::Presenting::No);
    if (QWidget* dock = std::exchange(m_hiddenDock, nullptr)) dock->show();
}

// The other workspaces are dense, and their type grows only as far as leaves them whole.
void Presenter::fitType() {
    constexpr double kLargest = 1.5;
    constexpr double kStep = 0.05;
    constexpr double kWidthBesideALesson = 1185;
    if (!m_presenting->isChecked()) return;
    const double fitting = kStep * std::floor(m_window->width() / kWidthBesideALesson / kStep);
    setPresentingType(m_parts.pages->page() == Pages::Page::Machine
                          ? kLargest
                          : std::clamp(fitting, 1.0, kLargest));
}

void Presenter::setPresented(QWidget* widget, bool presented) {
    m_presented.removeAll(widget);
    if (presented) m_presented << widget;
}

void Presenter::arrange() {
    using enum MachinePage::Presenting;
    if (!m_presenting->isChecked()) return;
    m_parts.page->setPresenting(m_charts->isChecked() ? WithCharts : MachineAlone);
    if (QWidget* dock = m_parts.lessons->welcomeDock(); dock != nullptr && !dock->isHidden()) {
        dock->hide();
        m_hiddenDock = dock;
    }
}

bool Presenter::eventFilter(QObject* watched, QEvent* event) {
    const auto* widget = qobject_cast<QWidget*>(watched);
    if (widget == nullptr || widget->window() != m_window) return false;
    // So that the layout that is remembered is the usual one.
    if (event->type() == QEvent::Close && widget == m_window) m_presenting->setChecked(false);
    if (event->type() == QEvent::Resize && widget == m_window)
        QMetaObject::invokeMethod(this, &Presenter::fitType, Qt::QueuedConnection);
    const bool isKey =
        event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    return isKey && takeKey(*event);
}

// Ahead of shortcuts and of whatever has the focus, since a clicker has only these keys.
bool Presenter::takeKey(QEvent& event) {
    const int key = static_cast<QKeyEvent&>(event).key();
    if (key != Qt::Key_Escape && key != Qt::Key_PageDown && key != Qt::Key_PageUp) return false;
    event.accept();
    if (event.type() == QEvent::ShortcutOverride) return true;
    if (key == Qt::Key_Escape) {
        m_presenting->setChecked(false);
    } else {
        turnPage(key == Qt::Key_PageDown ? Direction::Forward : Direction::Back);
    }
    return true;
}

void Presenter::turnPage(Direction direction) {
    const auto isShown = [this](const QWidget* widget) { return widget->isVisibleTo(m_window); };
    if (std::ranges::none_of(m_presented, isShown)) m_workspace->stepToDecision(direction);
    emit m_workspace->pageTurned(direction);
}

void Presenter::writeCaption() {
    if (!m_presenting->isChecked()) return;
    m_caption->setVisible(m_parts.pages->page() == Pages::Page::Machine);
    m_caption->setText("<b>" + m_parts.controls->clock().text().toHtmlEscaped() + "</b> &nbsp; " +
                       m_parts.controls->sentence().toHtmlEscaped());
}

} // namespace toroscope
