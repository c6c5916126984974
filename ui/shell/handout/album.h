#pragma once

#include "core/teaching/lesson/prose.h"

#include <QHash>
#include <QJsonArray>
#include <QJsonObject>
#include <map>
#include <string>

class QImage;

namespace toroscope {

/// JSON values, each kept once however often it is added.
class SharedValues {
public:
    /// Returns its index.
    int add(const QJsonValue& value);
    const QJsonArray& all() const { return m_values; }
    QJsonValue operator[](const QJsonValue& index) const { return m_values[index.toInt()]; }

private:
    QJsonArray m_values;
    QHash<QByteArray, int> m_indexes;
};

/// All that one export shows. Steps, variants and frames share what is equal, by its index here.
///
/// Words are a list of runs: a string, or {text} with any of `bold`, `colour` and `term`.
/// A block is {words}, {table: rows of words}, {code, line, sentence, lists} or
/// {picture, width, height, alt}, with what photograph.h adds.
/// A scene has `frames`, each a list of figures, each a list of blocks; the frame at `rest`; and
/// with several frames, a `motion` ("film", "loop" or "steps"), `frameMs`, and perhaps
/// `clocks`, which name the frames.
struct Album {
    SharedValues words;
    SharedValues blocks;
    SharedValues scenes;
    QJsonObject glossary;             ///< the terms that the words use
    std::map<std::string, int> takes; ///< the scene that came of each, so none is drawn twice

    int addPicture(const QImage& image, int colours = 256);
    const QList<QByteArray>& pngs() const { return m_pngs; }
    /// Returns its index among the words.
    int addProse(const Prose& prose);

private:
    QList<QByteArray> m_pngs;
    QHash<QByteArray, int> m_pictureIndexes; ///< by a digest of the pixels
};

} // namespace toroscope
