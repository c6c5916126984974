#include "ui/widgets/json_comment.h"

#include <QFile>
#include <QJsonDocument>

namespace toroscope {
namespace {

QByteArray commentOpening(const QByteArray& title) {
    return "# " + title + ": ";
}

} // namespace

std::string jsonComment(const QByteArray& title, const QJsonObject& json) {
    // JSON leaves this one control character as it is, and a TOML comment may not hold it.
    const QByteArray line =
        QJsonDocument(json).toJson(QJsonDocument::Compact).replace('\x7F', "\\u007f");
    return (commentOpening(title) + line + '\n').toStdString();
}

QJsonObject jsonCommentIn(const QString& path, const QByteArray& title) {
    constexpr qint64 kLongestLine = 1 << 24;
    const QByteArray opening = commentOpening(title);
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) return {};
    while (file.peek(1) == "#")
        if (const QByteArray line = file.readLine(kLongestLine); line.startsWith(opening))
            return QJsonDocument::fromJson(line.mid(opening.size())).object();
    return {};
}

} // namespace toroscope
