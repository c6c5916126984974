#include "core/engine/logged_run.h"
#include "core/engine/timeline.h"
#include "core/machine/switched/lines.h"
#include "core/report/swf_out.h"
#include "core/scenario/scenario_file.h"
#include "core/workload/log_preview.h"
#include "tests/support/bad_input.h"
#include "tests/support/paths.h"
#include "tests/support/swf_text.h"
#include "tests/support/temp_folder.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace toroscope::test {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

/// Logs in the layouts of real tools and public traces. Those in `cases` have made-up values.
class LogCases : public testing::Test {
protected:
    using Path = std::filesystem::path;

    static Path file(std::string_view name) { return sourceDir() / "tests/core/cases" / name; }
    Path text(std::string_view content) {
        return folder.write("log" + std::to_string(++files), content);
    }

    /// Each record as "id submit start run estimate size", in seconds.
    static std::vector<std::string> linesOf(const JobLog& log) {
        std::vector<std::string> lines;
        lines.reserve(log.records.size());
        for (const LogRecord& job : log.records)
            lines.push_back(fmt::format("{} {} {} {} {} {}", job.name, exactSeconds(job.submit),
                                        job.start == kNever ? "-" : exactSeconds(job.start),
                                        exactSeconds(job.run), exactSeconds(job.estimate),
                                        job.processors));
        return lines;
    }
    /// Also checks that the columns which the log reports give it again.
    static JobLog read(const Path& path, std::string_view columns = {}) {
        JobLog log = readLog(path, ColumnMap::parse(columns));
        if (log.columns.empty()) return log;
        const JobLog again = readLog(path, ColumnMap::parse(log.columns));
        EXPECT_EQ(linesOf(again), linesOf(log)) << log.columns;
        EXPECT_EQ(again.machineSize, log.machineSize) << log.columns;
        EXPECT_EQ(again.columns, log.columns);
        return log;
    }
    static std::vector<std::string> jobs(const Path& path, std::string_view columns = {}) {
        return linesOf(read(path, columns));
    }
    static std::string refusal(const Path& path, std::string_view columns = {}) {
        return inputErrorOf([&] { read(path, columns); });
    }

    static Prepared prepare(const Path& path, std::string_view toml) {
        Scenario scenario = scenarioOf(toml);
        scenario.settings.set("workload", path.string());
        LogCache logs;
        return prepareRun(scenario, logs);
    }
    /// "id start-end" for each stretch on a flat machine, in order of end.
    static std::vector<std::string> played(const Path& path, std::string_view toml) {
        Timeline timeline(prepare(path, fmt::format("network = 'flat'\n{}", toml)).setup);
        timeline.extendToEnd();
        const History& history = timeline.history();
        std::map<JobId, Time> starts;
        std::vector<std::string> stretches;
        for (std::size_t index = 0; index < history.steps().size(); ++index) {
            const Step& step = history.steps()[index];
            if (step.kind == StepKind::Start) starts[step.job] = step.time;
            if (step.releases())
                stretches.push_back(
                    fmt::format("{} {}-{}", (*history.setup()->workload)[step.job].name,
                                exactSeconds(starts[step.job]), exactSeconds(step.time)));
        }
        return stretches;
    }
    static std::vector<std::string> replayed(const Path& path, int nodes) {
        return played(path, fmt::format("allocator = 'as-logged'\ndims = {}", nodes));
    }

    const std::vector<std::string> kThreeJobs{
        "101 28800 28860 3600 7200 4", "102 29400 32460 1800 3600 8", "103 30000 34260 600 1800 2"};
    TempFolder folder;
    int files = 0;
};

TEST_F(LogCases, TheSameThreeJobsInEveryForm) {
    for (const char* name : {"pm100.csv", "jobcomp.txt", "pbs.log", "sacct-json.json",
                             "sacct-delim-comma.txt", "sacct-multiline-submitline.txt"}) {
        EXPECT_TRUE(openScenario(file(name)).isBareLog) << name;
        const JobLog log = read(file(name));
        EXPECT_EQ(linesOf(log), kThreeJobs) << name;
        EXPECT_THAT(log.warnings, IsEmpty()) << name;
        EXPECT_EQ(dateText(*log.calendarOrigin, 0s), "2024-03-15 00:00:00") << name;
        EXPECT_EQ(log.isPeriodDump, name != std::string_view("pm100.csv")) << name;
    }
}

