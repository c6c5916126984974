#pragma once

#include "ui/widgets/qt_classes.h"

#include <QJsonObject>
#include <QList>
#include <QStringList>

class QTextDocument;

namespace toroscope {

class CyclePlayer;

/// What part of the window shows, in reading order and without its controls. Whatever a tool or a
/// panel comes to show is then exported with no more work.
class Transcript {
public:
    /// A block of words or a table, as in album.h; or else a widget that draws a picture.
    struct Item {
        QJsonObject block;
        QWidget* widget = nullptr;

        bool isPicture() const { return block.isEmpty(); }
    };
    /// A picture with the labels above and below it, or one other item.
    using Figure = QList<Item>;

    /// Adds nothing for a widget that is out of sight.
    void read(QWidget& widget);
    /// For a picture that has no title of its own.
    void read(QWidget& picture, const QString& title);
    void add(const QJsonObject& block) { m_items << Item{block}; }

    QList<Figure> figures() const;
    /// Null unless what was read can be played.
    CyclePlayer* player() const { return m_player; }
    /// What that player says now of how far it has got.
    QString playerClock() const;

private:
    void read(QLayout& layout);
    void readLabel(QLabel& label);
    void add(const QTextDocument& document, QWidget* from = nullptr);

    QList<Item> m_items;
    QStringList m_inputs; ///< "Hops 4"
    CyclePlayer* m_player = nullptr;
};

} // namespace toroscope
