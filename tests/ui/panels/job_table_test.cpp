#include "tests/ui/time_view_driver.h"
#include "ui/model/selection.h"
#include "ui/panels/job_table.h"

#include <QComboBox>
#include <QContextMenuEvent>
#include <QHeaderView>
#include <QLineEdit>
#include <QScrollBar>
#include <QTableView>
#include <QTest>
#include <QToolButton>
#include <gmock/gmock.h>

namespace toroscope::test {
namespace {

using namespace std::chrono_literals;
using series::JobField;

constexpr std::string_view kLongQueue =
    "network = 'flat'\ndims = '16'\nscheduler = 'fcfs'\njobs = 2000\nload = 5";

struct JobTableTest : testing::Test {
    JobTableTest() { showAt(table, 270, 300); }

    std::string cell(int row, JobField field) const {
        return view->model()->index(row, static_cast<int>(field)).data().toString().toStdString();
    }
    std::string column(JobField field) const {
        std::string text;
        for (int row = 0; row < view->model()->rowCount(); ++row)
            text += (row == 0 ? "" : "|") + cell(row, field);
        return text;
    }
    std::string selectedName() const {
        const auto rows = view->selectionModel()->selectedRows();
        return rows.empty() ? "" : cell(rows.front().row(), JobField::Name);
    }
    QPoint middleOf(int row) const {
        return view->visualRect(view->model()->index(row, 1)).center();
    }
    void listAll() {
        QTest::keyClick(filter, Qt::Key_End);
        settle(table);
    }
    void clickHeading(JobField field) {
        const QHeaderView* header = view->horizontalHeader();
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {},
                          {header->sectionViewportPosition(static_cast<int>(field)) + 15, 8});
        settle(table);
    }

    PlayedRun run{threeJobs(kUnitOutage)};
    Selection selection;
    JobTable table{&selection};
    QTableView* view = table.findChild<QTableView*>();
    QComboBox* filter = table.findChild<QComboBox*>();
    QLineEdit* find = table.findChild<QLineEdit*>();
};

TEST_F(JobTableTest, ListsRunningJobsAndThenTheQueueWithCounts) {
    feed(table, run.at(50s));
    EXPECT_EQ(column(JobField::State), "running|waiting|waiting");
    EXPECT_EQ(column(JobField::Wait), "0s|40s|30s");
    EXPECT_EQ(filter->currentText().toStdString(), "Active (3)");
    feed(table, run.at(150s));
    EXPECT_EQ(column(JobField::Name), "2|3");
    EXPECT_EQ(filter->itemText(3).toStdString(), "Finished (1)");
    feed(table, nullptr);
    EXPECT_EQ(view->model()->rowCount(), 0);
}

TEST_F(JobTableTest, ARowOfARunThatHasBeenReplacedChoosesNothing) {
    feed(table, run.at(50s));
    bool menuWanted = false;
    QObject::connect(&table, &JobTable::contextMenuWanted, [&] { menuWanted = true; });
    PlayedRun shorter("jobs = 1");
    table.setSnapshots(shorter.at(0s), nullptr);
    view->selectRow(2);
    emit view->customContextMenuRequested(middleOf(2));
    EXPECT_EQ(selection.job(), std::nullopt);
    EXPECT_FALSE(menuWanted);
}

TEST_F(JobTableTest, RevealsNoOutcomeAfterTheCursor) {
    feed(table, run.at(400s));
    listAll();
    EXPECT_EQ(column(JobField::End), "day 0 00:01:40|day 0 00:03:20|day 0 00:06:40");
    EXPECT_EQ(column(JobField::Stops), "||1");
    feed(table, run.at(15s));
    EXPECT_EQ(column(JobField::State), "running|waiting|future");
    EXPECT_EQ(column(JobField::Start), "day 0 00:00:00||");
    EXPECT_EQ(column(JobField::RunTime), "15s||");
    EXPECT_EQ(column(JobField::End), "||");
    EXPECT_EQ(column(JobField::Stops), "||");
}

TEST_F(JobTableTest, AHeadingSortsUpThenDownThenNotAtAll) {
    feed(table, run.at(50s));
    clickHeading(JobField::Wait);
    EXPECT_EQ(column(JobField::Name), "1|3|2");
    clickHeading(JobField::Wait);
    EXPECT_EQ(column(JobField::Name), "2|3|1");
    feed(table, run.at(150s));
    EXPECT_EQ(column(JobField::Name), "3|2");
    clickHeading(JobField::Wait);
    EXPECT_EQ(column(JobField::Name), "2|3");
}

TEST_F(JobTableTest, TheSelectionStaysWithItsJobAsRowsMove) {
    feed(table, run.at(50s));
    QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, middleOf(2));
    EXPECT_EQ(selection.job(), JobId{2});
    QTest::keyClick(view, Qt::Key_Up);
    feed(table, run.at(150s));
    EXPECT_EQ(selectedName(), "2");
    feed(table, run.at(300s));
    EXPECT_EQ(selectedName(), "");
    EXPECT_EQ(selection.job(), JobId{1});
    selection.select(JobId{2});
    EXPECT_EQ(selectedName(), "3");
}