TEST_F(LogCases, PublicTracesNeedNoColumns) {
    EXPECT_THAT(jobs(file("helios.csv")),
                ElementsAre("101 28800 28860 3600 3600 4", "102 29400 32460 1800 1800 8",
                            "103 30000 34260 600 600 2"));
    EXPECT_THAT(jobs(file("eagle-like.csv")), ElementsAre("1 28800 28860 3600 7200 4"));
    EXPECT_THAT(jobs(file("supercloud.csv")), ElementsAre("101 1710489600 1710489660 3600 7200 4",
                                                          "102 1710490200 1710493260 1800 3600 8",
                                                          "103 1710490800 1710495060 600 1800 2"));
    EXPECT_THAT(jobs(file("slurm2sql-export.csv")),
                ElementsAre("1 28800 28860 3600 7200 4", "2 28900 28960 3600 7200 4"));
    EXPECT_THAT(jobs(text("JobID,JobIDSlurm,Submit,Elapsed,Timelimit,NNodes\n"
                          "9,7_2,1710489600,5.0,60.0,4\n9,7_2.batch,1710489601,5.0,,1\n")),
                ElementsAre("7_2 28800 - 5 60 4"));
    EXPECT_THAT(jobs(text("JobID,Submit,Elapsed,NNodes\n1,1710489600,5,4\nTotal,,5,4\n")),
                ElementsAre("1 28800 - 5 5 4"));
    EXPECT_THAT(jobs(text("#job id,arrival time (sec),topology,shape,size,duration (sec)\n"
                          "0,0.0,CLOS,2+2,4,720.0\n")),
                ElementsAre("0 0 - 720 720 4"));
}

