#include "ui/features/help/manual_viewer.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/message_box.h"

#include <QDesktopServices>
#include <QDialog>
#include <QDir>
#include <QLineEdit>
#include <QRegularExpression>
#include <QScreen>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace toroscope {
namespace {

/// As the links between pages spell it.
QString anchorOfHeading(const QString& heading) {
    static const QRegularExpression kPunctuation(R"([^\w\- ])");
    return heading.toLower().remove(kPunctuation).replace(' ', '-');
}

void tellOfManual(QWidget* window, const QString& text) {
    auto* box =
        plainMessageBox(QMessageBox::Information, "Manual", text, QMessageBox::Close, window);
    box->setTextInteractionFlags(Qt::TextSelectableByMouse);
    box->open();
}

/// Qt reads Markdown, but gives headings no anchors, and leaves pictures and tables as they come.
class ManualBrowser : public QTextBrowser {
public:
    ManualBrowser() {
        setObjectName("manual page");
        setAccessibleName("Page of the manual");
        setOpenLinks(false);
        connect(this, &QTextBrowser::anchorClicked, this, &ManualBrowser::follow);
        connect(this, &QTextBrowser::sourceChanged, this, &ManualBrowser::dress);
    }

    QVariant loadResource(int type, const QUrl& name) override {
        constexpr int kMargins = 72;
        if (type != QTextDocument::ImageResource) return QTextBrowser::loadResource(type, name);
        QImage image(source().resolved(name).toLocalFile());
        const int room = qRound((window()->width() - kMargins) * devicePixelRatioF());
        if (image.width() * devicePixelRatioF() <= room) return image;
        image = image.scaledToWidth(room, Qt::SmoothTransformation);
        image.setDevicePixelRatio(devicePixelRatioF());
        return image;
    }

private:
    void follow(const QUrl& link) {
        const QUrl target = source().resolved(link);
        if (target.isLocalFile() && target.path().endsWith(".md")) {
            setSource(target);
            scrollToAnchor(target.fragment());
        } else if (!QDesktopServices::openUrl(target)) {
            tellOfManual(this,
                         "No program here can open " + target.toString(QUrl::PreferLocalFile));
        }
    }

    void dress() {
        QTextCursor cursor(document());
        cursor.beginEditBlock();
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next())
            dressBlock(block);
        for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
            auto* table = qobject_cast<QTextTable*>(frame);
            if (table == nullptr) continue;
            QTextTableFormat format = table->format();
            format.setBorder(1);
            format.setBorderCollapse(true);
            format.setBorderBrush(palette().mid());
            format.setCellPadding(4);
            format.setTopMargin(6);
            format.setBottomMargin(6);
            table->setFormat(format);
        }
        cursor.endEditBlock();
    }

    static void dressBlock(const QTextBlock& block) {
        QTextCursor cursor(block);
        QTextBlockFormat format = block.blockFormat();
        // A long line of code would widen the whole page.
        format.setNonBreakableLines(false);
        if (format.headingLevel() > 0) {
            format.setTopMargin(14);
            format.setBottomMargin(6);
            QTextCharFormat anchor;
            anchor.setAnchor(true);
            anchor.setAnchorNames({anchorOfHeading(block.text())});
            cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
            cursor.mergeCharFormat(anchor);
        }
        cursor.setBlockFormat(format);
    }
};

QLineEdit* findBoxFor(QTextBrowser* page) {
    auto* box = described(new QLineEdit, "manual find", "Find on this page");
    box->setPlaceholderText(box->accessibleName());
    box->setToolTip("Enter goes to the next match (Ctrl+F)");
    QObject::connect(box, &QLineEdit::returnPressed, page, [=] {
        QTextCursor match = page->document()->find(box->text(), page->textCursor());
        if (match.isNull()) match = page->document()->find(box->text());
        if (!match.isNull()) page->setTextCursor(match);
    });
    QObject::connect(new QShortcut(QKeySequence::Find, box), &QShortcut::activated, box, [box] {
        box->setFocus();
        box->selectAll();
    });
    return box;
}

} // namespace

QString manualFolderFor(const QString& programFolder) {
    for (const char* way : {"../share/doc/toroscope", "../.."})
        if (const QDir folder(QDir(programFolder).filePath(way));
            folder.exists("docs/README.md") && folder.exists("docs/window.md"))
            return folder.canonicalPath();
    return {};
}

QWidget* showManual(QWidget* window, const QString& folder) {
    if (folder.isEmpty()) {
        tellOfManual(window, "The manual is not installed. It belongs in share/doc/toroscope, "
                             "beside the program's folder.");
        return nullptr;
    }
    auto* viewer = new QDialog(window);
    viewer->setObjectName("manual viewer");
    viewer->setWindowTitle("Manual");
    viewer->setAttribute(Qt::WA_DeleteOnClose);
    auto* page = new ManualBrowser;
    page->document()->setDocumentMargin(12);
    const QUrl first = QUrl::fromLocalFile(QDir(folder).filePath("docs/README.md"));
    QPushButton* back = pushButton("manual back", "‹ Back", "The page before (Alt+Left)",
                                   [page] { page->backward(); });
    QPushButton* contents = pushButton("manual contents", "Contents", "The list of pages",
                                       [=] { page->setSource(first); });
    bindKeys(back, {"Alt+Left"});
    back->setEnabled(false);
    QObject::connect(page, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
    for (QPushButton* button : {back, contents})
        button->setAutoDefault(false);
    auto* row = rowLayout({back, contents, SpareRoom{}, findBoxFor(page)});
    columnLayout({row, page}, {.owner = viewer});
    viewer->resize(QSize(900, 700).boundedTo(window->screen()->availableSize() - QSize(20, 50)));
    page->setFocus();
    viewer->show();
    contents->click();
    return viewer;
}

} // namespace toroscope
