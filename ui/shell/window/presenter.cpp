#include "ui/shell/window/presenter.h"

#include "ui/features/lesson/lesson_menu.h"
#include "ui/model/workspace.h"
#include "ui/shell/window/machine_area.h"
#include "ui/shell/window/pages.h"
#include "ui/shell/window/run_controls.h"
#include "ui/shell/window/view_bar.h"
#include "ui/shell/window/window_parts.h"
#include "ui/views/charts/chart_strip.h"
#include "ui/views/grid/grid_bar.h"
#include "ui/views/look/theme.h"
#include "ui/views/picture/magnification.h"
#include "ui/widgets/actions.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDockWidget>
#include <QKeyEvent>
#include <QLabel>
#include <QMainWindow>
#include <QMenuBar>
#include <QStatusBar>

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
    window.statusBar()->setVisible(!flat);
}

bool holdsAnyOf(const QWidget& holder, const QList<QWidget*>& widgets) {
    return std::ranges::any_of(widgets,
                               [&](const QWidget* each) { return holder.isAncestorOf(each); });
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
    m_caption->setMargin(8);
    m_caption->setTextFormat(Qt::RichText);
    m_caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_caption->hide();
    static_cast<QBoxLayout*>(window->centralWidget()->layout())->insertWidget(0, m_caption);
    connect(&workspace->run, &RunModel::frameChanged, this, &Presenter::writeCaption);
    connect(m_parts.pages, &Pages::turned, this, &Presenter::writeCaption);
    connect(m_parts.pages, &Pages::turned, this, &Presenter::fitType, Qt::QueuedConnection);
    // Queued, since whoever opened it may be about to show or hide a presented widget.
    connect(&workspace->session, &Session::opened, this, &Presenter::arrange, Qt::QueuedConnection);
}

Presenter::~Presenter() {
    // Queued, since the window is half gone, and its parts would be asked to lay themselves out.
    if (!m_usualSplits.empty())
        QMetaObject::invokeMethod(qApp, [] { setPresentingType({}); }, Qt::QueuedConnection);
}

void Presenter::enter() {
    for (QSplitter* splitter : {m_parts.columns, m_parts.rows})
        m_usualSplits.emplace_back(splitter, splitter->saveState());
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
    for (const auto& [splitter, usual] : std::exchange(m_usualSplits, {}))
        splitter->restoreState(usual);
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
    if (m_presented.contains(widget) == presented) return;
    m_presented.removeAll(widget);
    if (presented) m_presented << widget;
    QMetaObject::invokeMethod(this, &Presenter::arrange, Qt::QueuedConnection);
}

QList<QWidget*> Presenter::presentedWidgets() const {
    QList<QWidget*> widgets = m_presented;
    widgets.removeIf([this](const QWidget* widget) { return !widget->isVisibleTo(m_window); });
    return widgets;
}

// Panels are collapsed, not hidden, since a lesson shows and hides them too.
void Presenter::arrange() {
    if (!m_presenting->isChecked()) return;
    QList<QWidget*> kept = presentedWidgets();
    QWidget* area = m_parts.area;
    kept << area;
    if (m_charts->isChecked()) {
        m_parts.stage.chartsShown->setChecked(true);
        kept << m_parts.charts;
    }
    for (const auto& [splitter, usual] : m_usualSplits) {
        splitter->restoreState(usual);
        QList<int> sizes = splitter->sizes();
        for (int index = 0; index < splitter->count(); ++index) {
            const QWidget* part = splitter->widget(index);
            sizes[index] = holdsAnyOf(*part, kept) ? std::max(sizes[index], 1) : 0;
            // Larger text needs more room.
            if (!part->isAncestorOf(area)) sizes[index] = qRound(sizes[index] * letteringScale());
        }
        splitter->setSizes(sizes);
    }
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
    if (presentedWidgets().empty()) m_workspace->stepToDecision(direction);
    emit m_workspace->pageTurned(direction);
}

void Presenter::writeCaption() {
    if (!m_presenting->isChecked()) return;
    m_caption->setVisible(m_parts.pages->page() == Pages::Page::Machine);
    m_caption->setText("<b>" + m_parts.controls->clock().text().toHtmlEscaped() + "</b> &nbsp; " +
                       m_parts.controls->state().text().toHtmlEscaped());
}

} // namespace toroscope
