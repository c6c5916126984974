#include "ui/panels/run_figures_panel.h"

#include "ui/model/look_change.h"
#include "ui/model/run_model.h"
#include "ui/panels/run_text.h"
#include "ui/widgets/table_browser.h"

namespace toroscope {

RunFiguresPanel::RunFiguresPanel(const RunModel* run, QWidget* parent)
    : QTextBrowser(parent), m_run(run) {
    setObjectName("run figures");
    setAccessibleName("Figures");
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::TabFocus);
    document()->setDocumentMargin(8);
    connect(run, &RunModel::glanceDue, this, &RunFiguresPanel::refresh);
    onLookChange(this, [this] { refresh(); });
}

void RunFiguresPanel::showEvent(QShowEvent* event) {
    QTextBrowser::showEvent(event);
    refresh();
}

void RunFiguresPanel::refresh() {
    if (!m_run->shown() || !isVisible()) return;
    const QString text = figuresHtml(*m_run->shown());
    if (text != m_html) showText(this, m_html = text);
}

} // namespace toroscope