TEST_F(LogCases, EveryRowOfTheGpuTracesIsRead) {
    for (const auto& [name, count] : {std::pair{"gpu/philly-jobs.csv.gz", 111'549U},
                                      std::pair{"gpu/alibaba-lingjun-jobs.csv", 2'498U}}) {
        const auto path = realLog(name);
        if (!path) GTEST_SKIP() << name << " is absent; set TOROSCOPE_WORKLOADS to its folder";
        EXPECT_EQ(readLog(*path).records.size(), count);
    }
}

TEST_F(LogCases, ATableSaysWhichColumnsAndUnitsItTook) {
    EXPECT_EQ(read(file("supercloud.csv")).columns,
              "submit=time_submit,size=nodes_alloc,estimate=timelimit,id=id_job,start=time_start,"
              "end=time_end,nodes=nodelist,suspended=time_suspended,user=id_user,status=state,"
              "submit-unit=s,estimate-unit=min,start-unit=s,end-unit=s,suspended-unit=s");
    EXPECT_EQ(read(file("sacct-bgq.txt")).columns,
              "submit=Submit,run=Elapsed,size=NNodes,id=JobID,start=Start,nodes=NodeList");
    const Path odd = text("submit;\"run, h\";size\n13/03/2024 10:00;1,5;4\n");
    EXPECT_EQ(countLog(odd, {}).columns,
              "submit=submit,run=2,size=size,run-unit=h,dates=day-first");
    for (const char* name : {"partial-runs.swf", "sacct-json.json", "batsim-walltime.json"})
        EXPECT_EQ(read(file(name)).columns, "");
}

TEST_F(LogCases, ATimeThatWasNeverSetIsNoTime) {
    const auto workload = prepare(file("never-started-zero.csv"), "seed = 1").setup->workload;
    EXPECT_EQ(workload->jobs.size(), 2U);
    EXPECT_THAT(workload->skipped, ElementsAre(Pair("no run time", 1)));
    for (const char* never : {"0", "1970-01-01 00:00:00", "1970-01-01T01:00:00",
                              "1969-12-31 19:00:00", "0000-00-00 00:00:00"})
        EXPECT_THAT(jobs(text(fmt::format("submit,start,end,nodes\n"
                                          "2024-03-15 00:01,{},2024-03-15 00:02,4\n",
                                          never))),
                    ElementsAre("1 60 - 0 0 4"))
            << never;
    EXPECT_THAT(jobs(text("submit,start,end,nodes\n0,0,9,1\n5,0,20,1\n")),
                ElementsAre("1 0 0 9 9 1", "2 5 - 0 0 1"));
    const JobLog log = read(text("submit,start,run,nodes\n0,0,9,1\n1710490200,0,1710490500,1\n"));
    EXPECT_EQ(log.records[0].skipReason(), "no submit time");
    EXPECT_EQ(log.records[1].skipReason(), "no run time");
}

TEST_F(LogCases, ACountOfNodesWinsOverProcessors) {
    EXPECT_THAT(jobs(file("node-num-beside-cpus.csv")), ElementsAre("1 0 - 100 100 4"));
    for (const char* title : {"NodeCnt", "n_nodes", "Allocated nodes", "total_nodes", "nodes_req"})
        EXPECT_THAT(
            jobs(text(fmt::format("submit,run,cpus,cpus_per_node,{}\n0,9,144,36,4\n", title))),
            ElementsAre("1 0 - 9 9 4"))
            << title;
    EXPECT_THAT(
        jobs(file("nodes-is-hostlist.csv")),
        ElementsAre("101 28800 - 3600 3600 4", "102 29400 - 1800 1800 8", "103 30000 - 600 600 2"));
    EXPECT_THAT(refusal(text("submit,run,nodes\n0,9,four\n")), HasSubstr("is not a number"));
}

TEST_F(LogCases, LimitsBelowTheirRunTimesShowTheirUnit) {
    const std::string titles = "submit,run,nodes,limit_req,walltime\n";
    EXPECT_THAT(jobs(text(titles + "0,3600,1,,120\n1,20,1,,30\n2,1810,1,,30\n")),
                ElementsAre("1 0 - 3600 7200 1", "2 1 - 20 1800 1", "3 2 - 1810 1810 1"));
    const JobLog hours = read(text(titles + "0,3600,1,,2\n1,900,1,,0.5\n"));
    EXPECT_THAT(linesOf(hours), ElementsAre("1 0 - 3600 7200 1", "2 1 - 900 1800 1"));
    EXPECT_THAT(hours.columns, HasSubstr("estimate-unit=h"));
    const Path unclear = text(titles + "0,3600,1,,1800\n1,900,1,,400\n");
    EXPECT_THAT(refusal(unclear),
                AllOf(HasSubstr("far below their run times"), HasSubstr("estimate-unit=")));
    EXPECT_THAT(jobs(unclear, "estimate-unit=s"),
                ElementsAre("1 0 - 3600 3600 1", "2 1 - 900 900 1"));
}

TEST_F(LogCases, SharedNodesAreNotCountedTwice) {
    const Path shared = file("sacct-shared-nodes.txt");
    EXPECT_THAT(inputErrorOf([&] { prepare(shared, "network = 'torus'"); }),
                AllOf(HasSubstr(R"(:3: jobs "1" and "2" shared node "n01")"),
                      HasSubstr("size=NCPUS"), HasSubstr("network flat")));
    EXPECT_EQ(prepare(shared, "seed = 1").setup->machine->caption(), "2 nodes of 8 slots, flat");
    EXPECT_THAT(played(shared, "dims = 2"),
                AllOf(testing::SizeIs(9), testing::Each(testing::EndsWith(" 28800-32400"))));
    EXPECT_EQ(read(shared, "size=NCPUS").machineSize, 16);
    EXPECT_THAT(played(shared, "dims = 16\ncolumns = 'size=NCPUS'"),
                AllOf(testing::SizeIs(9), testing::Each(testing::EndsWith(" 28800-32400"))));
    EXPECT_EQ(read(shared, "size=NNodes").machineSize, 2);

    const Path gpus =
        text("JobID|Submit|Start|Elapsed|NNodes|NodeList|AllocTRES\n"
             "1|2024-03-15T00:00:00|2024-03-15T00:00:00|10:00|1|g1|cpu=8,gres/gpu=2,node=1\n"
             "2|2024-03-15T00:00:00|2024-03-15T00:00:00|10:00|1|g1|cpu=4,gres/gpu=1,node=1\n");
    EXPECT_THAT(read(gpus).sharingFlaw.value().cause(), HasSubstr("size=cpu or size=gres/gpu"));
    EXPECT_THAT(jobs(gpus, "size=gres/gpu"), ElementsAre("1 0 0 600 600 2", "2 0 0 600 600 1"));
}

TEST_F(LogCases, AChangeOfTheClocksIsUndoneOrNamed) {
    EXPECT_THAT(replayed(file("sacct-dst-autumn.txt"), 2),
                ElementsAre("1 0-21600", "2 21600-36000"));
    EXPECT_THAT(read(file("sacct-dst-autumn.txt")).warnings,
                ElementsAre(HasSubstr(":2: the clocks went back an hour on 2024-10-27")));
    const std::string titles = "JobID|Submit|Start|End|Elapsed|NNodes|NodeList\n";
    EXPECT_THAT(
        replayed(
            text(titles +
                 "1|2024-03-31T00:00:00|2024-03-31T00:00:00|2024-03-31T05:00:00|04:00:00|1|n1\n"
                 "2|2024-03-31T04:00:00|2024-03-31T05:00:00|2024-03-31T06:00:00|01:00:00|1|n1\n"),
            1),
        ElementsAre("1 0-14400", "2 14400-18000"));
    const Path endless = text("JobID|Submit|Start|Elapsed|NNodes|NodeList\n"
                              "1|2024-10-27T00:00:00|2024-10-27T00:00:00|06:00:00|1|n1\n"
                              "2|2024-10-27T00:10:00|2024-10-27T05:00:00|04:00:00|1|n1\n");
    EXPECT_THAT(refusal(endless), HasSubstr("if the clocks went back on 2024-10-27"));
    EXPECT_THAT(prepare(endless, "allocator = 'as-logged'\ncolumns = 'size=NNodes'").warnings,
                testing::Contains(HasSubstr("if the clocks went back on 2024-10-27")));
}

TEST_F(LogCases, ASuspendedJobMakesWayAndGoesOn) {
    EXPECT_THAT(replayed(file("sacct-suspended.txt"), 2),
                ElementsAre("1 36000-37800", "2 37800-41400", "1 41400-46800"));
    EXPECT_EQ(read(file("sacct-suspended.txt")).machineSize, 2);
    // With no Suspended column, and for two jobs that overlap.
    const Path twice =
        text("JobID|Submit|Start|End|Elapsed|NNodes|NodeList\n"
             "1|2024-03-05T00:00:00|2024-03-05T00:00:00|2024-03-05T01:00:00|40:00|2|n[1-2]\n"
             "2|2024-03-05T00:10:00|2024-03-05T00:10:00|2024-03-05T00:20:00|10:00|1|n1\n"
             "3|2024-03-05T00:15:00|2024-03-05T00:15:00|2024-03-05T00:30:00|15:00|1|n2\n");
    EXPECT_THAT(replayed(twice, 2),
                ElementsAre("1 0-600", "2 600-1200", "3 900-1800", "1 1800-3600"));
    const Prepared switched = prepare(twice, "allocator = 'as-logged'\nnetwork = 'mesh'\ndims = 2");
    EXPECT_EQ(switched.setup->workload->recordsRead, 3);
    EXPECT_EQ(switched.setup->workload->jobs.size(), 4U);
}

TEST_F(LogCases, OnlyTrueRepeatsAreDropped) {
    EXPECT_THAT(jobs(file("sacct-two-clusters.txt")),
                ElementsAre("7 28800 - 3600 3600 4", "7 28800 - 1800 1800 2"));
    const std::string titles = "JobID|State|Submit|Start|Elapsed|NNodes\n";
    // Slurm usually gives a requeued job a new submit time, as job 1 has.
    const std::string first = titles +
                              "1|NODE_FAIL|2024-03-05T00:00:00|2024-03-05T00:00:10|00:20|1\n"
                              "1|RUNNING|2024-03-05T00:00:30|2024-03-05T00:00:40|00:05|1\n"
                              "2|PENDING|2024-03-05T00:00:31|Unknown|00:00|1\n";
    const std::string second = titles +
                               "1|COMPLETED|2024-03-05T00:00:30|2024-03-05T00:00:40|00:50|1\n"
                               "2|REQUEUED|2024-03-05T00:00:31|2024-03-05T00:01:00|00:10|1\n"
                               "2|COMPLETED|2024-03-05T00:00:31|2024-03-05T00:02:00|00:30|1\n";
    const std::vector orders{first + second, second + first, first + second + second};
    for (const std::string& joined : orders)
        EXPECT_THAT(jobs(text(joined)), ElementsAre("1 0 10 20 20 1", "1 30 40 50 50 1",
                                                    "2 31 60 10 10 1", "2 31 120 30 30 1"));
    EXPECT_THAT(
        jobs(text("JobID|State|Submit|Elapsed|NNodes\n2|REQUEUED|2024-03-05T00:00:31|00:10|1\n"
                  "2|COMPLETED|2024-03-05T00:00:31|00:30|1\n")),
        ElementsAre("2 31 - 10 10 1", "2 31 - 30 30 1"));
}

TEST_F(LogCases, DatesInPiecesOrWithoutPunctuation) {
    EXPECT_THAT(refusal(file("sacct-dates-only.txt")),
                AllOf(HasSubstr("has no time of day"), HasSubstr("SLURM_TIME_FORMAT")));
    EXPECT_THAT(refusal(text("JobID|Submit|Elapsed|NNodes\n1|Ystday 12:00|00:10|1\n")),
                HasSubstr("SLURM_TIME_FORMAT"));
    EXPECT_THAT(jobs(file("yyyymmdd.csv")), ElementsAre("1 0 - 100 100 4", "2 86400 - 100 100 4"));
    EXPECT_THAT(jobs(file("yyyymmdd.csv"), "submit-unit=s").at(1), HasSubstr("2 20240401 "));
    EXPECT_THAT(jobs(file("split-date-time.csv")),
                ElementsAre("1 28800 - 100 100 4", "2 111600 - 100 100 4"));
    for (const char* table :
         {"submit,run,size\n20240315080000,1,1\n", "submit,run,size\n20240315T0800,1,1\n",
          "submit,run,size\n2024031508,1,1\n", "Submitted,Time,run,size\n15.03.2024,8:00 AM,1,1\n",
          "submit_time,run,size,date\n08:00:00,1,1,3/15/2024\n",
          "submit_date,submit_time,run,size\n20240315,080000,1,1\n"})
        EXPECT_THAT(jobs(text(table)), ElementsAre("1 28800 - 1 1 1")) << table;
    EXPECT_THAT(jobs(text("submit;run;size\n20.240.331;1;1\n2.0240401E+07;1;1\n")),
                ElementsAre("1 0 - 1 1 1", "2 86400 - 1 1 1"));
    const Path bare = text("2024-03-15,08:00:00,1,1\n");
    EXPECT_THAT(refusal(bare, "submit=2,run=3,size=4"), HasSubstr("name both, as in submit=2+3"));
    EXPECT_THAT(jobs(bare, "submit=1+2,run=3,size=4"), ElementsAre("1 28800 - 1 1 1"));
}

TEST_F(LogCases, ThePartsOfAnSwfJobGiveWayToItsSummary) {
    EXPECT_THAT(played(file("partial-runs.swf"), "dims = 4"), ElementsAre("1 0-300", "2 300-350"));
    EXPECT_THAT(jobs(text("1 0 0 100 4 -1 -1 4 400 -1 2 1 1 1 1 1 -1 -1\n"
                          "1 0 150 200 4 -1 -1 4 400 -1 3 1 1 1 1 1 -1 -1\n")),
                ElementsAre("1 0 0 100 400 4", "1 0 150 200 400 4"));
}

TEST_F(LogCases, SizesFarOverMaxProcsShowThatAFileIsNotSwf) {
    const auto logWith = [&](int large, int size) {
        std::string log = "; MaxProcs: 100\n";
        for (int job = 0; job < 3000; ++job)
            log += swfRecord(job, job, 10, job < large ? size : 8);
        return text(log);
    };
    EXPECT_THAT(
        refusal(logWith(2000, 7200)),
        HasSubstr("2,000 jobs are more than twice the size of the log's own MaxProcs of 100"));
    EXPECT_EQ(read(logWith(2000, 101)).records.size(), 3000U);
    EXPECT_EQ(read(logWith(2, 7200)).records.size(), 3000U);
}

TEST_F(LogCases, BatsimStopsAJobAtItsWalltime) {
    EXPECT_THAT(played(file("batsim-walltime.json"), "dims = 4"),
                ElementsAre("w0!1 0-100", "2 100-140"));
}

TEST_F(LogCases, SacctCellsMayHoldLineBreaksAndCommas) {
    const JobLog log = read(text("JobID|JobName|Submit|Elapsed|NNodes|SubmitLine\n"
                                 "1|two\n\nlines|2024-03-05T00:00:01|00:10|2|a |\nb | c\n"
                                 "1.0|x\ny|2024-03-05T00:00:01|00:10|2|srun\n2 + 2\n"
                                 "2|b|2024-03-05T00:00:02|00:10|2|\n"));
    EXPECT_THAT(linesOf(log), ElementsAre("1 1 - 10 10 2", "2 2 - 10 10 2"));
    EXPECT_EQ(log.details[0].title, "two lines");
    EXPECT_EQ(log.details[0].steps, 1);
    const std::string titles = "JobID|JobName|Submit|Elapsed|NNodes|SubmitLine\n";
    const std::string whole = "2|b|2024-03-05T00:00:02|00:10|2|c\n";
    EXPECT_THAT(refusal(text(titles + "1|a|2024-03\n" + whole)),
                HasSubstr(":2: the row has 3 cells in place of 6"));
    EXPECT_THAT(refusal(text(titles + whole + "3|a")),
                HasSubstr(":3: the row has 2 cells in place of 6"));

    const JobLog commas =
        read(text("JobID,JobName,Submit,Elapsed,NNodes,NodeList,AllocTRES\n"
                  "1,a,b,2024-03-05T00:00:01,00:10,4,m7,n[1,3-4],cpu=4,node=4\n"));
    EXPECT_EQ(commas.details[0].title, "a,b");
    EXPECT_EQ(commas.details[0].nodes, "m7,n[1,3-4]");
}

TEST_F(LogCases, NodeListsMatterOnlyInAReplay) {
    EXPECT_THAT(jobs(file("sacct-bgq.txt")),
                ElementsAre("1 28800 28800 3600 3600 2048", "2 28800 28800 3600 3600 1024",
                            "3 28800 28800 3600 3600 512"));
    EXPECT_EQ(read(file("sacct-bgq.txt")).machineSize, 3584);
    EXPECT_THAT(replayed(file("supercloud.csv"), 8),
                ElementsAre("101 1710489660-1710493260", "102 1710493260-1710495060",
                            "103 1710495060-1710495660"));
    EXPECT_THAT(replayed(file("pm100.csv"), 1000),
                ElementsAre("101 28860-32460", "102 32460-34260", "103 34260-34860"));
}

TEST_F(LogCases, SacctJsonOfOlderAndNewerVersions) {
    const Path older = text(R"({"meta": {}, "jobs": [{"job_id": 9, "allocation_nodes": 2,
        "array": {"job_id": 7, "task_id": 3}, "het": {"job_id": 0, "job_offset": null},
        "state": {"current": "COMPLETED"}, "nodes": "n[1-2]",
        "steps": [{"nodes": {"count": 1}, "time": {"elapsed": 1, "start": 5}}],
        "time": {"submission": 1710460800, "eligible": 1710460801, "start": 1710460801,
                 "end": 1710460900, "elapsed": 60, "limit": 2, "suspended": 0}}]})");
    EXPECT_THAT(jobs(older), ElementsAre("7_3 0 40 60 120 2"));
    EXPECT_EQ(read(older).details[0].steps, 1);
    const Path newer = text(R"({"jobs": [{"job_id": 9, "allocation_nodes": 2,
        "array": {"job_id": 0, "task_id": {"set": false, "infinite": false, "number": 0}},
        "het": {"job_id": 8, "job_offset": {"set": true, "infinite": false, "number": 1}},
        "state": {"current": ["TIMEOUT"]}, "nodes": "n[1-2]",
        "tres": {"allocated": [{"type": "cpu", "name": "", "count": 64}, {"type": "node", "count": 2},
                               {"type": "gres", "name": "gpu", "count": 8}],
                 "requested": [{"type": "cpu", "name": "", "count": 1}]},
        "time": {"submission": 1710460800, "start": 1710460810, "end": 0, "elapsed": 60,
                 "limit": {"set": false, "infinite": true, "number": 0}}},
        {"job_id": 10, "allocation_nodes": 0, "nodes": "None assigned",
         "time": {"submission": 1710460801, "start": 0, "end": 0, "elapsed": 0}}]})");
    EXPECT_THAT(jobs(newer), ElementsAre("8+1 0 10 60 60 2", "10 1 - 0 0 0"));
    EXPECT_EQ(read(newer, "size=cpu").records[0].processors, 64);
    EXPECT_EQ(read(newer, "size=gres/gpu").records[0].processors, 8);
    EXPECT_THAT(refusal(newer, "size=NCPUS"), HasSubstr("one of: node, cpu, gres/gpu"));
    EXPECT_THAT(refusal(text(R"({"jobs": [{"job_id": 1, "submit_time": 5}]})")),
                HasSubstr("squeue"));
}

