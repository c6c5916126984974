#include "core/base/text.h"
#include "core/studies/experiment/experiment_file.h"

namespace toroscope::sweep {

std::vector<ReadyExperiment> readyExperiments() {
    struct File {
        std::string name;
        std::string_view text;
    };
    const std::vector<File> files{
#include "experiment_files.inc"
    };
    std::vector<ReadyExperiment> ready;
    ready.reserve(files.size());
    for (const File& file : files) {
        const std::size_t start = file.name.find('-') + 1;
        ready.push_back({file.name.substr(start, file.name.rfind('.') - start),
                         parseExperiment(file.text, file.name)});
    }
    return ready;
}

Experiment readyExperiment(std::string_view name) {
    const auto all = readyExperiments();
    return all[indexOfName("ready experiment", name, all, &ReadyExperiment::name)].experiment;
}

} // namespace toroscope::sweep
