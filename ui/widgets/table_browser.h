#pragma once

class QTextBrowser;

namespace toroscope {

/// For text with tables of full width. It breaks no word, and scrolls sideways only when more
/// than its margin is out of sight.
QTextBrowser* tableBrowser();

} // namespace toroscope
