#include "tests/window/window_test.h"
#include "ui/views/plot/plot_view.h"

#include <QFile>
#include <QSignalSpy>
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

    QByteArray savedAs(const std::string& name) {
        QTest::mouseClick(&find<QToolButton>("save trial"), Qt::LeftButton);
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
    EXPECT_EQ(QImage::fromData(savedAs("chart.png")).size(), QSize(2160, 1350));
    EXPECT_TRUE(savedAs("chart.pdf").startsWith("%PDF"));
    EXPECT_TRUE(savedTexts().contains("Cost <b> & gain"));
    EXPECT_TRUE(savedAs("chart.doc").isEmpty());
    EXPECT_THAT(words("qt_msgbox_label"), HasSubstr("must end in .svg"));
}

TEST_F(Plots, CrowdedNamesAreShownWholeAndAsPlainText) {
    Plot plot;
    for (int index = 0; index < 9; ++index) {
        // Two categories share each name.
        plot.x.categories << QString("<i>first-fit %1").arg(index / 2);
        plot.curves.push_back({QString("<b>torus & mesh %1").arg(index), {{1.0 * index, 1}}});
    }
    view->setPlot(plot);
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
