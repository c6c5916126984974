#include "ui/views/scene/open_gl.h"

#include "ui/views/scene/offscreen_context.h"

#include <QCoreApplication>

namespace toroscope {

void prepareOpenGl() {
    QCoreApplication::setAttribute(Qt::AA_UseDesktopOpenGL);
    // VTK finds OpenGL's functions through GLX, so a Wayland desktop must be reached through X.
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM") && qEnvironmentVariableIsSet("DISPLAY") &&
        qEnvironmentVariableIsSet("WAYLAND_DISPLAY"))
        qputenv("QT_QPA_PLATFORM", "xcb");
}

std::optional<QString> openGlProblem() {
    static const std::optional<QString> problem = OffscreenContext().problem();
    return problem;
}

} // namespace toroscope
