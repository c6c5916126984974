#include "tests/window/window_test.h"
#include "ui/model/qt_text.h"
#include "ui/shell/export/export_dialog.h"
#include "ui/shell/export/exporter.h"
#include "ui/shell/export/run_charts.h"
#include "ui/shell/export/view_renderer.h"
#include "ui/views/picture/part_view.h"

#include <QDir>
#include <QImageReader>
#include <QLineEdit>
#include <QProgressBar>
#include <QSlider>
#include <QSpinBox>
#include <QTest>
#include <QXmlStreamReader>

#include <set>

namespace toroscope::test {
namespace {

class Exporting : public WindowTest {
protected:
    void fill(const QString& field, const QString& text) {
        auto& widget = find<QWidget>("export " + field);
        ASSERT_TRUE(widget.isVisible());
        QTest::keyClick(&widget, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(&widget, text);
        QTest::keyClick(&widget, Qt::Key_Tab);
    }
    void askForSmallFilm(const QString& kind, const QString& seconds) {
        press(Qt::Key_E, Qt::ControlModifier);
        choose("export as", kind);
        fill("width", "321");
        fill("height", "200");
        fill("lasting", seconds);
        fill("at", "3");
    }
    void exportTo(const char* name) {
        click("start export");
        nameFile(folder / name);
        waitFor([this] { return !find<Exporter>().isRunning(); });
        settle();
    }
    QStringList filesIn(const char* name = "") const {
        return QDir(pathText(folder / name))
            .entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
    }
};

TEST_F(Exporting, APictureIsDrawnAtItsSizeAndLeavesTheWindowAsItWas) {
    openExample("04", 700);
    const QImage before = window.picture();
    const QRect view(scene().mapTo(&window, QPoint()), scene().size());
    press(Qt::Key_E, Qt::ControlModifier);
    fill("width", "2400");
    fill("height", "1600");
    exportTo("machine.png");
    EXPECT_FALSE(find<ExportDialog>().isVisible());
    EXPECT_EQ(window.picture().copy(view), before.copy(view));

    const QImage picture(pathText(folder / "machine.png"));
    ASSERT_EQ(picture.size(), QSize(2400, 1600));
    // A stretched picture has soft edges, or else only stair steps as tall as the stretch.
    int sharpEdges = 0;
    int freshEdges = 0;
    const auto isEdge = [&](int x, int y) {
        return std::abs(qGray(picture.pixel(x, y)) - qGray(picture.pixel(x + 1, y))) > 50;
    };
    for (int y = 400; y < 1000; ++y) {
        for (int x = 800; x < 1600; ++x) {
            sharpEdges += isEdge(x, y) ? 1 : 0;
            freshEdges += isEdge(x, y) && !isEdge(x, y - 1) && !isEdge(x, y + 1) ? 1 : 0;
        }
    }
    EXPECT_GT(sharpEdges, 1000);
    EXPECT_GT(freshEdges, 100);
}

TEST_F(Exporting, EveryViewDrawsSomethingAndEveryChartIsVector) {
    drop(folder.write("two.toml", "dims = '4x4x2'\njobs = 60\n[[branch]]\nname = 'torus'\n"
                                  "network = 'torus'\n[view]\nat = 20000\nbeside = 'torus'"));
    for (const ExportViewEntry& entry : kExportViews) {
        SCOPED_TRACE(entry.name);
        ASSERT_EQ(ViewRenderer::whyMissing(window.exportSource(), entry.view), std::nullopt);
        const ViewRenderer renderer(window.exportSource(), entry.view, {1280, 720});
        const QImage image = renderer.image();
        std::set<QRgb> colours;
        for (int y = 0; y < image.height(); y += 2)
            for (int x = 0; x < image.width(); x += 2)
                colours.insert(image.pixel(x, y));
        EXPECT_GT(colours.size(), 50);
        if (!entry.isChart) continue;
        std::set<QString> elements;
        QXmlStreamReader svg(renderer.svg());
        while (!svg.atEnd())
            if (svg.readNext() == QXmlStreamReader::StartElement)
                elements.insert(svg.name().toString());
        EXPECT_FALSE(svg.hasError());
        EXPECT_TRUE(elements.contains("path") || elements.contains("polyline"));
        EXPECT_TRUE(elements.contains("text"));
        EXPECT_FALSE(elements.contains("image"));
    }
}

TEST_F(Exporting, EveryChartOfARunIsSavedForAPaperInTheUnitsChosen) {
    drop(folder.write("two.toml", "dims = '4x4x2'\njobs = 60\n[[branch]]\nname = 'torus'\n"
                                  "network = 'torus'\n[view]\nat = 20000\nbeside = 'torus'"));
    const ChartFormat format{{{175, 130}}, {kTimeUnits[1], true}};
    for (const ExportViewEntry& entry : kExportViews) {
        if (!entry.isChart) continue;
        SCOPED_TRACE(entry.name);
        saveChart(savableRunChart(window.exportSource(), entry.view), format, folder / "a.svg",
                  window);
        const std::string svg = folder.read("a.svg");
        EXPECT_THAT(svg, HasSubstr(entry.view == ExportView::Gantt ? "0 min<" : ">Time (min)<"));
        EXPECT_THAT(svg, testing::Not(testing::AnyOf(HasSubstr("%<"), HasSubstr("<image"))));
        EXPECT_THAT(folder.read("a.svg.caption.txt"), HasSubstr("4×4×2"));
    }

    press(Qt::Key_E, Qt::ControlModifier);
    EXPECT_FALSE(find<QWidget>("export for paper").isEnabled());
    choose("export view", "Chart: the queue");
    click("export for paper");
    choose("chart time in", "days");
    click("save chart");
    nameFile(folder / "queue.svg");
    EXPECT_THAT(folder.read("queue.svg"), HasSubstr(">Time (d)<"));
    EXPECT_FALSE(find<ExportDialog>().isVisible());
}

TEST_F(Exporting, AFilmPlaysTheStretchAndComesBack) {
    openExample("04", 700);
    askForSmallFilm("Animation (GIF)", "1");
    fill("to", "noon");
    click("start export");
    EXPECT_THAT(words("export message"), HasSubstr(R"("noon" is not a time)"));
    fill("to", "day 0 03:00");
    exportTo("a $film; -y.gif");
    EXPECT_EQ(filesIn(), QStringList{"a $film; -y.gif"});
    QImageReader film(pathText(folder / "a $film; -y.gif"));
    EXPECT_EQ(film.imageCount(), 3);
    const QImage first = film.read();
    EXPECT_EQ(first.size(), QSize(321, 200));
    EXPECT_NE(film.read(), first);
    EXPECT_EQ(seconds(), 700);
}

TEST_F(Exporting, EveryExportLeavesTheAllocationAtItsStep) {
    workspace().session.openSample(":/samples/10-paging-step-by-step.toml");
    settle();
    find<QSlider>("walk position").setValue(5);
    const std::string told = words("walk text");
    press(Qt::Key_E, Qt::ControlModifier);
    fill("width", "320");
    fill("height", "200");
    exportTo("still.png");
    EXPECT_EQ(words("walk text"), told);

    askForSmallFilm("Numbered pictures (PNG)", "1");
    exportTo("run.png");
    EXPECT_EQ(words("walk text"), told);

    askForSmallFilm("Numbered pictures (PNG)", "1");
    choose("export of", "This allocation, step by step");
    EXPECT_FALSE(find<QWidget>("export from").isVisible());
    std::vector<int> steps;
    const QObject listener;
    QObject::connect(&find<QSlider>("walk position"), &QSlider::valueChanged, &listener,
                     [&](int step) { steps.push_back(step); });
    exportTo("steps.png");
    EXPECT_THAT(steps, testing::ElementsAre(0, 7, 14, 5));
    EXPECT_EQ(filesIn("steps-frames").size(), 3);
    EXPECT_NE(folder.read("steps-frames/frame-0001.png"),
              folder.read("steps-frames/frame-0003.png"));
    EXPECT_EQ(seconds(), 420);
}

TEST_F(Exporting, AFilmOfAnAllocationNeedsOne) {
    openExample("11", 30);
    Exporter exporter(window.exportSource());
    QString cause;
    QObject::connect(&exporter, &Exporter::failed, [&](const QString& text) { cause = text; });
    exporter.start({.path = folder / "none.png", .stretch = FilmStretch{.ofAllocation = true}});
    waitFor([&] { return !exporter.isRunning(); });
    EXPECT_THAT(cause.toStdString(), HasSubstr("there is no allocation to film"));
    EXPECT_THAT(filesIn(), testing::IsEmpty());
}

TEST_F(Exporting, CancellingAFilmKeepsTheOldFileAndLeavesNothingElse) {
    openExample("04", 700);
    folder.write("run.mp4", "an earlier film");
    Exporter exporter(window.exportSource());
    QObject::connect(&exporter, &Exporter::progressed, [&](int done) {
        if (done == 2) exporter.cancel();
    });
    exporter.start({folder / "run.mp4", ExportView::Line, 320, 200});
    waitFor([&] { return !exporter.isRunning(); });
    EXPECT_EQ(folder.read("run.mp4"), "an earlier film");

    askForSmallFilm("Video (MP4)", "160");
    // The window is never settled while it films, so the click cannot wait for that.
    auto* cancel = &find<QWidget>("cancel export");
    QObject::connect(
        &find<QProgressBar>("export progress"), &QProgressBar::valueChanged, cancel,
        [cancel](int done) {
            if (done == 2) QTest::mouseClick(cancel, Qt::LeftButton);
        },
        Qt::QueuedConnection);
    exportTo("long.mp4");
    EXPECT_FALSE(find<ExportDialog>().isVisible());
    EXPECT_EQ(filesIn(), QStringList{"run.mp4"});
    EXPECT_EQ(seconds(), 700);
}

TEST_F(Exporting, NumberedPicturesReplaceOnlyAnEarlierExport) {
    openExample("04", 0);
    folder.write("run-frames/frame-0009.png", "stale");
    folder.write("run-frames/notes.txt", "mine");
    askForSmallFilm("Numbered pictures (PNG)", "1");
    exportTo("run.png");
    EXPECT_THAT(words("export message"), HasSubstr("notes.txt"));
    std::filesystem::remove(folder / "run-frames/notes.txt");
    exportTo("run.png");
    EXPECT_EQ(filesIn(), QStringList{"run-frames"});
    EXPECT_EQ(filesIn("run-frames"),
              (QStringList{"frame-0001.png", "frame-0002.png", "frame-0003.png"}));
}

} // namespace
} // namespace toroscope::test
