#pragma once

#include <QJsonObject>

#include <string>

// What a copy of unsaved work holds beyond its usual file goes in comments at its top.

namespace toroscope {

/// One line of TOML.
std::string jsonComment(const QByteArray& title, const QJsonObject& json);
/// Empty if the file has no such comment, or it is damaged.
QJsonObject jsonCommentIn(const QString& path, const QByteArray& title);

} // namespace toroscope
