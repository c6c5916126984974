#include "core/studies/experiment/journal_sets.h"
#include "core/studies/experiment/runner.h"
#include "core/studies/experiment/sweep_report.h"
#include "tests/support/bad_input.h"
#include "tests/support/paths.h"
#include "tests/support/temp_folder.h"

#include <gmock/gmock.h>

#include <fstream>

// The journals were made by version 0.1.0. Never edit them; add others.

namespace toroscope::sweep::frozen_test {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

class FrozenJournal : public testing::Test {
protected:
    static std::filesystem::path frozen(const std::string& name) {
        return test::sourceDir() / "tests/core/frozen" / name;
    }
    static std::vector<std::filesystem::path> shards() {
        return journalsOf(frozen("sweep-format-1.csv"));
    }
    /// Its first lines, with `old` replaced in the heading.
    std::filesystem::path copyOf(int shard, int lines, const std::string& old = "0.1.0",
                                 const std::string& now = "0.0.9") const {
        std::ifstream file(shards().at(shard - 1));
        std::string text;
        for (std::string line; lines-- > 0 && std::getline(file, line);)
            text += line + '\n';
        return folder.write(std::to_string(shard), text.replace(text.find(old), old.size(), now));
    }
    static Plan plan() {
        Experiment experiment = mergeJournals(shards()).experiment();
        experiment.base.settings.set("workload", frozen("sweep-log.swf").string());
        return Plan(experiment);
    }

    test::TempFolder folder;
};

TEST_F(FrozenJournal, MergesWholeWithoutItsLog) {
    const Results results = mergeJournals(shards());
    ASSERT_TRUE(results.isComplete());
    EXPECT_EQ(results.experiment().title, "A frozen sweep");
    const RunRecord& run = *results.runsOf(0).front();
    EXPECT_EQ(run.values[metricIndex("utilization")], 0.469008739650414);
    EXPECT_EQ(run.values[metricIndex("capacity.no-links")], 0.2932382704691812);
    EXPECT_EQ(std::tie(run.seed, run.from, run.to, run.logHash),
              std::tuple("1", "3", "507", "crc32:99236d1d"));
    EXPECT_EQ(versionsOf(results), "0.1.0");
    EXPECT_EQ(mixedVersionsWarning(results), std::nullopt);
}

TEST_F(FrozenJournal, AnotherVersionsRunsAreItsOwnAndNeedNoWarning) {
    const Results results = mergeJournals(std::array{copyOf(1, 3), copyOf(2, 3)});
    EXPECT_THAT(pointsCsv(results), HasSubstr(",0.0.9,"));
    EXPECT_THAT(sweepWarnings(results), Not(Contains(HasSubstr("versions"))));
}

TEST_F(FrozenJournal, AnotherVersionResumesItAndSaysThatTheRunsAreMixed) {
    const std::array journals{copyOf(1, 2), copyOf(2, 3)};
    const Plan same = plan();
    {
        Journal journal(journals[0], same, {1, 2});
        EXPECT_EQ(journal.earlierRuns().size(), 1U);
        runSweep(same, {.shard = {1, 2}, .journal = &journal});
    }
    const Results results = mergeJournals(journals);
    EXPECT_EQ(sweepTable(results), sweepTable(mergeJournals(shards())));
    EXPECT_EQ(versionsOf(results.runsOf(0)), "0.0.9");
    EXPECT_THAT(pointsCsv(results), HasSubstr(",0.0.9 and " TOROSCOPE_VERSION ","));
    EXPECT_THAT(sweepWarnings(results),
                Contains(HasSubstr("made by versions 0.0.9 and " TOROSCOPE_VERSION)));
}

TEST_F(FrozenJournal, ARunThatWasMeasuredWronglyIsMadeAgain) {
    const std::string seed = R"("seed":"1",)";
    EXPECT_EQ(Journal(copyOf(1, 3, seed, seed), plan(), {1, 2}).earlierRuns().size(), 2U);
    const auto stuck = copyOf(1, 3, seed, seed + R"("cannot_cope":true,)");
    EXPECT_EQ(Journal(stuck, plan(), {1, 2}).earlierRuns().size(), 1U);
}

TEST_F(FrozenJournal, ARunKeepsItsVersionInAnotherJournal) {
    const RunRecordPtr old = readJournal(copyOf(1, 2)).runs.at(0);
    Journal(folder / "new", plan()).append(*old);
    EXPECT_EQ(readJournal(folder / "new").runs.at(0)->version, "0.0.9");
}

TEST_F(FrozenJournal, OneThatKnewItsNodeMapOnlyByNameMergesButIsNotResumed) {
    const Results results = mergeJournals(journalsOf(frozen("sweep-node-map.csv")));
    ASSERT_TRUE(results.isComplete());
    EXPECT_EQ(results.estimate(0, metricIndex("jobs_completed"))->mean, 5);

    Experiment experiment = results.experiment();
    experiment.base.settings.set("workload", frozen("sweep-node-map.sacct").string());
    experiment.base.settings.set("node-map", folder.write("nodes.csv", "edited").string());
    std::filesystem::copy(frozen("sweep-node-map.csv.journal"), folder / "copy");
    EXPECT_THAT(test::inputErrorOf([&] { Journal(folder / "copy", Plan(experiment)); }),
                HasSubstr("from an earlier Toroscope"));
}

TEST_F(FrozenJournal, ItsLogIsAnInputWhereverBothWereCopied) {
    EXPECT_THAT(mergeJournals(shards()).experiment().inputFiles(),
                Contains(frozen("sweep-log.swf")));
}

TEST_F(FrozenJournal, ANewerFormatIsStillRefused) {
    const auto newer = copyOf(1, 3, R"("format":1)", R"("format":2)");
    EXPECT_THAT(test::inputErrorOf([&] { readJournal(newer); }), HasSubstr("a newer Toroscope"));
}

} // namespace toroscope::sweep::frozen_test
