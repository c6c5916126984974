#include "ui/netlab/picture_menu.h"

#include "core/base/files.h"
#include "core/base/input_error.h"
#include "ui/export/png_writer.h"
#include "ui/model/qt_text.h"
#include "ui/panels/failed_save.h"
#include "ui/panels/file_chooser.h"
#include "ui/picture/borrowed_size.h"
#include "ui/picture/magnification.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>
#include <QPainter>

namespace toroscope {
namespace {

QImage slidePictureOf(QWidget& view, const std::function<void()>& settle) {
    constexpr QSize kLeastLayout(720, 540);
    constexpr int kPixelRatio = 3;
    const BorrowedSize borrowed(view, view.size().expandedTo(kLeastLayout));
    QImage image(view.size() * kPixelRatio, QImage::Format_RGB32);
    image.setDevicePixelRatio(kPixelRatio);
    {
        const ExportRatio exporting(*view.window(), kPixelRatio);
        if (settle) settle();
        QPainter painter(&image);
        view.render(&painter, {}, {}, QWidget::DrawWindowBackground);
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

void popUpPictureMenu(QWidget& view, QPoint place, const std::function<void()>& settle) {
    auto* menu = new QMenu(&view);
    menu->setObjectName("picture menu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction("Copy the picture", &view, [&view, settle] {
        QApplication::clipboard()->setImage(slidePictureOf(view, settle));
    });
    menu->addAction("Save the picture…", &view, [&view, settle] {
        askToSavePicture(view.window(), slidePictureOf(view, settle));
    });
    menu->popup(view.mapToGlobal(place));
}

void offerPictureMenu(QWidget& view) {
    view.setContextMenuPolicy(Qt::CustomContextMenu);
    QObject::connect(&view, &QWidget::customContextMenuRequested, &view,
                     [&view](QPoint place) { popUpPictureMenu(view, place); });
}

} // namespace toroscope
