#include "app/cli/experiment_options.h"

#include "app/common/setting_options.h"
#include "core/base/text.h"
#include "core/scenario/prepare_program.h"
#include "core/scenario/program_settings.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/values.h"
#include "core/studies/experiment/experiment_file.h"
#include "core/studies/experiment/metrics.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope::cli {
namespace {

/// The variants of a file's variation that a `--vary` names.
sweep::Variation someVariantsOf(const sweep::Variation& all, std::string_view names) {
    sweep::Variation some{all.key, {}, {"--vary"}};
    const bool keepsCommas = names.find(';') != std::string_view::npos;
    for (const std::string_view name : splitAtAny(names, keepsCommas ? ";" : ","))
        some.levels.push_back(all.levels[all.indexNamed(name)]);
    return some;
}

} // namespace

void ExperimentOptions::addTo(std::vector<Option>& options) {
    const auto add = [&](const char* name, const char* valueName, const char* help,
                         std::function<void(const std::string&)> take, bool repeats = false) {
        options.push_back({name, valueName, help, "Experiment", std::move(take), repeats});
    };
    const auto count = [](std::optional<int>& into, const char* name) {
        return [&into, name](const std::string& text) {
            into = static_cast<int>(integerFrom(name, text, {1, sweep::kMostReplicates}));
        };
    };
    add("SCENARIO", "FILE", "A scenario, a bare log or an experiment. Flags win over it.",
        [this](const std::string& path) { m_file = path; });
    add("TOPOLOGY", "FILE", "A Slurm topology file, before or after SCENARIO.",
        [this](const std::string& path) { m_secondFile = path; });
    add("--ready", "NAME", "A ready experiment; see --list. The file, if any, is then its log.",
        [this](const std::string& name) { m_ready = name; });
    add("--branch", "NAME", "A branch of the scenario, in place of the one at its top level.",
        [this](const std::string& name) { m_branch = name; });
    add(
        "--vary", "KEY=A,B,C",
        "A setting and its values, or ranges such as 0.1..1:0.1 and 1..64:x2. Put semicolons "
        "between values that hold commas. May be repeated.",
        [this](const std::string& text) {
            const auto [key, values] = sweep::splitAtEquals(text, "load=0.5,0.7,0.9");
            m_varied.push_back({{std::string(key)}, std::string(values)});
        },
        true);
    add(
        "--variant", "[KEY=]NAME:SETTINGS",
        "Settings that change together, as in '2D: network=grid-mesh; dims=32x32'. Give one for "
        "each variant.",
        [this](const std::string& text) { addVariant(text); }, true);
    add("--seeds", "N", "Run each point with N seeds.", count(m_seeds, "seeds"));
    add("--windows", "N", "Run each point on N stretches of the log.", count(m_windows, "windows"));
    add("--within", "SHARE",
        "Stop replicating a point once the 95% interval is within this share of the mean, such as "
        "5%. --seeds [100] or --windows is then the limit.",
        [this](const std::string& text) { m_within = sweep::precisionFrom(text); });
    add("--at-least", "N", "Replicates before --within may stop. [5]",
        count(m_atLeast, "at-least"));
    add("--metric", "NAME", "The key of run to show, compare and judge --within by. [utilization]",
        [this](const std::string& name) {
            m_metric = sweep::metricTable()[sweep::metricIndex(name)].name;
        });
    add("--baseline", "KEY=VALUE", "Compare the key's other values with this one, in pairs.",
        [this](const std::string& text) {
            const auto [key, level] = sweep::splitAtEquals(text, "network=torus");
            m_baseline = {std::string(key), std::string(level), {"--baseline"}};
        });
    addSettingOptions(options, m_overrides);
    addAllowCommandOption(options, m_allowsCommand);
}

void ExperimentOptions::addVariant(std::string_view text) {
    const Origin origin{"--variant"};
    const auto colon = text.find(':');
    if (colon == std::string_view::npos)
        throw InputError(inQuotes(text) + " has no name; write it as in "
                                          "'2D: network=grid-mesh; dims=32x32'");
    std::string_view key = "variant";
    std::string_view name = text.substr(0, colon);
    if (name.find('=') != std::string_view::npos)
        std::tie(key, name) = sweep::splitAtEquals(name, {});
    auto varied = std::ranges::find_if(
        m_varied, [&](const Varied& other) { return !other.values && other.variants.key == key; });
    if (varied == m_varied.end())
        varied = m_varied.insert(varied, Varied{{std::string(key), {}, origin}});
    varied->variants.addVariant(name, sweep::settingsFrom(text.substr(colon + 1), origin));
}

sweep::Experiment ExperimentOptions::opened() const {
    if (m_file && m_file->empty()) throw InputError("the scenario's file name is empty");
    const bool isExperiment = m_ready || (m_file && sweep::holdsExperiment(*m_file));
    if (!isExperiment) {
        Study study = m_file ? openScenario(*m_file).study : Study{};
        if (m_branch)
            study.shown = blaming({"--branch"}, [&] { return study.indexNamed(*m_branch); });
        return {.title = study.scenario().title,
                .base = study.scenario(),
                .sources = inputFilesOf(study)};
    }
    if (m_branch) throw InputError({"--branch"}, "an experiment has no branches");
    if (!m_ready) return sweep::openExperiment(*m_file);
    auto experiment = blaming({"--ready"}, [&] { return sweep::readyExperiment(*m_ready); });
    if (m_file) {
        const OpenedScenario log = openScenario(*m_file);
        if (!log.isBareLog)
            throw InputError({m_file->string()}, "with --ready, the file must be a log");
        experiment.base.settings.set("workload", log.scenario.text("workload"), {m_file->string()});
    }
    return experiment;
}