TEST_F(LogCases, PbsAndJobcompAsTheyReallyCome) {
    const std::string queued = "03/15/2024 00:00:00;Q;1.head;queue=q\n";
    const std::string times = "ctime=1710460800 exec_host=a/0*4+a/1*4+b/0*8 ";
    const JobLog pbs = read(
        text(queued + "03/15/2024 00:01:00;R;1.head;" + times +
             "start=1710460810 end=1710460860\n03/15/2024 00:03:00;E;1.head;" + times +
             "start=1710460900 end=1710460980 Resource_List.walltime=100:00:00\n"
             "03/15/2024 00:03:00;E;2[].head;ctime=1710460800 start=1710460801 end=1710460980\n"));
    EXPECT_THAT(linesOf(pbs), ElementsAre("1 0 10 50 50 2", "1 0 100 80 360000 2"));
    EXPECT_EQ(pbs.details[0].nodes, "a,b");
    EXPECT_THAT(refusal(text(queued)), HasSubstr("no E records"));
    EXPECT_THAT(refusal(text(queued + "03/15/2024 00:01:00;E;1.head;ctime=soon end=5\n")),
                HasSubstr(R"(:2: ctime "soon" is not a date)"));

    const std::string job = "JobId=1 Name=my job TimeLimit=UNLIMITED StartTime=2024-03-15T00:01:00 "
                            "EndTime=2024-03-15T00:02:00 NodeList=(null) NodeCnt=2 ProcCnt=8";
    const Path whole = text(job + " SubmitTime=2024-03-15T00:00:00 \n");
    EXPECT_THAT(jobs(whole), ElementsAre("1 0 60 60 60 2"));
    EXPECT_EQ(read(whole, "size=ProcCnt").records[0].processors, 8);
    EXPECT_EQ(read(whole).details[0].title, "my job");
    const LogPreview preview = previewLog(whole, ColumnMap::parse("size=proccnt"));
    EXPECT_TRUE(preview.choosesOnlySize);
    EXPECT_EQ(preview.layout.spelling(*preview.layout.column(LogField::Size)), "ProcCnt");
    EXPECT_THAT(refusal(text(job)), HasSubstr(":1: the line has no SubmitTime"));
}

