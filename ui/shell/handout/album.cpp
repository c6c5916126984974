#include "ui/shell/handout/album.h"

#include "core/teaching/lesson/glossary.h"
#include "ui/model/qt_text.h"
#include "ui/shell/handout/palette_png.h"

#include <QImage>
#include <QJsonDocument>

namespace toroscope {

int SharedValues::add(const QJsonValue& value) {
    const QByteArray key = QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact);
    if (!m_indexes.contains(key)) {
        m_indexes.insert(key, static_cast<int>(m_values.size()));
        m_values << value;
    }
    return m_indexes.value(key);
}

int Album::addPicture(const QImage& image, int colours) {
    // A cryptographic digest would take longer than drawing the picture.
    const QByteArray key = QByteArray::number(image.width()) + ' ' +
                           QByteArray::number(qulonglong{qHashBits(
                               image.constBits(), static_cast<std::size_t>(image.sizeInBytes()))});
    if (!m_pictureIndexes.contains(key)) {
        m_pictureIndexes.insert(key, static_cast<int>(m_pngs.size()));
        m_pngs << palettePngOf(image, colours);
    }
    return m_pictureIndexes.value(key);
}

int Album::addProse(const Prose& prose) {
    QJsonArray runs;
    for (const ProseRun& run : prose) {
        if (run.term != nullptr) {
            glossary[qText(run.term->term)] = qText(run.term->meaning);
            runs << QJsonObject{{"text", qText(run.text)}, {"term", qText(run.term->term)}};
        } else if (run.isFigure) {
            runs << QJsonObject{{"text", qText(run.text)}, {"bold", true}};
        } else {
            runs << qText(run.text);
        }
    }
    return words.add(runs);
}

} // namespace toroscope
