#include "ui/widgets/inked_icon.h"

#include "ui/model/palette.h"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>

namespace toroscope {
namespace {

class InkedIconEngine : public QIconEngine {
public:
    explicit InkedIconEngine(QByteArray svg) : m_svg(std::move(svg)) {}

    QIconEngine* clone() const override { return new InkedIconEngine(m_svg); }

    void paint(QPainter* painter, const QRect& place, QIcon::Mode mode,
               QIcon::State /*state*/) override {
        const auto named = [mode](const QColor& colour) {
            return (mode == QIcon::Disabled ? colours().freeLink : colour).name().toLatin1();
        };
        QSvgRenderer(QByteArray(m_svg)
                         .replace("#1c2330", named(colours().ink))
                         .replace("#1f66b5", named(colours().accent)))
            .render(painter, place);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        painter.end();
        return picture;
    }

private:
    QByteArray m_svg;
};

} // namespace

QIcon inkedIcon(const QString& name) {
    QFile file(":/resources/" + name + ".svg");
    return file.open(QIODevice::ReadOnly) ? QIcon(new InkedIconEngine(file.readAll())) : QIcon();
}

} // namespace toroscope
