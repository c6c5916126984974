#include "ui/views/scene/open_gl.h"

#include "ui/views/scene/offscreen_context.h"

#include <QCoreApplication>

namespace toroscope {

void prepareOpenGl() {
    QCoreApplication::setAttribute(Qt::AA_UseDesktopOpenGL);
}

std::optional<QString> openGlProblem() {
    static const std::optional<QString> problem = OffscreenContext().problem();
    return problem;
}

} // namespace toroscope
