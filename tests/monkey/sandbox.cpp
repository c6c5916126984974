#include "tests/monkey/sandbox.h"

#include "tests/monkey/move.h"
#include "tests/support/paths.h"
#include "ui/model/qt_text.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDesktopServices>
#include <QDirIterator>
#include <QSettings>

#include <array>

namespace toroscope::test {
namespace {

constexpr std::array kLinkSchemes{"http", "https", "file", "mailto"};

QByteArray damaged(QByteArray content, Random& random) {
    const int place = random.between(0, static_cast<int>(content.size()) - 1);
    if (random.chance(0.4)) return content.first(place);
    if (random.chance(0.5)) return content.remove(place, random.between(1, 40));
    return content.insert(place, oneOf(std::string_view("\"\n\0-,[\xFF", 7), random));
}

} // namespace

Sandbox::Sandbox(std::uint64_t seed) : m_formerFolder(QDir::currentPath()) {
    for (const char* folder : {"samples", "resources", "tests/core/frozen", "tests/fuzz/corpus"})
        stock(pathText(sourceDir() / folder), seed);
    m_folder.write("empty.toml", "");
    QDir::setCurrent(pathTo({}));
    for (const char* variable :
         {"HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"})
        qputenv(variable, pathTo("home").toLocal8Bit());
    qputenv("MESA_SHADER_CACHE_DISABLE", "true"); // it would outlive this home
    QSettings().clear();
    // Any method that takes a URL will do, and nobody listens to this signal.
    for (const char* scheme : kLinkSchemes)
        QDesktopServices::setUrlHandler(scheme, &m_linkSink, "anchorClicked");
    qApp->installEventFilter(this);
}

Sandbox::~Sandbox() {
    for (const char* scheme : kLinkSchemes)
        QDesktopServices::unsetUrlHandler(scheme);
    QDir::setCurrent(m_formerFolder);
}

void Sandbox::stock(const QString& folder, std::uint64_t seed) const {
    const QStringList kinds{"*.toml", "*.csv", "*.json", "*.sacct", "*.swf",
                            "*.gz",   "*.txt", "*.conf", "*.yaml"};
    for (QDirIterator files(folder, kinds, QDir::Files, QDirIterator::Subdirectories);
         files.hasNext();) {
        QFile file(files.next());
        if (!file.open(QIODevice::ReadOnly)) continue;
        const QByteArray content = file.readAll();
        if (content.contains("allocator-command") || content.contains("scheduler-command"))
            continue;
        const std::string name = files.fileName().toStdString();
        m_folder.write(name, content.toStdString());
        // A stream for each name, since a folder lists its files in any order.
        Random own(seed, name);
        if (own.chance(0.3)) m_folder.write("damaged " + name, damaged(content, own).toStdString());
    }
}

QString Sandbox::pathTo(const QString& name) const {
    return pathText(m_folder.path()) + '/' + name;
}

QString Sandbox::fileToOpen(Random& random, const QStringList& patterns) const {
    const QDir folder(pathTo({}));
    QStringList names = folder.entryList(patterns, QDir::Files, QDir::Name);
    if (random.chance(0.15) || names.empty()) names = folder.entryList(QDir::Files, QDir::Name);
    if (const QStringList own = names.filter("saved"); random.chance(0.4) && !own.empty())
        names = own;
    return pathTo(random.chance(0.03) ? "absent.toml" : oneOf(names, random));
}

QStringList Sandbox::filesToOpenTogether(Random& random) const {
    // Only these two know each other's hosts.
    QStringList paths = random.chance(0.3)
                            ? QStringList{pathTo("topology.conf"), pathTo("week.sacct")}
                            : QStringList{fileToOpen(random, {"*.conf", "*.yaml"}),
                                          fileToOpen(random, {"*.sacct", "*.swf", "*.csv"})};
    if (random.chance(0.5)) paths.swapItemsAt(0, 1);
    if (random.chance(0.05)) paths << fileToOpen(random);
    return paths;
}

QString Sandbox::fileToSave(Random& random) const {
    if (random.chance(0.1)) return fileToOpen(random);
    if (random.chance(0.1)) return pathTo("absent/saved");
    return pathTo("saved é " + QString::number(random.between(1, 9)));
}

bool Sandbox::isOutOfBounds(const QObject& object) {
    const auto* button = qobject_cast<const QAbstractButton*>(&object);
    return object.objectName() == "setting allocator-command" ||
           object.objectName() == "setting scheduler-command" ||
           (button != nullptr && button->text().remove('&') == "Run this command") ||
           (object.isWidgetType() &&
            static_cast<const QWidget&>(object).window()->windowTitle().startsWith("Choose your "));
}

bool Sandbox::eventFilter(QObject* watched, QEvent* event) {
    const bool isInput =
        event->isInputEvent() || event->type() == QEvent::Shortcut || event->type() == QEvent::Drop;
    return isInput && isOutOfBounds(*watched);
}

} // namespace toroscope::test