TEST_F(JobTableTest, ADoubleClickAndTheContextMenuNameTheJob) {
    feed(table, run.at(50s));
    std::vector<JobId> named;
    QPoint where;
    QObject::connect(&table, &JobTable::jobActivated, [&](JobId job) { named.push_back(job); });
    QObject::connect(&table, &JobTable::contextMenuWanted, [&](JobId job, QPoint global) {
        named.push_back(job);
        where = global;
    });
    QTest::mouseDClick(table.windowHandle(), Qt::LeftButton, {},
                       view->viewport()->mapTo(&table, middleOf(1)));
    const QPoint global = view->viewport()->mapToGlobal(middleOf(2));
    QContextMenuEvent menu(QContextMenuEvent::Mouse, middleOf(2), global);
    QCoreApplication::sendEvent(view->viewport(), &menu);
    EXPECT_EQ(named, (std::vector{JobId{1}, JobId{2}}));
    EXPECT_EQ(where, global);
}

TEST_F(JobTableTest, FindsAJobInAnyStateAndKeepsItsNamePlain) {
    PlayedRun marked(threeJobs("[[job]]\nid = '<i>x'\nsubmit = 900\nrun = 1\nsize = 1"));
    feed(table, marked.at(50s));
    QTest::keyClicks(find, "<i");
    QTest::keyClick(find, Qt::Key_Return);
    EXPECT_EQ(selection.job(), JobId{3});
    EXPECT_EQ(column(JobField::Name), "<i>x");
    EXPECT_THAT(view->model()->index(0, 0).data(Qt::ToolTipRole).toString().toStdString(),
                testing::HasSubstr("&lt;i&gt;x"));
}

TEST_F(JobTableTest, EnterPrefersTheWholeIdAndThenItsCapitals) {
    std::string jobs;
    for (const std::string id : {"Run10", "Run1", "RUN1"})
        jobs += "[[job]]\nid = '" + id + "'\nsubmit = 900\nrun = 1\nsize = 1\n";
    PlayedRun named(threeJobs(jobs));
    feed(table, named.at(50s));
    const auto found = [&](const QString& text) {
        find->setText(text);
        QTest::keyClick(find, Qt::Key_Return);
        return selectedName();
    };
    EXPECT_EQ(found("run1"), "Run1");
    EXPECT_EQ(found("RUN1"), "RUN1");
    EXPECT_EQ(found("run"), "Run10");
}

TEST_F(JobTableTest, RevealsANewSelectionOnceAndThenLeavesScrollingToTheUser) {
    PlayedRun busy(kLongQueue);
    feed(table, busy.at(busy.history().after(1800)));
    selection.select(JobId{900});
    const int selected = view->currentIndex().row();
    EXPECT_TRUE(view->viewport()->rect().contains(middleOf(selected)));

    for (int turn = 0; turn < 30; ++turn)
        turnWheel(*view->viewport(), {50, 50}, 1);
    const int top = view->verticalScrollBar()->value();
    ASSERT_EQ(top, view->rowAt(0));
    ASSERT_LT(top, selected - 50);
    const std::string reading = cell(top, JobField::Name);
    feed(table, busy.at(busy.history().after(1900)));
    EXPECT_LT(view->rowAt(0), top);
    EXPECT_EQ(cell(view->rowAt(0), JobField::Name), reading);
    EXPECT_EQ(selectedName(), "901");
}

TEST_F(JobTableTest, LetsGoOfAReplacedRunWhileHidden) {
    std::weak_ptr<const Snapshot> old;
    {
        const SnapshotPtr first = PlayedRun(kLongQueue).at(1h);
        old = first;
        feed(table, first);
    }
    table.hide();
    table.setSnapshots(run.at(50s), nullptr);
    EXPECT_TRUE(old.expired());
    table.makeCurrent();
    EXPECT_EQ(column(JobField::Name), "1|2|3");
}

TEST_F(JobTableTest, TheFirstFourColumnsFitTheNarrowestPanel) {
    PlayedRun busy(kLongQueue);
    feed(table, busy.at(busy.history().after(1800)));
    EXPECT_FALSE(view->isColumnHidden(static_cast<int>(JobField::Wait)));
    EXPECT_EQ(view->horizontalHeader()->hiddenSectionCount(), 13);
    EXPECT_LE(view->horizontalHeader()->length(), view->viewport()->width());

    table.findChild<QToolButton*>("all job columns")->click();
    // No job has an owner or a span, is preempted or moves.
    EXPECT_EQ(view->horizontalHeader()->hiddenSectionCount(), 6);
}

} // namespace
} // namespace toroscope::test
