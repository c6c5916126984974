#include "tests/support/temp_folder.h"
#include "ui/model/qt_text.h"
#include "ui/shell/export/film_writer.h"

#include <QCoreApplication>
#include <QImage>
#include <QProcess>
#include <gmock/gmock.h>

namespace toroscope::test {
namespace {

QByteArray outputOfTool(const QString& program, const QString& arguments, const QString& file) {
    QProcess process;
    process.start(program, QStringList{"-v", "error", "-i", file} + arguments.split(' '));
    EXPECT_TRUE(process.waitForFinished(120'000));
    return process.readAllStandardOutput();
}

QString filmOfColour(const std::filesystem::path& path, QColor colour) {
    constexpr int kSide = 201;
    QImage frame(kSide, kSide, QImage::Format_RGB32);
    frame.fill(colour);
    const auto writer = makeFilmWriter({.path = path, .width = kSide, .height = kSide});
    writer->add(frame);
    while (!writer->finish())
        QCoreApplication::processEvents(QEventLoop::AllEvents, 10);
    return pathText(path);
}

TEST(FilmColours, AreTaggedAndComeBackAsTheyWentIn) {
    const TempFolder folder;
    for (const char* name : {"a.mp4", "a.webm"}) {
        const QString film = filmOfColour(folder / name, QColor(20, 200, 40));
        const QByteArray tags = outputOfTool("ffprobe", "-show_streams", film);
        for (const char* tag : {"color_range=tv", "color_space=bt709", "color_primaries=bt709",
                                "color_transfer=iec61966-2-1"})
            EXPECT_TRUE(tags.contains(tag)) << name << ' ' << tag;
        // As a player does, whatever the tags say. The wrong matrix would be 20 or more out.
        const QByteArray pixel =
            outputOfTool("ffmpeg",
                         "-vf crop=16:16,scale=1:1:in_color_matrix=bt709:in_range=tv "
                         "-pix_fmt rgb24 -f rawvideo -",
                         film);
        ASSERT_EQ(pixel.size(), 3) << name;
        EXPECT_NEAR(static_cast<uchar>(pixel[0]), 20, 3) << name;
        EXPECT_NEAR(static_cast<uchar>(pixel[1]), 200, 3) << name;
        EXPECT_NEAR(static_cast<uchar>(pixel[2]), 40, 3) << name;
    }
}

} // namespace
} // namespace toroscope::test
