#include "ui/features/help/key_sheet.h"

#include "core/machine/switched/lines.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/table_browser.h"

#include <QDialog>
#include <QMainWindow>
#include <QMenu>
#include <QMenuBar>
#include <QScreen>
#include <QTextBrowser>

#include <vector>

namespace toroscope {
namespace {

struct KeyRow {
    QString deed;
    QString keys;
};

struct KeyGroup {
    QString title;
    std::vector<KeyRow> rows;
};

/// Those that no menu shows.
std::vector<KeyGroup> keysOfViews() {
    return {{"Anywhere",
             {{"Next or previous control", "Tab, Shift+Tab"},
              {"Press it, or click a row", "Space"},
              {"Open a row, link or point", "Enter"},
              {"Its right-click menu", "Menu, Shift+F10"},
              {"Its tooltip", "Shift+F1"},
              {"Sort a table", "O"},
              {"Close a dialog", "Esc"}}},
            {"The machine, or a network",
             {{"Orbit", "drag, arrows"},
              {"Pan", "the same with Shift"},
              {"Zoom", "scroll, + −"},
              {"Select", "click"},
              {"Fly to a unit, or back", "double-click"},
              {"Explain, kill, fail, repair", "right-click"}}},
            {"Aiming in any picture",
             {{"Start, stop", "A, Esc"},
              {"Move", "arrows"},
              {"Along z", "PgUp, PgDn"},
              {"Another axis for those", "1 to 8"},
              {"Next or previous link", "N, Shift+N"},
              {"Click, Shift-click", "Space, Shift+Space"},
              {"Fly there, or place the job", "Enter"}}},
            {"Charts over time",
             {{"Point; by a pixel", "arrows; with Ctrl"},
              {"Go to that time", "Enter"},
              {"Pan the Gantt chart", "Shift+arrows"},
              {"Zoom its time; its units", "+ −; with Ctrl"}}},
            {"Timeline",
             {{"A little back or on", "Left, Right"},
              {"A tenth back or on", "PgUp, PgDn"},
              {"Start, end", "Home, End"}}},
            {"Elsewhere",
             {{"Walk a decision", "Alt+Left, Alt+Right"},
              {"Presenter: back, on", "PgUp, PgDn"},
              {"Puzzle: take back", "Ctrl+Z"},
              {"Line designer: add a link", "arrows, Space"},
              {"Line designer: remove it", "arrows, Del"},
              {"Lab: play, rewind", "Space, Home"},
              {"Lab: a cycle back or on", "Left, Right"},
              {"Lab: copy the figures", "Ctrl+C"},
              {"Read a chart's points", "arrows"},
              {"Run the experiment", "Ctrl+Enter"}}}};
}

void collectMenuKeys(const QMenu& menu, std::vector<KeyRow>& rows, const QString& topic = {}) {
    for (const QAction* action : menu.actions()) {
        if (action->menu() != nullptr) collectMenuKeys(*action->menu(), rows, action->iconText());
        if (action->shortcut().isEmpty()) continue;
        // A colon brings in what is true only now, such as the edit to undo.
        QString deed = action->iconText().section(':', 0, 0).remove(u'…');
        // A lone word means little away from its submenu.
        if (!topic.isEmpty() && !deed.contains(' ')) deed = topic + ": " + deed.toLower();
        rows.push_back({deed, action->shortcut().toString(QKeySequence::NativeText)});
    }
}

QString keyGroupHtml(const KeyGroup& group) {
    QString text = "<tr><td colspan='2' style='padding-top:8px'><big><b>" +
                   group.title.toHtmlEscaped() + "</b></big></td></tr>";
    for (const auto& [deed, keys] : group.rows)
        text += "<tr><td>" + deed.toHtmlEscaped() +
                "</td><td align='right' style='white-space:nowrap'><b>" + keys.toHtmlEscaped() +
                "</b></td></tr>";
    return text;
}

/// In columns of about the same length.
QString keySheetHtml(const std::vector<KeyGroup>& groups) {
    constexpr std::size_t kColumns = 4;
    const auto linesOf = [](const KeyGroup& group) { return group.rows.size() + 2; };
    std::size_t lines = 0;
    for (const KeyGroup& group : groups)
        lines += linesOf(group);
    std::vector<QString> columns(kColumns);
    for (std::size_t before = 0; const KeyGroup& group : groups) {
        columns[(before + linesOf(group) / 2) * kColumns / lines] += keyGroupHtml(group);
        before += linesOf(group);
    }
    QString text = "<table width='100%' cellspacing='0'><tr>";
    for (const QString& column : columns)
        text += "<td width='25%' style='padding:0 10px'><table width='100%' cellspacing='0'>" +
                column + "</table></td>";
    return text + "</tr></table>";
}

} // namespace

void showKeySheet(QMainWindow* window) {
    std::vector<KeyGroup> groups;
    for (const QAction* title : window->menuBar()->actions()) {
        KeyGroup group{title->iconText(), {}};
        collectMenuKeys(*title->menu(), group.rows);
        if (!group.rows.empty()) groups.push_back(std::move(group));
    }
    for (KeyGroup& group : keysOfViews())
        groups.push_back(std::move(group));

    auto* sheet = new QDialog(window);
    sheet->setObjectName("key sheet");
    sheet->setWindowTitle("Keys and mouse");
    sheet->setAttribute(Qt::WA_DeleteOnClose);
    auto* text = tableBrowser();
    text->setAccessibleName(sheet->windowTitle());
    text->setFrameShape(QFrame::NoFrame);
    text->setHtml(keySheetHtml(groups));
    columnLayout({text}, {.owner = sheet, .margins = kNoMargins});
    sheet->resize(QSize(1280, 660).boundedTo(window->screen()->availableSize() - QSize(20, 50)));
    sheet->open();
}

} // namespace toroscope
