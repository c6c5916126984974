#include "tests/support/paths.h"
#include "tests/window/window_test.h"
#include "ui/features/help/manual_viewer.h"
#include "ui/model/qt_text.h"

#include <QAction>
#include <QDialog>
#include <QDir>
#include <QLineEdit>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QScrollBar>
#include <QShortcut>
#include <QTest>
#include <QTextBrowser>

namespace toroscope::test {
namespace {

class Help : public WindowTest {
protected:
    void SetUp() override {
        WindowTest::SetUp();
        openExample("03", 0);
    }
    void photographHelp(const QString& name) {
        const QString pictures = qEnvironmentVariable("TOROSCOPE_PICTURES");
        if (!pictures.isEmpty()) find<QDialog>(name).grab().save(pictures + '/' + name + ".png");
    }
};

TEST_F(Help, TheSheetHasEveryKeyAndFitsASmallScreen) {
    for (const char* page : {"show network lab", "show experiments", "show machine"})
        find<QAction>(page).trigger();
    press(Qt::Key_F1);
    photographHelp("key sheet");
    const auto& sheet = find<QDialog>("key sheet");
    const auto* text = sheet.findChild<QTextBrowser*>();
    QList<QKeySequence> keys;
    for (const QAction* action : window.findChildren<QAction*>())
        keys << action->shortcut();
    for (const QShortcut* shortcut : window.findChildren<QShortcut*>())
        keys << shortcut->key();
    const QStringList listed = text->toPlainText().replace(", ", "\n").split('\n');
    EXPECT_TRUE(listed.contains("Projection: nested"));
    for (const QKeySequence& each : keys) {
        const QString name = each.toString(QKeySequence::NativeText).replace("Return", "Enter");
        EXPECT_TRUE(each.isEmpty() || listed.contains(name)) << name.toStdString();
    }
    EXPECT_TRUE(QRect(0, 0, 1366, 700).contains(sheet.rect()));
    EXPECT_EQ(text->verticalScrollBar()->maximum(), 0);
    EXPECT_EQ(text->horizontalScrollBar()->maximum(), 0);
}

TEST_F(Help, AboutGivesTheVersionsAndTheLicences) {
    find<QAction>("about").trigger();
    settle();
    photographHelp("about box");
    EXPECT_THAT(words("about words"), HasSubstr("Toroscope " TOROSCOPE_VERSION));
    EXPECT_THAT(words("about words"), HasSubstr("Qt " + std::string(qVersion()) + " and VTK 9."));
    QString texts;
    for (const auto* page : find<QDialog>("about box").findChildren<QPlainTextEdit*>())
        texts += page->toPlainText();
    for (const char* phrase :
         {"MIT License", "GNU GENERAL PUBLIC LICENSE", "Henry", "Niels Lohmann"})
        EXPECT_TRUE(texts.contains(phrase)) << phrase;
}

TEST_F(Help, TheManualFollowsALinkToAHeadingAndComesBack) {
    showManual(&window, pathText(sourceDir()));
    settle();
    photographHelp("manual viewer");
    auto& page = find<QTextBrowser>("manual page");
    EXPECT_EQ(page.horizontalScrollBar()->maximum(), 0);
    emit page.anchorClicked(QUrl("window.md"));
    emit page.anchorClicked(QUrl("scenarios.md#saving"));
    settle();
    EXPECT_EQ(page.source().fileName().toStdString(), "scenarios.md");
    const QTextCursor heading = page.document()->find(QRegularExpression("^Saving$"));
    EXPECT_GT(page.verticalScrollBar()->value(), 0);
    EXPECT_TRUE(page.viewport()->rect().intersects(page.cursorRect(heading)));
    click("manual back");
    EXPECT_THAT(words("manual page"), testing::StartsWith("The window"));
}

TEST_F(Help, TheManualOpensAtItsContentsAndIsSearched) {
    showManual(&window, pathText(sourceDir()));
    settle();
    auto& page = find<QTextBrowser>("manual page");
    const QTextCursor guide = page.document()->find("The first ten minutes");
    EXPECT_TRUE(page.viewport()->rect().intersects(page.cursorRect(guide)));
    emit page.anchorClicked(QUrl(guide.charFormat().anchorHref()));
    settle();
    EXPECT_THAT(words("manual page"), testing::StartsWith("The first ten minutes"));
    EXPECT_EQ(page.horizontalScrollBar()->maximum(), 0);
    click("manual contents");
    auto& box = find<QLineEdit>("manual find");
    QTest::keyClicks(&box, "glossary\r");
    EXPECT_EQ(page.textCursor().selectedText().toStdString(), "Glossary");
    EXPECT_TRUE(page.isVisible());
}

TEST_F(Help, TheManualIsFoundWhenInstalledOrBuiltAndElseMissed) {
    const QDir top(pathText(folder.path()));
    for (const char* made :
         {"usr/bin", "usr/share/doc/toroscope/docs", "source/build/bin", "source/docs"})
        top.mkpath(made);
    EXPECT_TRUE(manualFolderFor(top.filePath("usr/bin")).isEmpty());
    for (const std::string home : {"usr/share/doc/toroscope", "source"}) {
        folder.write(home + "/docs/README.md", "");
        folder.write(home + "/docs/window.md", "");
    }
    EXPECT_TRUE(manualFolderFor(top.filePath("usr/bin")).endsWith("/usr/share/doc/toroscope"));
    EXPECT_TRUE(manualFolderFor(top.filePath("source/build/bin")).endsWith("/source"));
    showManual(&window, {});
    EXPECT_THAT(find<QMessageBox>().text().toStdString(), HasSubstr("not installed"));
}

} // namespace
} // namespace toroscope::test
