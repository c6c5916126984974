#include "tests/support/played_run.h"

#include "tests/support/scenario_text.h"

namespace toroscope::test {

PlayedRun::PlayedRun(std::string_view toml, std::size_t steps) : m_timeline(setupOf(toml)) {
    m_timeline.extend(steps);
}

SnapshotPtr PlayedRun::at(Moment moment) {
    m_timeline.seek(moment);
    return std::make_shared<const Snapshot>(m_timeline.snapshot());
}

std::string threeJobs(std::string_view more) {
    return R"(
network = "flat"
dims = "4"
scheduler = "fcfs"
[[job]]
id = 1
submit = 0
run = 100
size = 2
[[job]]
id = 2
submit = 10
run = 100
size = 4
[[job]]
id = 3
submit = 20
run = 200
size = 1
)" + std::string(more);
}

} // namespace toroscope::test
