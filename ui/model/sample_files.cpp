#include "ui/model/sample_files.h"

#include "core/base/files.h"

#include <QDir>
#include <QFile>
#include <QStandardPaths>

#include <tuple>

namespace toroscope {

std::filesystem::path unpackSampleFiles() {
    const QDir data(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation));
    data.mkpath("samples/week");
    std::filesystem::path folder = data.filesystemAbsolutePath() / "samples";
    for (const QFileInfo& packed : QDir(":/samples/week").entryInfoList(QDir::Files)) {
        QFile file(packed.filePath());
        std::ignore = file.open(QIODevice::ReadOnly); // it is built in
        writeAtomically(folder / "week" / packed.fileName().toStdString(),
                        file.readAll().toStdString());
    }
    return folder;
}

} // namespace toroscope
