#pragma once

#include <QString>

#include <memory>
#include <optional>

class QOffscreenSurface;
class QOpenGLContext;

namespace toroscope {

/// An OpenGL 3.2 context that belongs to no window.
class OffscreenContext {
public:
    OffscreenContext();
    ~OffscreenContext();

    /// Why it cannot be used, in words for the user.
    const std::optional<QString>& problem() const { return m_problem; }
    void makeCurrent();

private:
    std::unique_ptr<QOffscreenSurface> m_surface;
    std::unique_ptr<QOpenGLContext> m_context;
    std::optional<QString> m_problem;
};

} // namespace toroscope
