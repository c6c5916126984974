#pragma once

#include "app/common/command.h"
#include "core/studies/experiment/experiment.h"

namespace toroscope::cli {

/// The flags that say what a sweep is: where it starts from, what varies, and how often it runs.
class ExperimentOptions {
public:
    /// The options refer to this object.
    void addTo(std::vector<Option>& options);
    /// The file or ready experiment, with the flags laid over it. Its sources are that file and all
    /// that it names, even where a flag gives another. Throws InputError.
    sweep::Experiment load() const;

private:
    void addVariant(std::string_view text);
    void takeTopology();
    sweep::Experiment assembled() const;
    sweep::Experiment opened() const;
    void varyAsAsked(sweep::Experiment& experiment) const;
    void replicateAsAsked(sweep::Replication& replication) const;
    void allowCommands(sweep::Experiment& experiment) const;

    /// A `--vary`, or the `--variant`s of one key.
    struct Varied {
        sweep::Variation variants;
        std::optional<std::string> values;
    };

    std::optional<std::filesystem::path> m_file;
    std::optional<std::filesystem::path> m_secondFile;
    std::optional<std::string> m_ready;
    std::optional<std::string> m_branch;
    std::vector<Override> m_overrides;
    bool m_allowsCommand = false;
    std::vector<Varied> m_varied;
    std::optional<int> m_seeds;
    std::optional<int> m_windows;
    std::optional<int> m_atLeast;
    std::optional<double> m_within;
    std::optional<std::string> m_metric;
    std::optional<sweep::Baseline> m_baseline;
};

} // namespace toroscope::cli
