#pragma once

#include <QString>

#include <filesystem>
#include <string_view>

namespace toroscope {

inline QString qText(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// For rich text, where a job's name must not become markup.
inline QString htmlText(std::string_view text) {
    return qText(text).toHtmlEscaped();
}

/// For a menu or a button, where "&" would mark a shortcut.
inline QString menuText(QString text) {
    return text.replace('&', "&&");
}

/// A tooltip that wraps, and shows `text` as it is.
inline QString tipText(std::string_view text) {
    return "<qt>" + htmlText(text) + "</qt>";
}

inline QString percentText(double share, int decimals = 1) {
    return QString::number(100 * share, 'f', decimals) + '%';
}

inline std::filesystem::path pathOf(const QString& text) {
    return text.toStdU16String();
}

inline QString pathText(const std::filesystem::path& path) {
    return QString::fromStdU16String(path.u16string());
}

} // namespace toroscope
