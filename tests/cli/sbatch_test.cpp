#include "tests/cli/command_test.h"

#include <sstream>

namespace toroscope::test::sbatch_command {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// Stand-ins for sbatch and scontrol, the only programs on the PATH. They note their arguments.
class Sbatch : public CommandTest {
protected:
    void SetUp() override {
        program("sbatch", R"(echo "$* $SBATCH_ARRAY_INX" >>calls
            case "$*" in *--clusters=*) echo '41;north' ;; *) echo 41 ;; esac)");
    }

    void program(const std::string& name, const std::string& script) const {
        permissions(folder.write("bin/" + name, "#!/bin/sh\n" + script + '\n'),
                    std::filesystem::perms::owner_all);
    }

    int submit(const std::string& flags) {
        folder.write("calls", "");
        const std::string line = fmt::format(
            "cd '{}' && PATH=bin SBATCH_ARRAY_INX=7-9 '{}' sweep --jobs 9 --vary load=1 "
            "--seeds 3000 --out a.csv --slurm {} >stdout 2>stderr",
            folder.path().string(), CLI_PROGRAM, flags);
        const int status = std::system(line.c_str()); // NOLINT(concurrency-mt-unsafe): one thread
        std::istringstream calls(folder.read("calls"));
        shards.clear();
        merge.clear();
        std::getline(std::getline(calls, shards), merge);
        return WEXITSTATUS(status);
    }

    std::string shards;
    std::string merge;
};

TEST_F(Sbatch, NoOptionChangesWhatTheMergeIs) {
    ASSERT_EQ(submit(""), 0) << folder.read("stderr");
    const std::string plain = merge;
    EXPECT_THAT(plain, AllOf(HasSubstr("--dependency=afterany:41 "), Not(HasSubstr("7-9"))));
    for (const auto& [flags, forShards] : std::vector<std::pair<std::string, std::string>>{
             {"--sbatch=--dependency=afterok:7", "--dependency=afterok:7"},
             {"--sbatch=--dep=singleton", "--dependency=singleton"},
             {"--sbatch=-dafterok:7", "--dependency=afterok:7"},
             {"--sbatch=-d --sbatch=afterok:7", "--dependency=afterok:7"},
             {"--sbatch=--array=%4", "--array=1-16%4 "},
             {"--sbatch=-a1-8%2", "--array=1-8%2 "},
             {"--sbatch=--array=1-8 --shards 8", "--array=1-8 "},
             {"--sbatch=--output=mine-%a.log", "--output=mine-%a.log"},
             {"--sbatch=-QH", "--hold"},
             {"--sbatch=--quiet --sbatch=--parsable", "--array=1-16 "}}) {
        ASSERT_EQ(submit(flags), 0) << flags << folder.read("stderr");
        EXPECT_THAT(shards,
                    AllOf(HasSubstr(forShards), Not(HasSubstr("--quiet")), Not(HasSubstr(" -Q"))));
        EXPECT_EQ(merge, plain) << flags;
    }
}

TEST_F(Sbatch, TheMergeFollowsTheShardsToTheirClusterAndAloneIsWaitedFor) {
    ASSERT_EQ(submit("--sbatch=-Msouth,north --sbatch=--wait --sbatch=--time=5"), 0);
    EXPECT_THAT(shards, AllOf(HasSubstr("--clusters=south,north "), HasSubstr("--time=5"),
                              Not(HasSubstr("--wait"))));
    EXPECT_THAT(merge,
                AllOf(HasSubstr("--clusters=north "), HasSubstr("--time=5"), HasSubstr("--wait")));
}

TEST_F(Sbatch, WhatCannotWorkIsRefusedBeforeAnythingIsSubmitted) {
    for (const char* flags :
         {"--sbatch=--test-only", "--sbatch=--wrap=true", "--sbatch=-V", "--sbatch=--array=0-15",
          "--sbatch=--array=1-4 --shards 8", "--sbatch=--array=%0", "--sbatch=--dependency"}) {
        EXPECT_EQ(submit(flags), 2) << flags;
        EXPECT_THAT(folder.read("stderr"), HasSubstr("--sbatch: "));
        EXPECT_EQ(shards, "");
    }
}

TEST_F(Sbatch, ThereAreNoMoreShardsThanAnArrayMayHave) {
    ASSERT_EQ(submit("--shards 2500"), 0) << folder.read("stderr");
    EXPECT_THAT(shards, HasSubstr("--array=1-1000 "));
    EXPECT_THAT(folder.read("a.csv.slurm/shard.sh"), HasSubstr("TASK_ID/1000\""));
    program("scontrol", "echo 'MaxArraySize            = 1201'");
    ASSERT_EQ(submit("--shards 2500"), 0);
    EXPECT_THAT(shards, HasSubstr("--array=1-1200 "));
}

} // namespace toroscope::test::sbatch_command
