#include "ui/views/scene/offscreen_context.h"

#include <QOffscreenSurface>
#include <QOpenGLContext>

namespace toroscope {

OffscreenContext::OffscreenContext()
    : m_surface(std::make_unique<QOffscreenSurface>()),
      m_context(std::make_unique<QOpenGLContext>()) {
    const auto refuse = [this](const QString& cause) {
        m_problem = "The 3D view needs OpenGL 3.2, but " + cause +
                    ". Update the graphics driver, or install Mesa's software renderer "
                    "(libgl1-mesa-dri on Debian).";
    };

    QSurfaceFormat wanted;
    wanted.setRenderableType(QSurfaceFormat::OpenGL);
    wanted.setVersion(3, 2);
    wanted.setProfile(QSurfaceFormat::CoreProfile);
    m_context->setFormat(wanted);
    if (!m_context->create()) {
        refuse("this display offers no OpenGL");
        return;
    }
    const QSurfaceFormat given = m_context->format();
    if (m_context->isOpenGLES() || given.version() < wanted.version()) {
        refuse(QString("this display offers only OpenGL %1%2.%3")
                   .arg(m_context->isOpenGLES() ? "ES " : "")
                   .arg(given.majorVersion())
                   .arg(given.minorVersion()));
        return;
    }
    m_surface->setFormat(given);
    m_surface->create();
    if (!m_context->makeCurrent(m_surface.get())) refuse("its driver would not start");
}

OffscreenContext::~OffscreenContext() = default;

void OffscreenContext::makeCurrent() {
    m_context->makeCurrent(m_surface.get());
}

} // namespace toroscope
