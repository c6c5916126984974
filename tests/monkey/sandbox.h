#pragma once

#include "core/base/random.h"
#include "tests/support/temp_folder.h"

#include <QStringList>
#include <QTextBrowser>

namespace toroscope::test {

/// While it lives, all that the window reads and writes is in a temporary folder, which is the
/// current one and the home. No link is followed out of the program, and no command agreed to.
class Sandbox : public QObject {
public:
    /// Stocks the folder with files of every kind that the window opens, whole and damaged.
    explicit Sandbox(std::uint64_t seed);
    ~Sandbox() override;

    /// Mostly one that suits the patterns, such as "*.toml". It may be one that the window saved.
    QString fileToOpen(Random& random, const QStringList& patterns = {}) const;
    /// Mostly a topology and a log, in either order.
    QStringList filesToOpenTogether(Random& random) const;
    /// Mostly a new name; else one that is taken, or cannot be written.
    QString fileToSave(Random& random) const;
    QString pathTo(const QString& name) const;

    /// Whether it is a way of agreeing to run a command. It then gets no input.
    static bool isOutOfBounds(const QObject& object);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void stock(const QString& folder, std::uint64_t seed) const;

    TempFolder m_folder;
    QString m_formerFolder;
    QTextBrowser m_linkSink;
};

} // namespace toroscope::test