TEST_F(LogCases, ConvertingALogLosesNoJobUserOrClock) {
    const Path dump = text(
        "JobID|User|Group|Partition|State|Submit|Start|Elapsed|Timelimit|NNodes\n"
        "1|ann|g|big|COMPLETED|2024-03-05T00:00:00+01:00|2024-03-05T00:00:05+01:00|00:10|01:00|"
        "2000\n"
        "2|bo|g|small|FAILED|2024-03-05T00:00:00+01:00|2024-03-05T00:00:07+01:00|00:20|01:00|4\n"
        "3|ann|g|small|CANCELLED by "
        "7|2024-03-05T00:00:09+01:00|2024-03-05T00:01:00+01:00|00:30|01:00|8\n");
    const std::string swf = workloadAsSwf(*prepare(dump, "seed = 1").setup);
    EXPECT_THAT(swf, HasSubstr("; MaxProcs: 2004\n; UnixStartTime: 1709593200\n; TimeZone: 3600\n"
                               "1 0 5 10 2000 -1 -1 2000 60 -1 1 1 1 -1 -1 1 -1 -1\n"
                               "2 0 7 20 4 -1 -1 4 60 -1 0 2 1 -1 -1 2 -1 -1\n"
                               "3 9 51 30 8 -1 -1 8 60 -1 5 1 1 -1 -1 2 -1 -1\n"));
    EXPECT_EQ(jobs(text(swf)), jobs(dump));

    const std::string records = "1 0 5 10 900 9.5 64 1024 8 128 1 17 3 2 4 1 -1 -1\n"
                                "2 100 0 10 4 -1 -1 4 60 -1 0 12 3 2 4 1 1 30\n"
                                "3 200 0 10 4 -1 -1 4 60 -1 0 12 3 2 4 1 -1 -1\n"
                                "4 300 0 10 900 -1 -1 900 60 -1 0 12 3 2 4 1 -1 -1\n";
    const Path archived = text(
        "; UnixStartTime: 843480031\n; TimeZoneString: Europe/Oslo\n; MaxProcs: 1024\n" + records);
    EXPECT_THAT(
        workloadAsSwf(*prepare(archived, "seed = 1").setup),
        AllOf(
            HasSubstr(
                "\n; MaxProcs: 1024\n; UnixStartTime: 843480031\n; TimeZoneString: Europe/Oslo\n"),
            testing::EndsWith(records)));
    // The gaps are halved, for the jobs that are rejected too, and the logged waits no longer hold.
    EXPECT_THAT(
        jobs(text(
            workloadAsSwf(*prepare(archived, "network = 'flat'\ndims = 4\nload = 0.4").setup))),
        ElementsAre("1 50 - 10 10 900", "2 100 - 10 60 4", "3 150 - 10 60 4", "4 200 - 10 60 900"));
}

TEST_F(LogCases, RealLogsAreTheSameJobsAfterConverting) {
    for (const std::string_view name : {kSdscLog, std::string_view("as-found/theta_2023.swf")}) {
        const auto path = realLog(name);
        if (!path) GTEST_SKIP() << name << " is absent; set TOROSCOPE_WORKLOADS to its folder";
        JobLog source = readLog(*path);
        std::erase_if(source.records, [](const auto& job) { return !job.skipReason().empty(); });
        const JobLog copy = readLog(text(workloadAsSwf(*prepare(*path, "seed = 1").setup)));
        EXPECT_TRUE(linesOf(copy) == linesOf(source)) << name;
        EXPECT_EQ(copy.machineSize, source.machineSize);
    }
}

} // namespace
} // namespace toroscope::test
