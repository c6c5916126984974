#pragma once

class QString;
class QTextBrowser;

namespace toroscope {

/// For text with tables of full width. It breaks no word, and scrolls sideways only when more
/// than its margin is out of sight.
QTextBrowser* tableBrowser();
/// Keeps the place that the user has scrolled to.
void showText(QTextBrowser* pane, const QString& markup);

} // namespace toroscope
