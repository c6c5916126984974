#include "tests/window/window_test.h"
#include "ui/model/qt_text.h"
#include "ui/panels/job_table.h"

#include <QAction>
#include <QComboBox>
#include <QDialog>
#include <QPushButton>
#include <QTableView>

namespace toroscope::test {
namespace {

class ImportingJobs : public WindowTest {
protected:
    void SetUp() override {
        WindowTest::SetUp();
        openExample("03", 0);
    }
    void command(const QString& name) {
        find<QAction>(name).trigger();
        settle();
    }
    bool canImport() { return find<QPushButton>("import accept").isEnabled(); }
    void photographDialog(const QString& name) {
        const QString pictures = qEnvironmentVariable("TOROSCOPE_PICTURES");
        if (!pictures.isEmpty())
            find<QDialog>("import dialog").grab().save(pictures + '/' + name + ".png");
    }

    static constexpr auto kDump =
        "JobID|JobName|User|Submit|Start|Elapsed|Timelimit|NNodes|NodeList\n"
        "4107|<b>wind</b> | "
        "tunnel|u1|2024-03-05T10:00:00|2024-03-05T10:00:05|02:03:04|04:00:00|4|nid[001-004]\n"
        "4107.batch|batch||2024-03-05T10:00:05|2024-03-05T10:00:05|02:03:04||1|nid001\n"
        "4108_3|ocean|u2|2024-03-05T10:01:00|2024-03-05T10:01:00|10:30|UNLIMITED|8|nid[005-012]\n"
        "4109|later|u1|2024-03-05T10:03:00|None|00:00:00|30:00|2|None assigned\n";
};

TEST_F(ImportingJobs, ADroppedDumpIsPreviewedAndCountedAndItsNamesStayText) {
    drop(folder.write("march.txt", kDump));
    EXPECT_THAT(words("import format"), HasSubstr("march.txt is Slurm sacct output"));
    EXPECT_EQ(words("import counts"),
              "2 jobs to import, submitted from 2024-03-05 10:00:00 to 2024-03-05 "
              "10:01:00. Skipped: 1 (a job step), 1 (no run time).");
    EXPECT_THAT(words("import flag"),
                HasSubstr("--columns \"submit=Submit, run=Elapsed, size=NNodes,"));
    EXPECT_EQ(find<QComboBox>("import size").currentText(), "8: NNodes");
    EXPECT_THAT(rows(find<QTableView>("import jobs read")).at(1),
                HasSubstr("4108_3|ocean|8||2024-03-05 10:01:00|10 min 30 s"));
    photographDialog("import-sacct");

    click("import accept");
    goTo(36'001);
    EXPECT_EQ(words("counts"), "2 jobs, 2 skipped");
    selectJob("4107");
    EXPECT_THAT(words("details"), HasSubstr("<b>wind</b> | tunnel"));
    find<JobTable>().makeCurrent();
    const QModelIndex first = find<JobTable>().findChild<QTableView*>()->model()->index(0, 0);
    EXPECT_EQ(first.data().toString(), "4107 <b>wind</b> | tunnel");
    EXPECT_THAT(first.data(Qt::ToolTipRole).toString().toStdString(), HasSubstr("&lt;b&gt;wind"));
    photograph("import-names");
}

TEST_F(ImportingJobs, TheMappingIsFixedByHandAndSavedWithTheScenario) {
    command("import jobs");
    nameFile(folder.write("bare.csv", "a;4;05/03/2024 10:00;1,5\nb;2;06/03/2024 10:00;3\n"));
    EXPECT_FALSE(canImport());
    photographDialog("import-bare");
    choose("import submit", "column 3");
    choose("import run", "column 4");
    choose("import size", "column 2");
    EXPECT_THAT(words("import counts"),
                HasSubstr("Line 1: submit time \"05/03/2024 10:00\" could have its day or"));
    EXPECT_FALSE(canImport());
    EXPECT_THAT(words("import counts"), HasSubstr("choose which under Dates."));
    photographDialog("import-ambiguous");
    choose("import dates", "day first");
    choose("import run unit", "hours");
    click("import accept");
    EXPECT_EQ(shown().workload().jobs.at(0).run, std::chrono::minutes(90));

    command("save");
    nameFile(folder / "saved.toml");
    EXPECT_THAT(folder.read("saved.toml"),
                HasSubstr(R"(columns = "submit=3,run=4,size=2,run-unit=h,dates=day-first")"));
    openExample("03", 0);
    drop(folder / "saved.toml");
    EXPECT_EQ(shown().workload().jobs.at(1).run, std::chrono::hours(3));
}

TEST_F(ImportingJobs, ALogOfSharedNodesMayCountProcessors) {
    const std::string rest = " SubmitTime=2024-03-15T08:00:00 StartTime=2024-03-15T08:00:00 "
                             "EndTime=2024-03-15T09:00:00 NodeList=n1 NodeCnt=1 ProcCnt=4\n";
    drop(folder.write("jobcomp.log", "JobId=1" + rest + "JobId=2" + rest));
    EXPECT_TRUE(canImport());
    choose("import size", "2: ProcCnt");
    click("import accept");
    EXPECT_EQ(study().scenario().text("columns"), "size=ProcCnt");
}

TEST_F(ImportingJobs, CancellingLeavesTheRun) {
    const RunSetupPtr before = shown().setup;
    drop(folder.write(
        "w.json",
        R"({"jobs":[{"id":7,"subtime":0,"res":4,"profile":"p"}],"profiles":{"p":{"delay":100}}})"));
    EXPECT_THAT(words("import counts"), HasSubstr("1 job to import"));
    photographDialog("import-json");
    click("import cancel");
    EXPECT_EQ(shown().setup, before);
}

TEST_F(ImportingJobs, TheSettingsFormKeepsTheMachine) {
    const Dims dims = shown().machine().dims();
    choose("setting workload", "A log file…");
    nameFile(folder.write("march.txt", kDump));
    choose("import name", "3: User");
    click("import accept");
    EXPECT_EQ(study().scenario().text("columns"), "name=User");
    EXPECT_EQ(shown().machine().dims(), dims);
}

TEST_F(ImportingJobs, TheWorkloadIsExportedAsSwf) {
    const std::size_t jobs = shown().workload().jobs.size();
    command("export swf");
    nameFile(folder / "out.swf");
    EXPECT_THAT(folder.read("out.swf"), HasSubstr("; MaxJobs: " + std::to_string(jobs) + '\n'));
    drop(folder / "out.swf");
    EXPECT_EQ(shown().workload().jobs.size(), jobs);
}

} // namespace
} // namespace toroscope::test
