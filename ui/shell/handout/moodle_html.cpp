#include "ui/shell/handout/moodle_html.h"

#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/shell/handout/album.h"
#include "ui/shell/handout/palette_png.h"

#include <QImage>
#include <QPainter>
#include <algorithm>

namespace toroscope {
namespace {

QList<QJsonObject> blocksAtRest(const Album& album, int index) {
    const QJsonValue scene = album.scenes[index];
    QList<QJsonObject> blocks;
    for (const QJsonValue figure : scene["frames"][scene["rest"].toInt()].toArray())
        for (const QJsonValue block : figure.toArray())
            blocks << album.blocks[block].toObject();
    return blocks;
}

QString moodleRuns(const QJsonValue& runs) {
    QString html;
    for (const QJsonValue run : runs.toArray()) {
        const QString text =
            moodleEscaped((run.isString() ? run : run["text"]).toString()).replace('\n', "<br>");
        if (run["colour"].isString()) {
            html += "<span style=\"color: " + run["colour"].toString() + "\">" + text + "</span>";
        } else {
            html += run["bold"].toBool() ? "<b>" + text + "</b>" : text;
        }
    }
    return html;
}

QString moodleTable(const QJsonValue& rows) {
    QString html = "<table cellpadding=\"4\">";
    for (const QJsonValue row : rows.toArray()) {
        html += "<tr>";
        for (const QJsonValue cell : row.toArray())
            html += "<td>" + moodleRuns(cell) + "</td>";
        html += "</tr>";
    }
    return html + "</table>";
}

QByteArray withLetteredMarks(const QByteArray& png, const QJsonObject& block,
                             const QList<int>& marked) {
    constexpr double kRadius = 9;
    QImage image = QImage::fromData(png).convertToFormat(QImage::Format_RGB32);
    image.setDevicePixelRatio(image.width() / block["width"].toDouble());
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    QFont font = painter.font();
    font.setPixelSize(12);
    font.setBold(true);
    painter.setFont(font);
    painter.setPen(colours().paper);
    painter.setBrush(colours().ink);
    for (const int target : marked) {
        const QJsonValue spot = block["spots"][target];
        if (!spot.isArray()) continue;
        const QRectF disc(spot[0].toDouble() - kRadius, spot[1].toDouble() - kRadius, 2 * kRadius,
                          2 * kRadius);
        painter.drawEllipse(disc);
        painter.drawText(disc, Qt::AlignCenter, MoodleText::markName(marked.indexOf(target)));
    }
    painter.end();
    return palettePngOf(image);
}

} // namespace

QString moodleEscaped(const QString& text) {
    // @@PLUGINFILE@@, $$ and \( for TeX, {1:SA:=cloze}, [[1]], and _____ for the answer's box.
    constexpr QStringView kMarkers = u"@$\\{}[]_";
    QString html;
    for (const QChar letter : text.toHtmlEscaped()) {
        if (kMarkers.contains(letter)) {
            html += QString("&#%1;").arg(int{letter.unicode()});
        } else if (letter == '\n' || (letter >= ' ' && !letter.isNonCharacter())) {
            html += letter;
        } else {
            html += ' '; // XML has no way to write it
        }
    }
    return html;
}

QString MoodleText::pngName(qsizetype index) {
    return QString("picture-%1.png").arg(index + 1);
}

QString MoodleText::markName(qsizetype index) {
    return QChar('a' + static_cast<int>(index));
}

void MoodleText::addProse(const Prose& prose) {
    for (const QString& paragraph : qText(plainText(prose)).split('\n', Qt::SkipEmptyParts))
        html += "<p>" + moodleEscaped(paragraph) + "</p>";
}

void MoodleText::addScene(const Album& album, int scene, const QList<int>& marked) {
    for (const QJsonObject& block : blocksAtRest(album, scene)) {
        if (block.contains("words")) html += "<p>" + moodleRuns(block["words"]) + "</p>";
        if (block.contains("table")) html += moodleTable(block["table"]);
        if (block.contains("sentence"))
            html += "<p>" + moodleEscaped(block["sentence"].toString()) + "</p>";
        if (!block.contains("picture")) continue;
        html += QString("<p><img src=\"@@PLUGINFILE@@/%1\" alt=\"%2\" width=\"560\" "
                        "style=\"max-width: 100%\"></p>")
                    .arg(pngName(pngs.size()), moodleEscaped(block["alt"].toString()));
        const QByteArray& png = album.pngs()[block["picture"].toInt()];
        pngs << (block.contains("spots") ? withLetteredMarks(png, block, marked) : png);
    }
}

bool showsTarget(const Album& album, int scene, int target) {
    return std::ranges::any_of(blocksAtRest(album, scene), [&](const QJsonObject& block) {
        return block["spots"][target].isArray();
    });
}

} // namespace toroscope
