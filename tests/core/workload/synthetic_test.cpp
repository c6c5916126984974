#include "core/workload/synthetic.h"

#include <gmock/gmock.h>

#include <bit>

namespace toroscope::test {
namespace {

std::vector<LogRecord> manySyntheticJobs(SizeMix sizes, int machineSize = 512) {
    return synthesize({.jobs = 50'000,
                       .machineSize = machineSize,
                       .sizes = sizes,
                       .meanGap = 10,
                       .meanRun = 100});
}

template <typename Measure>
double meanOverRecords(const std::vector<LogRecord>& records, Measure measure) {
    double sum = 0;
    for (const LogRecord& record : records)
        sum += measure(record);
    return sum / static_cast<double>(records.size());
}

TEST(Synthetic, EveryMixKeepsItsMeansAndFitsTheMachine) {
    for (const SizeMix sizes : {SizeMix::Uniform, SizeMix::Decreasing, SizeMix::Realistic}) {
        for (const int machineSize : {1, 3, 100}) {
            const auto jobs = manySyntheticJobs(sizes, machineSize);
            EXPECT_NEAR(toSeconds(jobs.back().submit) / 50'000, 10, 0.2);
            EXPECT_NEAR(meanOverRecords(jobs, [](auto& job) { return toSeconds(job.run); }), 100,
                        3);
            const auto [least, most] = std::ranges::minmax(jobs, {}, &LogRecord::processors);
            EXPECT_EQ(least.processors, 1);
            EXPECT_EQ(most.processors, machineSize);
        }
    }
}

TEST(Synthetic, UniformSizesAverageHalfTheMachine) {
    const auto jobs = manySyntheticJobs(SizeMix::Uniform);
    EXPECT_NEAR(meanOverRecords(jobs, [](auto& job) { return job.processors; }), 256.5, 3);
}

TEST(Synthetic, DecreasingSizesFollowTheirFourRanges) {
    const auto jobs = manySyntheticJobs(SizeMix::Decreasing);
    for (const auto& range : {std::pair(64, 0.4), std::pair(128, 0.6), std::pair(256, 0.8)})
        EXPECT_NEAR(meanOverRecords(jobs, [&](auto& job) { return job.processors <= range.first; }),
                    range.second, 0.01);
}

TEST(Synthetic, RealisticJobsLookLikeALog) {
    const auto jobs = manySyntheticJobs(SizeMix::Realistic);
    const auto share = [&](auto holds) { return meanOverRecords(jobs, holds); };
    EXPECT_NEAR(share([](auto& job) { return job.processors <= 16; }), 0.75, 0.01);
    EXPECT_GT(share([](auto& job) { return std::has_single_bit(unsigned(job.processors)); }), 0.75);
    // An exponential would put 0.005% here.
    EXPECT_GT(share([](auto& job) { return toSeconds(job.run) > 1000; }), 0.004);
    EXPECT_EQ(share([](auto& job) { return job.estimate >= job.run; }), 1);
    EXPECT_NEAR(share([](auto& job) { return toSeconds(job.estimate); }), 300, 10);
}

} // namespace
} // namespace toroscope::test
