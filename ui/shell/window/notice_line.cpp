#include "ui/shell/window/notice_line.h"

#include "ui/model/look_change.h"
#include "ui/model/workspace.h"
#include "ui/widgets/strip_style.h"

#include <QEvent>
#include <QMenuBar>

namespace toroscope {

NoticeLine::NoticeLine(Workspace* workspace, QMenuBar* bar) : QLabel(bar->window()), m_bar(bar) {
    constexpr int kNoticeMs = 15'000;
    setObjectName("notice");
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setAlignment(Qt::AlignCenter);
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
    window()->installEventFilter(this);
    bar->installEventFilter(this);
    followLook(this, [this] {
        tintStrip(*this, colours().accent);
        place();
    });
    m_life.setSingleShot(true);
    connect(&m_life, &QTimer::timeout, this, &QWidget::hide);
    connect(workspace, &Workspace::notice, this, [this, workspace](const QString& text) {
        setText(text);
        place();
        raise();
        show();
        m_life.start(kNoticeMs);
        m_outlivesChange = workspace->session.isLoading();
    });
    connect(&workspace->session, &Session::changed, this, [this] {
        if (!std::exchange(m_outlivesChange, false)) hide();
    });
}

void NoticeLine::place() {
    constexpr int kPadding = 12;
    const int left = m_bar->actionGeometry(m_bar->actions().back()).right() + kPadding;
    const int wide = fontMetrics().horizontalAdvance(text()) + 2 * kPadding;
    // Presenter mode flattens the bar, and the notices with it.
    if (m_bar->height() == 0 || left + wide <= m_bar->cornerWidget()->x())
        return setGeometry(left, 0, wide, m_bar->height());
    const QSize room = window()->size();
    const int tall = heightForWidth(room.width()) + 3;
    setGeometry(0, room.height() - tall, room.width(), tall);
}

bool NoticeLine::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize) place();
    return false;
}

} // namespace toroscope
