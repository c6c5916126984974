#include "core/machine/switched/lines.h"
#include "core/report/report.h"
#include "core/report/swf_out.h"
#include "core/workload/log_preview.h"
#include "tests/support/bad_input.h"
#include "tests/support/paths.h"
#include "tests/support/swf_text.h"
#include "tests/support/temp_folder.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <sstream>

namespace toroscope::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

class Importing : public testing::Test {
protected:
    using Refusals = std::vector<std::pair<std::string, std::string>>;

    JobLog read(std::string_view text, std::string_view columns = {}) const {
        return readLog(folder.write("log", text), ColumnMap::parse(columns));
    }
    /// Each record as "id submit run estimate size", in seconds.
    static std::vector<std::string> linesOf(const JobLog& log) {
        std::vector<std::string> lines;
        lines.reserve(log.records.size());
        for (const LogRecord& job : log.records)
            lines.push_back(fmt::format("{} {} {} {} {}", job.name, exactSeconds(job.submit),
                                        exactSeconds(job.run), exactSeconds(job.estimate),
                                        job.processors));
        return lines;
    }
    std::vector<std::string> jobs(std::string_view text, std::string_view columns = {}) const {
        return linesOf(read(text, columns));
    }
    void expectRefusals(const Refusals& cases, std::string_view columns = {}) const {
        for (const auto& each : cases)
            EXPECT_THAT(inputErrorOf([&] { read(each.first, columns); }), HasSubstr(each.second));
    }
    RunSetupPtr setupFor(std::string_view text, std::string_view toml = "seed = 1") const {
        Scenario scenario = scenarioOf(toml);
        scenario.settings.set("workload", folder.write("log", text).string());
        return setupOf(scenario);
    }
    static std::string jobsCsvOf(const RunSetupPtr& setup) {
        std::ostringstream out;
        writeJobsCsv(out, *setup, runToEnd(setup, Keep::Steps).steps);
        return out.str();
    }

    static constexpr std::string_view kSacct =
        "nnodes|JOBID|JobName|State|Submit|Start|Elapsed|Timelimit|NodeList\n"
        "4|7|a | b|CANCELLED by "
        "1000|2024-03-05T10:00:00|2024-03-05T10:00:05|1-02:03:04|2-00:00:00|n[1-4]\n"
        "1|7.batch|batch|CANCELLED|2024-03-05T10:00:05|2024-03-05T10:00:05|1-02:03:04||n1\n"
        "4|7.extern|extern|COMPLETED|2024-03-05T10:00:05|Unknown|00:01||n[1-4]\n"
        "1.50K|8_3|=1+1|COMPLETED|2024-03-05T10:01:00|2024-03-05T10:01:00|10:30|UNLIMITED|n[0001-"
        "1536]\n"
        "1|8_3.0|x|COMPLETED|2024-03-05T10:01:00|2024-03-05T10:01:00|10:30||n1\n"
        "1.46K|9+1|\"c|RUNNING|2024-03-05T10:02:00|2024-03-05T10:02:00|00:00:09|Partition_Limit|m["
        "1-1500]\n"
        "2-4|10_[1-5%2]|d|PENDING|2024-03-05T10:03:00|None|00:00:00|30:00|None assigned\n";
    TempFolder folder;
};

TEST_F(Importing, SacctAsItReallyComes) {
    std::string parsable;
    for (const char letter : kSacct)
        parsable += letter == '\n' ? "|\n" : std::string(1, letter);
    for (const JobLog& log :
         {read(kSacct), read(parsable), readLog(folder.writeGzip("a.gz", kSacct))}) {
        EXPECT_THAT(linesOf(log), ElementsAre("7 36000 93784 172800 4", "8_3 36060 630 630 1536",
                                              "9+1 36120 9 9 1500", "10_[1-5%2] 36180 0 1800 2"));
        EXPECT_EQ(dateText(*log.calendarOrigin, log.records[0].start), "2024-03-05 10:00:05");
        EXPECT_EQ(log.records[3].start, kNever);
        EXPECT_EQ(log.details[0].title, "a | b");
        EXPECT_EQ(log.details[0].nodes, "n[1-4]");
        EXPECT_EQ(log.details[2].title, "\"c");
        EXPECT_EQ(log.machineSize, 4 + 1536 + 1500);
    }
    const auto workload = setupFor(kSacct, "network = 'flat'\ndims = 4000")->workload;
    EXPECT_EQ(workload->recordsRead, 7);
    EXPECT_THAT(workload->skipped, ElementsAre(Pair("a job step", 3), Pair("no run time", 1)));
}

