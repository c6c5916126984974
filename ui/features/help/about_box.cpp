#include "ui/features/help/about_box.h"

#include "ui/widgets/layouts.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFile>
#include <QFontDatabase>
#include <QLabel>
#include <QPlainTextEdit>
#include <QTabWidget>
#include <vtkVersion.h>

namespace toroscope {
namespace {

void addLicencePage(QTabWidget& tabs, const QString& title, const QString& resource) {
    QFile file(resource);
    auto* page = new QPlainTextEdit(file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll())
                                                               : file.errorString());
    page->setAccessibleName(title);
    page->setReadOnly(true);
    page->setFrameShape(QFrame::NoFrame);
    page->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    // The texts are set in 80 columns.
    page->setMinimumWidth(page->fontMetrics().horizontalAdvance(QString(85, 'x')));
    tabs.addTab(page, title);
}

} // namespace

void showAboutBox(QWidget* window) {
    auto* about = new QDialog(window);
    about->setObjectName("about box");
    about->setWindowTitle("About Toroscope");
    about->setAttribute(Qt::WA_DeleteOnClose);

    auto* icon = new QLabel;
    icon->setAccessibleName("Toroscope's icon");
    icon->setPixmap(
        QIcon(":/resources/toroscope.svg").pixmap({88, 88}, window->devicePixelRatioF()));
    auto* words = new QLabel(
        QString("<h2>Toroscope " TOROSCOPE_VERSION "</h2>"
                "<p>Explores how jobs are placed on mesh and torus supercomputers.<br>"
                "Running on Qt %1 and VTK %2.</p>"
                "<p>This program is free software under the GNU GPL, version 3, and comes with no "
                "warranty. Its own source is under the MIT licence.</p>")
            .arg(qVersion(), vtkVersion::GetVTKVersion()));
    words->setObjectName("about words");
    words->setWordWrap(true);
    words->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* head = rowLayout({icon, {words, 1}}, {.spacing = 16});

    auto* tabs = new QTabWidget;
    addLicencePage(*tabs, "Libraries and notices", ":/packaging/copyright");
    addLicencePage(*tabs, "MIT licence", ":/LICENSE");
    addLicencePage(*tabs, "GNU GPL 3", ":/packaging/GPL-3");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, about, &QDialog::reject);

    columnLayout({head, {tabs, 1}, buttons}, {.owner = about});
    about->resize(about->minimumSizeHint().width(), 600);
    about->open();
}

} // namespace toroscope
