#pragma once

#include <QCoreApplication>
#include <QResizeEvent>
#include <QWidget>

namespace toroscope {

/// Gives a widget another size between two turns of the event loop, so that nobody sees it.
class BorrowedSize {
public:
    BorrowedSize(QWidget& widget, QSize size) : m_widget(widget), m_own(widget.size()) {
        apply(size);
    }
    ~BorrowedSize() { apply(m_own); }
    BorrowedSize(const BorrowedSize&) = delete;
    BorrowedSize& operator=(const BorrowedSize&) = delete;

private:
    void apply(QSize size) {
        QResizeEvent event(size, m_widget.size());
        m_widget.resize(size);
        // A hidden widget would hear of it only when shown.
        if (!m_widget.isVisible()) QCoreApplication::sendEvent(&m_widget, &event);
    }

    QWidget& m_widget;
    QSize m_own;
};

} // namespace toroscope
