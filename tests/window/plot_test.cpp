#include "tests/window/access_audit.h"
#include "tests/window/window_test.h"
#include "ui/views/look/theme.h"
#include "ui/views/plot/chart_dialog.h"
#include "ui/views/plot/plot_view.h"
#include "ui/views/plot/savable_plot.h"

#include <QApplication>
#include <QClipboard>
#include <QFile>
#include <QRegularExpression>
#include <QSignalSpy>
#include <QSpinBox>
#include <QTest>
#include <QToolButton>
#include <QXmlStreamReader>

#include <limits>

namespace toroscope::test {
namespace {

std::string tickLabels(const PlotAxis& axis, const std::vector<double>& values, int gaps) {
    const PlotScale scale(axis, values, gaps);
    QStringList labels;
    for (const PlotScale::Tick& tick : scale.ticks())
        labels << tick.label;
    return labels.join(' ').toStdString();
}

TEST(PlotAxes, AreRoundAndHoldEveryValue) {
    using enum PlotAxis::Scale;
    using enum PlotAxis::Numbers;
    EXPECT_EQ(tickLabels({}, {0.1, 0.3}, 4), "0.1 0.15 0.2 0.25 0.3");
    EXPECT_EQ(tickLabels({}, {-900, 2400}, 4), "−1,000 0 1,000 2,000 3,000");
    EXPECT_EQ(tickLabels({.numbers = Shares, .min = 0}, {0.42, 0.83}, 5),
              "0% 20% 40% 60% 80% 100%");
    EXPECT_EQ(tickLabels({.numbers = Whole}, {1, 3}, 10), "1 2 3");
    EXPECT_EQ(tickLabels({.scale = Log10}, {0, 3, 40}, 8), "2 5 10 20 50");
    EXPECT_EQ(tickLabels({.scale = Log2}, {1, 8192}, 4), "1 16 256 4,096");
    EXPECT_EQ(tickLabels({}, {5, std::numeric_limits<double>::infinity()}, 2), "4.5 5 5.5");
    EXPECT_EQ(tickLabels({}, {}, 2), "0 0.5 1");
}

class Plots : public WindowTest {
protected:
    void SetUp() override {
        WindowTest::SetUp();
        openExample("03", 0);
        view = new PlotView("trial", &window);
        view->setGeometry(0, 0, 700, 420);
        view->setClickHint("Click to open it");
        view->setPlot(
            {.title = "Cost <b> & gain",
             .x = {.title = "Load"},
             .y = {.title = "Utilization", .numbers = PlotAxis::Numbers::Shares, .max = 0.9},
             .curves = {{"torus", {{0.2, 0.2}, {0.6, 0.4, {{0.37, 0.43}}, "5 seeds"}, {1, 0.42}}},
                        {"multi-torus", {{0.2, 0.2}, {0.6, 0.6}, {1, 1.2}}},
                        {"torus, published", {{1, 0.39}}, PlotCurve::Style::Points, 0, true}},
             .rules = {{.at = 0.8, .label = "break-even"}},
             .caption = "Made up for a test."});
        view->show();
    }

    void openDialog() {
        const auto* dialog = window.findChild<ChartDialog*>();
        if (dialog == nullptr || !dialog->isVisible()) click("save trial");
    }

