#pragma once

#include "ui/widgets/qt_classes.h"

#include <QFrame>

namespace toroscope {

/// One message across the top of the window. It interrupts nothing, and stays until it is
/// dismissed or no longer true.
class Banner : public QFrame {
    Q_OBJECT

public:
    enum class Tone { Problem, Warning };

    explicit Banner(QWidget* parent = nullptr);

    void say(Tone tone, const QString& text);
    /// Adds a button to the message that is showing.
    void offer(const QString& remedy);
    /// Hides a problem, which a later success has made stale; a warning stays.
    void dropProblem();
    /// Takes one warning out of those that are showing.
    void dropWarning(const QString& warning);

signals:
    void remedyTaken();

private:
    void tint();

    QLabel* m_text;
    QPushButton* m_remedy;
    QStringList m_lines;
    Tone m_tone = Tone::Warning;
};

} // namespace toroscope