TEST_F(Importing, BytesThatAreNotUtf8KeepIdsApart) {
    const JobLog log = read("JobID|JobName|Submit|Elapsed|NNodes\n"
                            "M\xFCller|caf\xE9|2024-03-05T00:00:01|00:10|1\n"
                            "M\xF6ller|Zoë 日本 \x80\x1B|2024-03-05T00:00:01|00:10|1\n");
    ASSERT_EQ(log.records.size(), 2U);
    EXPECT_EQ(log.records[0].name, "M%XFCller");
    EXPECT_EQ(log.records[1].name, "M%XF6ller");
    EXPECT_EQ(log.details[0].title, "caf%XE9");
    EXPECT_EQ(log.details[1].title, "Zoë 日本 %X80?");
}

TEST_F(Importing, SacctBarsGoBackToTheirOwnCells) {
    const JobLog log = read("JobID|JobName|Submit|Constraints|Elapsed|NNodes|SubmitLine\n"
                            "1|a|b|2024-03-05T00:00:01|x|y|z|00:10|2|ls | wc\n");
    EXPECT_THAT(linesOf(log), ElementsAre("1 1 10 10 2"));
    EXPECT_EQ(log.details[0].title, "a|b");
    EXPECT_THAT(jobs("1|a|b|2024-03-05T00:00:01|00:10|2\n1.0|c|2024-03-05T00:00:01|00:10|2\n",
                     "id=1,name=2,submit=3,run=4,size=5"),
                ElementsAre("1 1 10 10 2"));
}

TEST_F(Importing, SacctInOtherFormsAndJoinedEndToEnd) {
    const std::string titles = "JobID|Submit|ElapsedRaw|TimelimitRaw|NCPUS|NodeList\n";
    const JobLog log =
        read(titles + "1|1709632800|30|2|96|n[1-3]\n" + titles + "1|1709632800|60|2|96|n[1-3]\n");
    EXPECT_THAT(linesOf(log), ElementsAre("1 36000 60 120 3"));
    EXPECT_THAT(log.warnings, ElementsAre(HasSubstr("1 row left out")));
    expectRefusals({
        {"JobID|Elapsed|NCPUS\n1|00:10|4\n", "log:1: this sacct output lacks Submit and NNodes"},
        {"JobID  NNodes\n-----  ------\n1  2\n", "cut these columns to fit a screen"},
        {titles + "1|1709632800|30\n", "log:2: the row has 3 cells in place of 6"},
        {titles + "1|1709632800|30|2|96|n1|x\n", "log:2: the row has 7 cells in place of 6"},
        {titles + "1.0|1709632800|30|2|96|n1\n", "has only job steps"},
    });
}

