#include "ui/widgets/png_writer.h"

#include "core/base/input_error.h"

#include <QBuffer>

namespace toroscope {

std::string pngOf(const QImage& image) {
    QBuffer png;
    if (!image.save(&png, "PNG"))
        throw InputError("there is not enough memory for a picture that large");
    return png.data().toStdString();
}

} // namespace toroscope
