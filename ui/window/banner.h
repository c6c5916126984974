#pragma once

#include <QFrame>

class QLabel;

namespace toroscope {

/// One message across the top of the window. It interrupts nothing, and stays until dismissed.
class Banner : public QFrame {
    Q_OBJECT

public:
    enum class Tone { Problem, Warning };

    explicit Banner(QWidget* parent = nullptr);

    void say(Tone tone, const QString& text);
    /// Hides a problem, which a later success has made stale; a warning stays.
    void dropProblem();

private:
    QLabel* m_text;
    Tone m_tone = Tone::Warning;
};

} // namespace toroscope