TEST_F(Importing, BatsimWorkloads) {
    const std::string text = R"({"jobs": [
        {"id": "w!b", "subtime": 2.5, "walltime": 100, "res": 4, "profile": "twice", "extra": {"res": 9}},
        {"id": 1, "subtime": 0, "walltime": -1, "res": 2, "profile": 10},
        {"id": 2, "subtime": 3, "res": 2, "profile": "mpi"}], "nb_res": 32, "profiles": {
        "10": {"type": "delay", "delay": 10.25}, "mpi": {"type": "parallel", "cpu": [1, 2]},
        "twice": {"type": "composed", "repeat": 2, "seq": ["10", "10"]}}})";
    const JobLog log = read(text);
    EXPECT_THAT(linesOf(log), ElementsAre("1 0 10.25 10.25 2", "w!b 2.5 41 100 4", "2 3 0 0 2"));
    EXPECT_EQ(log.machineSize, 32);
    EXPECT_THAT(log.warnings,
                ElementsAre(HasSubstr(R"(1 job skipped: a profile of type "parallel")")));

    const std::string job = R"({"subtime":0,"res":1,"profile":"p"})";
    const std::string oneLongLine =
        fmt::format(R"({{"jobs":[{}],"profiles":{{"p":{{"delay":1}}}}}})",
                    fmt::join(std::vector(40'000, job), ","));
    EXPECT_EQ(read(oneLongLine).records.size(), 40'000U);
    expectRefusals({
        {text.substr(0, 120), "log:3: not valid JSON"},
        {"```json\n" + text, "remove the lines of ```"},
        {R"({"a": 1})", "not a Batsim workload"},
        {"{\"jobs\": [\n{\"res\": \"many\"}]}", R"(log:2: res "many" is not a number)"},
        {R"({"jobs": [{"res": 1}]})", R"(has no "subtime")"},
        {R"({"jobs": [)" + job + "]}", R"(profile "p" is used, but is not under)"},
        {R"({"jobs": [)" + job + R"(], "profiles": {"p": {"seq": ["p"]}}})", "includes itself"},
        {R"({"jobs": [)" + job + R"(], "profiles": {"p": {"delay": 1e99}}})", "out of range"},
        {R"({"a":)" + std::string(100'000, '['), "nested over 64 deep"},
        {R"({"a":")" + std::string(2'000'000, 'x'), "a value is longer than 1 MB"},
    });
}

TEST_F(Importing, BatsimTablesByOldAndNewNames) {
    for (const std::string_view titles :
         {"allocated_processors,execution_time,jobID,requested_number_of_processors,"
          "requested_time,starting_time,submission_time\n",
          "allocated_resources,execution_time,job_id,requested_number_of_resources,"
          "requested_time,starting_time,submission_time\n"}) {
        const JobLog log =
            read(std::string(titles) + "0-1 5,6.5,1.0,3,-1,45002,45001\n,,2,9,5,,45003\n");
        EXPECT_THAT(linesOf(log), ElementsAre("1.0 45001 6.5 6.5 3", "2 45003 0 5 9"));
        EXPECT_EQ(log.details[0].nodes, "0-1 5");
        EXPECT_EQ(log.records[0].start, 45002s);
    }
}

TEST_F(Importing, TablesAsPeopleSaveThem) {
    const std::vector<std::pair<std::string, std::string>> files{
        {"submit,run,size\n0,90,4\n30,1800,1024\n", ""},
        {"Our jobs\nExported;2024-03-05;rows;2\n\nSubmit time;Run time "
         "(min);Nodes\n0;1,5;4\n30;30;1 024\n",
         ""},
        {"arrival\tdurationHours\tcores\n0\t0.025\t4\n30\t0.5\t1024\n", ""},
        {"submit,run,size\ns,min,\n0,1.5,4\n30,30,1024\n", ""},
        {"submit,walltime,shape\n0,1m 30s,2x2\n30,0:30:00,16×8×8\n", ""},
        {"submit,start,end,size\n0,5,95,2x2\n30,30,1830,1024.0\n", ""},
        {"submit,run,size,estimate\n-,-,-,\n0,90,4,\u22121\n30,1800,1024,\n", ""},
        {"note,submit,run,size\ntotal,0,90,4\n,30,1800,1024\nTotal,30,1890,1028\n", ""},
        {";submit;run;size\n0;0;90;4\n1;30;1800;1024\n", ""},
        {"a,4,0,1:30\nb,1024,30,30:00\n", "submit=3,run=4,size=2,run-unit=min"},
        {"Wann,Wie lange,Knoten\n0,90,4\n30,1800,1024\n", "submit=1,run=wie lange,size=KNOTEN"},
        {"Wann,Wie lange,Knoten\n0,90,4\n30,1800,1024\n", "submit=1,run=2,size=3"},
        {"submit;run;size\n0;90;4\n30;1.800;1.024\n", "decimal=comma"},
        {"submit,run,size,id\n0,90,4,a\n30000,1800,1024,b\n", "submit-unit=ms,id=none"},
    };
    for (const auto& [text, columns] : files)
        EXPECT_THAT(jobs(text, columns), ElementsAre("1 0 90 90 4", "2 30 1800 1800 1024")) << text;
}

TEST_F(Importing, DatesInEverySpelling) {
    for (const char* date : {"2024-03-15T14:30:00", "2024/03/15 14:30", "15.03.2024 14:30:00",
                             "15/03/2024 14:30", "3/15/24 2:30 PM", "15 Mar 2024 14:30:00.000",
                             "\"March 15, 2024 2:30 pm\"", "Fri Mar 15 14:30:00 2024",
                             "15-Mar-24 14:30", "2024-03-15T14:30:00-05:00", "2024-03-15 14:30Z"}) {
        const JobLog log = read(fmt::format("submit,run,size\n{},1,1\n", date));
        EXPECT_EQ(dateText(*log.calendarOrigin, log.records[0].submit), "2024-03-15 14:30:00")
            << date;
    }
    const JobLog serial = read("submit,run,size\n45366.6041666667,1,1\n", "dates=serial");
    EXPECT_EQ(dateText(*serial.calendarOrigin, serial.records[0].submit), "2024-03-15 14:30:00");
    EXPECT_THAT(jobs("submit,run,size\n2024-03-31T01:30+01:00,1,1\n2024-03-31T03:30+02:00,1,1\n"),
                ElementsAre("1 5400 1 1 1", "2 9000 1 1 1"));
}

TEST_F(Importing, ALateDateSettlesWhetherTheDayComesFirst) {
    std::string text = "submit,run,size\n";
    for (int row = 0; row < 3000; ++row)
        text += "03/05/2024,1,1\n";
    EXPECT_EQ(dateText(*read(text + "03/13/2024,1,1\n").calendarOrigin, 0s), "2024-03-05 00:00:00");
    EXPECT_EQ(dateText(*read(text, "dates=day-first").calendarOrigin, 0s), "2024-05-03 00:00:00");
    expectRefusals(
        {{text, "log:2: submit time \"03/05/2024\" could have its day or its month first; "
                "choose dates=day-first or dates=month-first"}});
}

TEST_F(Importing, WhatIsAmbiguousOrWrongIsNamed) {
    const std::string titles = "submit,run,size\n";
    expectRefusals({
        {titles + "13/03/2024,1,1\n03/14/2024,1,1\n",
         "log:3: submit time \"03/14/2024\" is not a date with the day first"},
        {titles + "2024-02-30,1,1\n", "is not a number of seconds, or a date"},
        {titles + "2024-03-15,1,1\n5,1,1\n",
         "is a number, but the first time in the file is a date"},
        {titles + "2024-03-15 10:00Z,1,1\n2024-03-15 10:00,1,1\n", "is a date with no time zone"},
        {titles + "45366.5,1,1\n45367,1,1\n", "choose submit-unit=s or dates=serial"},
        {titles + "1709632800000,1,1\n", "choose submit-unit=ms"},
        {titles + "10:30:00,1,1\n", "has no date"},
        {titles + "0,1:30,1\n", "choose run-unit=h or run-unit=min"},
        {titles + "0,\"1,500\",1\n",
         "could be 1500 or 1.500; choose decimal=point or decimal=comma"},
        {"submit\trun\tsize\n0\t1.800\t1\n", "could be 1.800 or 1800"},
        {titles + "0,#VALUE!,1\n", R"(log:2: run time "#VALUE!" is not a number)"},
        {titles + "0,1,1.024\n", R"(size "1.024" is not a whole number)"},
        {titles + "0,1,5,1\n", "the row has 4 cells, but there are 3 titles"},
        {titles + "0,1,1\n0,1", "log:3: the row has 2 cells in place of 3"},
        {titles, "has titles but no jobs"},
        {"submit,run,run,size\n0,1,2,3\n", "columns 2 and 3 could both be the run time"},
        {"submit,size\n0,1\n", "no column is titled as the run time"},
        {"0,1,1\n", "choose columns by number or title"},
        {"submit,run,size,shape\n0,1,9,2x2\n", "size 9 is more than shape 2x2 holds"},
    });
    expectRefusals({{"0,1,1\n", "columns has run=9, but there are 3 columns"}}, "run=9");
    expectRefusals({{titles + "0,1,1\n", "no column has that title"}}, "size=NNodes");
    expectRefusals({{titles, R"(did you mean "submit"?)"}}, "sumbit=1");
    expectRefusals({{titles, "numbered from 1"}}, "submit=0");
    expectRefusals({{titles, "given twice"}}, "run=1,run=2");
}

TEST_F(Importing, TheCensusCountsWhatARunSkips) {
    const std::string text = "submit,run,size\n0,5,1\n1,n/a,1\n,5,1\n2,5,0\n3,NaN,1\n";
    const LogCensus census = countLog(folder.write("a.csv", text), {});
    EXPECT_EQ(census.usable, 1);
    EXPECT_THAT(census.skipped,
                ElementsAre(Pair("no run time", 2), Pair("no size", 1), Pair("no submit time", 1)));
    EXPECT_EQ(setupFor(text)->workload->skipped, census.skipped);
}

TEST_F(Importing, SwfIsKnownUnderAnyName) {
    const JobLog log = read("; MaxProcs: 8\n" + swfRecord(1, 5, 10, 2), "submit=1");
    EXPECT_THAT(linesOf(log), ElementsAre("1 5 10 10 2"));
    EXPECT_THAT(log.warnings, ElementsAre(HasSubstr("columns has no effect")));
    EXPECT_THAT(jobs(swfRecord("a", 5, 10, 2)), ElementsAre("a 5 10 10 2"));
}

TEST_F(Importing, ShapesAndTopologiesAreAskedFor) {
    const std::string text = "submit,run,shape,topology\n0,5,1x8,mesh\n0,5,9x1,\n";
    const auto workload = setupFor(text, "scale = 'fit'")->workload;
    EXPECT_THAT(workload->requests, ElementsAre(Request{8, {8, 1, 1}, Topology::Mesh}));
    EXPECT_THAT(workload->rejected.at(0).reason, HasSubstr("shape 9x1 does not fit"));
    EXPECT_EQ(setupFor(text, "scale = 2")->workload->jobs.at(0).size, 16);
}

TEST_F(Importing, OurOwnOutputsGiveTheSameRunAgain) {
    const auto schedule = [](const RunSetupPtr& setup) {
        std::string text = jobsCsvOf(setup);
        const std::string name = ',' + setup->workload->name;
        for (auto at = text.find(name); at != std::string::npos; at = text.find(name, at))
            text.erase(at, name.size());
        return text;
    };
    const RunSetupPtr first = setupOf("jobs = 60\ntorus-fraction = 0.5");
    EXPECT_EQ(schedule(setupFor(jobsCsvOf(first), "seed = 9")), schedule(first));
    const std::string grid = "network = 'grid-mesh'\npattern = 'all-to-all'\njobs = 20";
    EXPECT_EQ(schedule(setupFor(workloadAsSwf(*setupOf(grid)), grid)), schedule(setupOf(grid)));
}

TEST_F(Importing, ExportsKeepNamesAsTextAndHeadersWhole) {
    const RunSetupPtr setup = setupFor(kSacct, "network = 'flat'\ndims = 4000");
    EXPECT_THAT(jobsCsvOf(setup), HasSubstr(",finished,'=1+1\n"));
    EXPECT_EQ(read(jobsCsvOf(setup)).details[1].title, "=1+1");
    EXPECT_THAT(workloadAsSwf(*setup), HasSubstr("; UnixStartTime: 1709596800\n"));
    EXPECT_THAT(workloadAsSwf(*setup),
                HasSubstr("\n1 36000 5 93784 4 -1 -1 4 172800 -1 5 -1 -1 -1 -1 -1 -1 -1 ; 7\n"));
    const std::string copy =
        workloadAsSwf(*setupFor("; Copyright us\n; MaxProcs: 8\n" + swfRecord(1, 5, 10, 2)));
    EXPECT_THAT(copy, HasSubstr("; Source: Copyright us\n"));
    EXPECT_EQ(read(copy).machineSize, 8);
}

TEST_F(Importing, FilesAsFoundHaveTheirPublishedCounts) {
    for (const auto& [name, records, runnable] :
         {std::tuple{"as-found/sacct-parsable2.txt", 5, 2},
          std::tuple{"as-found/batsim_paper_workload_seed1.json", 800, 800}}) {
        const auto path = realLog(name);
        if (!path) GTEST_SKIP() << name << " is absent; set TOROSCOPE_WORKLOADS to its folder";
        Scenario scenario;
        scenario.settings.set("workload", path->string());
        const auto workload = setupOf(scenario)->workload;
        EXPECT_EQ(workload->recordsRead, records);
        EXPECT_EQ(std::ssize(workload->jobs), runnable);
    }
}

} // namespace
} // namespace toroscope::test