void ExperimentOptions::varyAsAsked(sweep::Experiment& experiment) const {
    // A flag wins over the file, even where the file varies that setting.
    for (const Override& flag : m_overrides)
        if (const auto index = experiment.variationOf(flag.name)) {
            sweep::Variation& pinned = experiment.variations[*index];
            pinned = {flag.name, {}, flag.origin};
            pinned.addValues(flag.text);
        }
    std::vector<std::string> keys;
    for (const Varied& varied : m_varied) {
        const std::string& key = varied.variants.key;
        if (std::ranges::count(keys, key) > 0) throw InputError(key + " is varied twice");
        if (std::ranges::count(m_overrides, key, &Override::name) > 0)
            throw InputError(fmt::format("{0} is both varied and fixed by --{0}", key));
        keys.push_back(key);
        const auto index = experiment.variationOf(key);
        const bool picks = index && experiment.variations[*index].setting() == nullptr;
        sweep::Variation variation =
            !varied.values ? varied.variants
            : picks        ? someVariantsOf(experiment.variations[*index], *varied.values)
                           : sweep::varySetting(key, *varied.values, {"--vary"});
        (index ? experiment.variations[*index] : experiment.variations.emplace_back()) =
            std::move(variation);
    }
    if (experiment.variations.empty())
        throw InputError("say what to vary, as in --vary load=0.5,0.7,0.9");
}

void ExperimentOptions::replicateAsAsked(sweep::Replication& replication) const {
    if (m_seeds && m_windows) throw InputError("give --seeds or --windows, not both");
    if (m_seeds || m_windows) {
        replication = {m_seeds ? *m_seeds : *m_windows, m_windows.has_value()};
    } else if (m_within && !replication.within && !replication.overWindows) {
        replication.count = sweep::kUsualReplicateLimit;
    }
    if (m_within) replication.within = m_within;
    if (m_atLeast && !replication.within) throw InputError({"--at-least"}, "it needs --within");
    replication.atLeast = m_atLeast.value_or(replication.atLeast);
}

// A command in a `--vary` or a `--variant` is as much the user's own as a flag is.
void ExperimentOptions::allowCommands(sweep::Experiment& experiment) const {
    Scenario& base = experiment.base;
    base.programs = programHostFor(m_overrides, m_allowsCommand);
    std::vector<Override> typed = m_overrides;
    for (const Varied& varied : m_varied) {
        const std::string& key = varied.variants.key;
        const sweep::Variation variation = varied.values && isCommandSetting(key)
                                               ? sweep::varySetting(key, *varied.values)
                                               : varied.variants;
        for (const sweep::Level& level : variation.levels) {
            std::vector<Override> flags = m_overrides;
            flags.insert(flags.end(), level.settings.begin(), level.settings.end());
            allowGivenCommand(*base.programs, flags);
            typed.insert(typed.end(), level.settings.begin(), level.settings.end());
        }
    }
    // A saved experiment, such as a shard's, is opened from elsewhere.
    for (const ProgramSettings& program : kProgramSettings)
        if (std::ranges::count(typed, program.command, &Override::name) > 0 &&
            !base.settings.isSet(program.folder))
            base.settings.set(program.folder, std::filesystem::current_path().string());
}

// What is varied counts as given. A replay that nothing departs from is the same at every point, so
// such a log is simulated.
void ExperimentOptions::takeTopology() {
    if (!m_file || m_file->empty()) return;
    std::vector<Override> asked = m_overrides;
    for (const Varied& varied : m_varied) {
        if (varied.values) asked.push_back({varied.variants.key, {}, {"--vary"}});
        for (const sweep::Level& level : varied.variants.levels)
            asked.insert(asked.end(), level.settings.begin(), level.settings.end());
    }
    const auto given = std::ssize(asked);
    const bool isExperiment = m_ready || sweep::holdsExperiment(*m_file);
    if (isExperiment && !m_secondFile) return;
    constexpr std::array kDepartures{"takeover",     "takeover-at",       "faults",
                                     "failure-rate", "unit-failure-rate", "availability"};
    const bool replays = !m_ready && std::ranges::any_of(asked, [&](const Override& each) {
        return std::ranges::count(kDepartures, each.name) > 0;
    });
    takeTopologyArgument(m_file, m_secondFile, asked);
    asked.erase(asked.end() - given, asked.end());
    // A sweep keeps the sizes of a log anyway, and may vary the scale.
    std::erase_if(asked, [&](const Override& implied) {
        return implied.name == "scale" || (!replays && implied.name == "allocator");
    });
    m_overrides.insert(m_overrides.begin(), asked.begin(), asked.end());
}

sweep::Experiment ExperimentOptions::load() const {
    ExperimentOptions settled = *this;
    settled.takeTopology();
    return settled.assembled();
}

sweep::Experiment ExperimentOptions::assembled() const {
    sweep::Experiment experiment = opened();
    experiment.sources = experiment.inputFiles();
    if (m_file) experiment.sources.push_back(*m_file);
    experiment.base.apply(m_overrides);
    blaming({"--vary"}, [&] { varyAsAsked(experiment); });
    replicateAsAsked(experiment.replication);
    experiment.metric = m_metric.value_or(experiment.metric);
    if (const auto& old = experiment.baseline;
        old && !experiment.variations[*experiment.variationOf(old->key)].find(old->level))
        experiment.baseline.reset();
    if (m_baseline) experiment.baseline = m_baseline;
    experiment.check();
    allowCommands(experiment);
    return experiment;
}

} // namespace toroscope::cli
