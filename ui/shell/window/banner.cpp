#include "ui/shell/window/banner.h"

#include "ui/model/look_change.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/strip_style.h"

namespace toroscope {

Banner::Banner(QWidget* parent)
    : QFrame(parent), m_text(plainLabel("message")),
      m_remedy(pushButton("remedy", {}, {}, [this] { emit remedyTaken(); })) {
    setObjectName("banner");
    rowLayout({{m_text, 1}, m_remedy, pushButton("dismiss", "Dismiss", {}, [this] { hide(); })},
              {.owner = this, .margins = QMargins(10, 3, 6, 3)});
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Maximum);
    hide();
    onLookChange(this, [this] { tint(); });
}

void Banner::tint() {
    tintStrip(*this, m_tone == Tone::Problem ? colours().failure : colours().otherRun);
}

void Banner::say(Tone tone, const QString& text) {
    constexpr int kMostLines = 4;
    m_tone = tone;
    tint();
    m_lines = text.split('\n');
    QStringList lines = m_lines;
    if (const auto more = lines.size() - kMostLines; more > 0)
        lines = lines.first(kMostLines) << QString("and %1 more").arg(more);
    m_text->setText(lines.join('\n'));
    m_remedy->hide();
    show();
}

void Banner::offer(const QString& remedy) {
    m_remedy->setText(remedy);
    m_remedy->show();
}

void Banner::dropWarning(const QString& warning) {
    if (isHidden() || m_tone != Tone::Warning || m_lines.removeAll(warning) == 0) return;
    if (m_lines.empty()) {
        hide();
    } else {
        say(Tone::Warning, m_lines.join('\n'));
    }
}

void Banner::dropProblem() {
    if (m_tone == Tone::Problem) hide();
}

} // namespace toroscope