    QByteArray savedAs(const std::string& name) {
        std::filesystem::remove(folder / name); // or Qt would ask whether to replace it
        openDialog();
        click("save chart");
        nameFile(folder / name);
        QFile file(folder / name);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    QStringList savedTexts() {
        QXmlStreamReader svg(savedAs("chart.svg"));
        QStringList texts;
        while (!svg.atEnd())
            if (svg.readNext() == QXmlStreamReader::Characters) texts << svg.text().toString();
        EXPECT_FALSE(svg.hasError());
        return texts;
    }

    PlotView* view = nullptr;
};

TEST_F(Plots, APointIsReadAndChosenByMouseOrKeys) {
    const QSignalSpy clicks(view, &PlotView::pointClicked);
    QTest::mouseClick(view, Qt::LeftButton, {}, view->screenPositionOf(1, 1) + QPoint(3, 3));
    QTest::mouseClick(view, Qt::LeftButton, {}, {300, 5});
    for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Right, Qt::Key_Return})
        QTest::keyClick(view, key);
    EXPECT_EQ(QList<QVariantList>(clicks), (QList<QVariantList>{{1, 1}, {0, 1}}));
    EXPECT_EQ(view->accessibleDescription().toStdString(),
              "torus\nLoad: 0.6\nUtilization: 40% (37% to 43%)\n5 seeds");
    EXPECT_EQ(view->screenPositionOf(1, 2), QPoint(-1, -1));
    photograph("plot");
}

TEST_F(Plots, AGapIsReadAsOne) {
    view->setPlot({.x = {.title = "Load"},
                   .y = {.title = "Wait", .numbers = PlotAxis::Numbers::Shares},
                   .curves = {{"torus", {{0.2, std::numeric_limits<double>::quiet_NaN()}}}}});
    QTest::keyClick(view, Qt::Key_Right);
    EXPECT_EQ(view->accessibleDescription().toStdString(), "torus\nLoad: 0.2\nWait: no value");
}

TEST_F(Plots, AreSavedInEachFormat) {
    const QImage png = QImage::fromData(savedAs("chart.png"));
    EXPECT_EQ(png.size(), QSize(2008, 1417));
    EXPECT_NEAR(1000.0 * png.width() / png.dotsPerMeterX(), 85, 0.05);
    EXPECT_THAT(savedAs("chart.pdf").toStdString(),
                HasSubstr("MediaBox [0 0 241.000000 170.000000"));
    EXPECT_TRUE(savedAs("chart.doc").isEmpty());
    EXPECT_THAT(words("qt_msgbox_label"), HasSubstr("must end in .svg"));
}

TEST_F(Plots, ForAPaperTheWordsAreBesideTheChartAndItsTextHasItsTrueSize) {
    openDialog();
    EXPECT_THAT(accessFaultsOf(find<ChartDialog>()), testing::IsEmpty());
    EXPECT_FALSE(find<QWidget>("chart time in").isVisible());
    click("copy chart caption");
    const std::string caption = QApplication::clipboard()->text().toStdString();
    EXPECT_THAT(caption, testing::StartsWith("Cost <b> & gain. Made up for a test."));
    choose("chart unit", "in");
    EXPECT_EQ(find<QDoubleSpinBox>("chart width").value(), 3.35);
    find<QDoubleSpinBox>("chart width").setValue(4);
    find<QDoubleSpinBox>("chart text").setValue(9);
    choose("chart shares as", "fractions");
    if (const QString pictures = qEnvironmentVariable("TOROSCOPE_PICTURES"); !pictures.isEmpty())
        find<ChartDialog>().grab().save(pictures + "/chart-dialog.png");
    const QStringList texts = savedTexts();
    EXPECT_TRUE(texts.contains("0.4"));
    EXPECT_TRUE(texts.filter(QRegularExpression("%|<b>|Made up")).empty());
    EXPECT_EQ(folder.read("chart.svg.caption.txt"), caption + '\n');

    const QString svg = QString::fromStdString(folder.read("chart.svg"));
    const auto numberIn = [&](const char* pattern) {
        return QRegularExpression(pattern).match(svg).captured(1).toDouble();
    };
    EXPECT_EQ(numberIn(R"(<svg width="([\d.]+)mm)"), 101.6);
    EXPECT_NEAR(numberIn(R"(<text [^>]*font-size="([\d.]+))") * 4 * 72 /
                    numberIn(R"(viewBox="0 0 ([\d.]+))"),
                9, 0.001);

    openDialog();
    EXPECT_EQ(find<QDoubleSpinBox>("chart width").value(), 4);
    choose("chart caption", "In the picture");
    EXPECT_TRUE(savedTexts().contains("Cost <b> & gain"));
}

TEST_F(Plots, AreSavedOnWhiteFromADarkWindow) {
    setLook(Look::Dark);
    const QImage png = QImage::fromData(savedAs("chart.png"));
    EXPECT_EQ(presentLook(), Look::Dark);
    setLook(Look::Light);
    EXPECT_EQ(png.pixelColor(png.rect().bottomRight()), Qt::white);
}

TEST_F(Plots, ASizeWithNoRoomIsRefusedWithTheCause) {
    openDialog();
    find<QDoubleSpinBox>("chart height").setValue(2);
    EXPECT_THAT(words("chart message"), HasSubstr("would be 2 mm; it must be from 20 to 500"));
    find<QDoubleSpinBox>("chart height").setValue(20);
    EXPECT_THAT(words("chart message"), HasSubstr("There is no room for"));
    EXPECT_FALSE(find<QWidget>("save chart").isEnabled());
}

TEST(PlotUnits, ConvertPointsBarsRulesAndTitles) {
    const Plot plot = inUnits({.x = {.title = "Gap (min)", .max = 240, .time = kTimeUnits[1]},
                               .y = {.title = "Wait (s) less that of torus", .time = kInSeconds},
                               .curves = {{.points = {{120, 5400, {{3600, 7200}}}}}},
                               .rules = {{Qt::Vertical, 30}, {Qt::Horizontal, 900}}},
                              {.time = kTimeUnits[2]});
    EXPECT_EQ(plot.x.title, "Gap (h)");
    EXPECT_EQ(plot.y.title, "Wait (h) less that of torus");
    const PlotPoint& point = plot.curves[0].points[0];
    EXPECT_THAT(
        (std::vector{point.x, point.y, point.bar->first, point.bar->second, *plot.x.max,
                     plot.rules[0].at, plot.rules[1].at}),
        testing::Pointwise(testing::DoubleNear(1e-12), {2.0, 1.5, 1.0, 2.0, 4.0, 0.5, 0.25}));
}

TEST_F(Plots, MarksAtOneXStandSideBySideOnEveryKindOfAxis) {
    for (const PlotAxis& axis : {PlotAxis{}, PlotAxis{.scale = PlotAxis::Scale::Log10},
                                 PlotAxis{.categories = {"a", "b", "c", "d", "e"}}}) {
        Plot plot{.x = axis, .curves = std::vector<PlotCurve>(6)};
        for (PlotCurve& curve : plot.curves)
            for (const double x : {1, 2, 3, 4})
                curve.points.push_back({x, 5, {{4, 6}}});
        view->setPlot(plot);
        int last = 0;
        for (int point = 0; point < 4; ++point)
            for (int curve = 0; curve < 6; ++curve) {
                const int x = view->screenPositionOf(curve, point).x();
                EXPECT_GE(x - std::exchange(last, x), curve == 0 ? 16 : 8) << point << curve;
            }
    }
}

TEST_F(Plots, ExactFiguresMoveOnlyWhereOneWouldBeHidden) {
    view->setPlot({.curves = {{.points = {{0, 1}, {1, 2}}},
                              {.points = {{0, 1}, {1, 3}}},
                              {.points = {{0, 1}}, .look = 0, .quoted = true}}});
    EXPECT_GE(view->screenPositionOf(1, 0).x() - view->screenPositionOf(0, 0).x(), 8);
    EXPECT_EQ(view->screenPositionOf(1, 1).x(), view->screenPositionOf(0, 1).x());
    EXPECT_EQ(view->screenPositionOf(2, 0), view->screenPositionOf(0, 0));
}

TEST_F(Plots, CrowdedNamesAreShownWholeAndAsPlainText) {
    Plot plot;
    for (int index = 0; index < 9; ++index) {
        // Two categories share each name.
        plot.x.categories << QString("<i>first-fit %1").arg(index / 2);
        plot.curves.push_back({QString("<b>torus & mesh %1").arg(index), {{1.0 * index, 1}}});
    }
    view->setPlot(plot);
    openDialog();
    EXPECT_THAT(words("chart message"), HasSubstr("There is no room for"));
    choose("chart for", "A slide");
    find<QDoubleSpinBox>("chart text").setValue(10);
    const QStringList texts = savedTexts();
    for (const PlotCurve& curve : plot.curves)
        EXPECT_EQ(texts.count(curve.name), 1) << curve.name.toStdString();
    for (const QString& name : plot.x.categories)
        EXPECT_EQ(texts.count(name), plot.x.categories.count(name)) << name.toStdString();
}

TEST_F(Plots, ALineBreaksAtAGapAndAMarkerOnTheEdgeIsWhole) {
    const double gap = std::numeric_limits<double>::quiet_NaN();
    view->setPlot({.y = {.min = 0, .max = 10},
                   .curves = {{.points = {{0, 5}, {1, 5}, {2, gap}, {3, 5}, {4, 5}}}}});
    const QImage picture = view->grab().toImage();
    const auto at = [this](int point) { return view->screenPositionOf(0, point); };
    const auto isInked = [&](QPoint place) { return picture.pixelColor(place).lightness() < 200; };
    EXPECT_TRUE(isInked((at(0) + at(1)) / 2));
    EXPECT_FALSE(isInked((at(1) + at(3)) / 2));
    EXPECT_TRUE(isInked((at(3) + at(4)) / 2));
    EXPECT_TRUE(isInked(at(4) + QPoint(2, 0)));
}

TEST_F(Plots, TheLabelsOfCloseRulesDoNotOverprint) {
    const auto pictureWith = [this](const QString& first, const QString& second) {
        view->setPlot({.curves = {{.points = {{0, 0}, {1, 1}}}},
                       .rules = {{Qt::Vertical, 0.80, first}, {Qt::Vertical, 0.81, second}}});
        return view->grab().toImage();
    };
    const QImage bare = pictureWith({}, {});
    const QImage one = pictureWith("Saturates", {});
    const QImage both = pictureWith("Saturates", "Shown");
    int inked = 0;
    int overprinted = 0;
    for (int y = 0; y < bare.height(); ++y)
        for (int x = 0; x < bare.width(); ++x) {
            if (one.pixel(x, y) == bare.pixel(x, y)) continue;
            ++inked;
            if (both.pixel(x, y) != one.pixel(x, y)) ++overprinted;
        }
    EXPECT_GT(inked, 0);
    EXPECT_EQ(overprinted, 0);
    EXPECT_NE(both, one);
}

} // namespace
} // namespace toroscope::test
