#include "tests/window/window_test.h"
#include "ui/model/qt_text.h"
#include "ui/panels/settings_form.h"
#include "ui/views/charts/chart_strip.h"

#include <QApplication>
#include <QComboBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QHelpEvent>
#include <QTextBrowser>
#include <QTextTable>
#include <QToolTip>

#include <ranges>

namespace toroscope::test {
namespace {

class Tooltips : public WindowTest {
protected:
    /// The labels of the rows, and the column titles, that have no tooltip.
    std::vector<std::string> unexplainedIn(const QString& panel) {
        std::vector<std::string> bare;
        int cells = 0;
        for (QTextFrame* frame : find<QTextBrowser>(panel).document()->rootFrame()->childFrames()) {
            const auto* table = qobject_cast<QTextTable*>(frame);
            for (int cell = 0; table != nullptr && cell < table->rows() * table->columns();
                 ++cell) {
                const QTextBlock block =
                    table->cellAt(cell / table->columns(), cell % table->columns())
                        .firstCursorPosition()
                        .block();
                if (block.text().isEmpty()) continue;
                ++cells;
                if (block.begin().fragment().charFormat().toolTip().isEmpty())
                    bare.push_back(block.text().toStdString());
            }
        }
        EXPECT_GT(cells, 0);
        return bare;
    }
    void expectEveryJobExplained() {
        for (const Job& job : shown().workload().jobs | std::views::take(6)) {
            selectJob(QString::fromStdString(job.name));
            EXPECT_THAT(unexplainedIn("details"), testing::IsEmpty());
        }
    }
};

TEST_F(Tooltips, EveryRowOfDetailsHasOne) {
    for (const char* example : {"04", "05", "06", "11"}) {
        SCOPED_TRACE(example);
        openExample(example, 5000);
        showTab("panels", "Figures");
        EXPECT_THAT(unexplainedIn("run figures"), testing::IsEmpty());
        showTab("panels", "Details");
        EXPECT_THAT(unexplainedIn("details"), testing::IsEmpty());
        expectEveryJobExplained();
        workspace().selection.select(std::nullopt, 0);
        EXPECT_THAT(unexplainedIn("details"), testing::IsEmpty());
    }
    open("network = 'grid-torus'\ndims = '8x8'\njobs = 9\nmean-gap = 1\npattern = 'all-to-all'\n"
         "comm-fraction = 0.5",
         20);
    expectEveryJobExplained();
    workspace().selection.select(std::nullopt, part("0,0-1,0"));
    EXPECT_THAT(unexplainedIn("details"), testing::IsEmpty());
}

TEST_F(Tooltips, PointingAtAMetricShowsItsMeaning) {
    openExample("04", 700);
    showTab("panels", "Figures");
    auto& details = find<QTextBrowser>("run figures");
    QTextCursor word = details.document()->find("Makespan");
    word.setPosition(word.selectionStart() + 3);
    const QPoint point = details.cursorRect(word).center();
    QHelpEvent rest(QEvent::ToolTip, point, details.viewport()->mapToGlobal(point));
    QApplication::sendEvent(details.viewport(), &rest);
    EXPECT_THAT(QToolTip::text().toStdString(), HasSubstr("first submission to the last finish"));
    QToolTip::hideText();
}

TEST_F(Tooltips, EveryRowOfAComparisonHasOne) {
    drop(folder.write("two.toml", "jobs = 60\n[[branch]]\nname = 'torus'\nnetwork = 'torus'\n"
                                  "[view]\nat = 1\nbeside = 'torus'\npanel = 'compare'"));
    EXPECT_THAT(unexplainedIn("differences"), testing::IsEmpty());
}

TEST_F(Tooltips, EveryColumnAndSettingHasOne) {
    openExample("04", 700);
    window.finishPictures();
    int columns = 0;
    for (const QHeaderView* header : window.findChildren<QHeaderView*>()) {
        if (header->orientation() != Qt::Horizontal || header->isHidden()) continue;
        for (int column = 0; column < header->count(); ++column, ++columns) {
            const auto said = [&](int role) {
                return header->model()->headerData(column, Qt::Horizontal, role).toString();
            };
            EXPECT_FALSE(said(Qt::ToolTipRole).isEmpty()) << said(Qt::DisplayRole).toStdString();
        }
    }
    EXPECT_GT(columns, 15);

    for (const Setting& setting : settingTable()) {
        SCOPED_TRACE(setting.name);
        auto& control = find<QWidget>("setting " + qText(setting.name));
        const QWidget* label =
            find<SettingsForm>().findChild<QFormLayout*>()->labelForField(&control);
        EXPECT_FALSE(setting.help.empty());
        EXPECT_THAT(control.toolTip().toStdString(), HasSubstr(std::string(setting.name)));
        EXPECT_EQ(label->toolTip(), control.toolTip());
        for (const SettingChoice& choice : setting.choices)
            EXPECT_FALSE(choice.help.empty()) << choice.name;
    }
}

TEST_F(Tooltips, EveryChartTitleAndKeyHasOne) {
    drop(folder.write("charts.toml", "jobs = 60\n[view]\nat = 9000\nfragmentation-chart = true"));
    window.picture();
    auto& charts = find<ChartStrip>();
    QString said;
    const int across = charts.width() / 8;
    for (int place = 0; place < across * charts.height() / 12; ++place) {
        const QPointF point = QPoint(8 * (place % across), 12 * (place / across));
        QMouseEvent move(QEvent::MouseMove, point, charts.mapToGlobal(point), {}, {}, {});
        QApplication::sendEvent(&charts, &move);
        said += QToolTip::text();
    }
    QToolTip::hideText();
    for (const char* phrase : {"that jobs hold", "have held", "waiting to start", "in the queue at",
                               "would leave unused", "0% means", "What every unit", "Each class"})
        EXPECT_TRUE(said.contains(phrase)) << phrase;
}

} // namespace
} // namespace toroscope::test
