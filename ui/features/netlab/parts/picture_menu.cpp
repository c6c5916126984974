#include "ui/features/netlab/parts/picture_menu.h"

#include "core/base/files.h"
#include "core/base/input_error.h"
#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/views/picture/borrowed_size.h"
#include "ui/views/picture/magnification.h"
#include "ui/views/picture/signs.h"
#include "ui/widgets/failed_save.h"
#include "ui/widgets/file_chooser.h"
#include "ui/widgets/png_writer.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>
#include <QPainter>
#include <QTextDocument>
#include <QtMath>

namespace toroscope {
namespace {

QImage slidePictureOf(QWidget& view, const std::function<void()>& settle, const QString& key) {
    constexpr QSize kLeastLayout(720, 540);
    constexpr int kPixelRatio = 3;
    const BorrowedSize borrowed(view, view.size().expandedTo(kLeastLayout));
    QTextDocument footer;
    footer.setDefaultFont(sizedFont(view.font(), 15));
    footer.setDocumentMargin(12);
    footer.setHtml(key);
    footer.setTextWidth(view.width());
    const int footerHeight = key.isEmpty() ? 0 : qCeil(footer.size().height());
    QImage image((view.size() + QSize(0, footerHeight)) * kPixelRatio, QImage::Format_RGB32);
    image.fill(colours().background);
    image.setDevicePixelRatio(kPixelRatio);
    {
        const ExportRatio exporting(*view.window(), kPixelRatio);
        if (settle) settle();
        QPainter painter(&image);
        view.render(&painter, {}, {}, QWidget::DrawWindowBackground);
        painter.translate(0, view.height());
        footer.drawContents(&painter);
    }
    image.setDevicePixelRatio(1);
    return image;
}

void askToSavePicture(QWidget* window, const QImage& image) {
    chooseFileToSave(window, "Save the picture", "network.png", "Pictures (*.png)",
                     [window, image](const QString& path) {
                         try {
                             if (!path.endsWith(".png", Qt::CaseInsensitive))
                                 throw InputError({path.toStdString()},
                                                  "a picture's name must end in .png");
                             writeAtomically(pathOf(path), pngOf(image));
                         } catch (const InputError& error) {
                             showFailedSave(window, "The picture was not saved", error);
                         }
                     });
}

} // namespace

void popUpPictureMenu(QWidget& view, QPoint place, const std::function<void()>& settle,
                      const QString& key) {
    auto* menu = new QMenu(&view);
    menu->setObjectName("picture menu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction("Copy the picture", &view, [&view, settle, key] {
        QApplication::clipboard()->setImage(slidePictureOf(view, settle, key));
    });
    menu->addAction("Save the picture…", &view, [&view, settle, key] {
        askToSavePicture(view.window(), slidePictureOf(view, settle, key));
    });
    menu->popup(view.mapToGlobal(place));
}

void offerPictureMenu(QWidget& view) {
    view.setContextMenuPolicy(Qt::CustomContextMenu);
    QObject::connect(&view, &QWidget::customContextMenuRequested, &view,
                     [&view](QPoint place) { popUpPictureMenu(view, place); });
}

} // namespace toroscope
