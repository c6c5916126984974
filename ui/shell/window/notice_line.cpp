#include "ui/shell/window/notice_line.h"

#include "ui/model/look_change.h"
#include "ui/model/workspace.h"
#include "ui/widgets/strip_style.h"

#include <QEvent>

namespace toroscope {

NoticeLine::NoticeLine(Workspace* workspace, QWidget* parent) : QLabel(parent) {
    constexpr int kNoticeMs = 15'000;
    setObjectName("notice");
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setIndent(8);
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
    parent->installEventFilter(this);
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
    const QSize room = parentWidget()->size();
    const int tall = std::max(heightForWidth(room.width()), fontMetrics().height()) + 3;
    setGeometry(0, room.height() - tall, room.width(), tall);
}

bool NoticeLine::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize) place();
    return false;
}

} // namespace toroscope
