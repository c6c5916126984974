#include "ui/shell/recovery/copy_file.h"

#include "core/base/files.h"
#include "core/base/input_error.h"
#include "ui/model/qt_text.h"
#include "ui/widgets/json_comment.h"

#include <QDir>
#include <QUuid>

#include <algorithm>
#include <array>

namespace toroscope {
namespace {

constexpr auto kLabelTitle = "Unsaved work";
constexpr auto kSuspectSuffix = ".opening";
/// In the order of WorkKind. They begin the files' names.
constexpr std::array kWorkKindNames{"prices", "experiment", "lesson", "homework", "scenario"};

/// The next start may be from another folder.
QString absoluteText(const std::filesystem::path& path) {
    return path.empty() ? QString() : pathText(std::filesystem::absolute(path));
}

std::string labelLine(const WorkLabel& label) {
    const QJsonObject json{{"name", label.name},
                           {"source", absoluteText(label.source)},
                           {"save-path", absoluteText(label.savePath)}};
    return jsonComment(kLabelTitle, json);
}

} // namespace

QString workKindName(WorkKind kind) {
    return kWorkKindNames[static_cast<std::size_t>(kind)];
}

// The lock may go stale by age, so that a crash on another computer with the same home folder is
// seen too. Qt never takes the lock of a process that is alive, however old it is.
CopyFile::CopyFile(WorkKind kind, const QString& path)
    : m_kind(kind), m_path(path), m_lock(path + ".lock") {}

CopyFilePtr CopyFile::fresh(WorkKind kind, const QString& folder) {
    const QString unique = QUuid::createUuid().toString(QUuid::Id128).left(12);
    return std::make_shared<CopyFile>(
        kind, QDir(folder).filePath(workKindName(kind) + '-' + unique + ".toml"));
}

std::vector<CopyFilePtr> CopyFile::takeAbandoned(const QString& folder) {
    std::vector<CopyFilePtr> copies;
    for (const QFileInfo& file : QDir(folder).entryInfoList({"*.toml"}, QDir::Files, QDir::Time)) {
        const auto named = std::ranges::find_if(kWorkKindNames, [&](const char* name) {
            return file.fileName().section('-', 0, 0) == name;
        });
        if (named == kWorkKindNames.end()) continue;
        auto copy = std::make_shared<CopyFile>(
            static_cast<WorkKind>(named - kWorkKindNames.begin()), file.filePath());
        // Its window may have discarded it, and let go, since the folder was listed.
        if (copy->m_lock.tryLock() && QFile::exists(copy->path()))
            copies.push_back(std::move(copy));
    }
    return copies;
}

QDateTime CopyFile::time() const {
    return QFileInfo(m_path).lastModified();
}

std::optional<WorkLabel> CopyFile::label() const {
    const QJsonObject json = jsonCommentIn(m_path, kLabelTitle);
    if (!json["name"].isString()) return std::nullopt;
    return WorkLabel{json["name"].toString(), pathOf(json["source"].toString()),
                     pathOf(json["save-path"].toString())};
}

void CopyFile::write(const WorkLabel& label, const std::string& text) {
    namespace fs = std::filesystem;
    const fs::path folder = pathOf(m_path).parent_path();
    std::error_code error;
    // Homework is nobody else's to read.
    if (fs::create_directories(folder, error)) {
        std::error_code unsupported;
        fs::permissions(folder, fs::perms::owner_all, unsupported);
    }
    if (error) throw InputError({folder.string()}, "cannot be made: " + error.message());
    if (!m_lock.isLocked() && !m_lock.tryLock())
        throw InputError({folder.string()}, "cannot be written to");
    writeAtomically(pathOf(m_path), labelLine(label) + text);
}

void CopyFile::discard() {
    if (!m_lock.isLocked()) return;
    QFile::remove(m_path);
    setSuspect(false);
    m_lock.unlock();
}

void CopyFile::setSuspect(bool suspect) {
    QFile mark(m_path + kSuspectSuffix);
    if (!suspect) {
        mark.remove();
    } else if (mark.open(QIODevice::WriteOnly)) {
        mark.close();
    }
}

bool CopyFile::isSuspect() const {
    return QFile::exists(m_path + kSuspectSuffix);
}

} // namespace toroscope
