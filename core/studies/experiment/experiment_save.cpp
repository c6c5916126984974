#include "core/base/files.h"
#include "core/base/text.h"
#include "core/scenario/scenario_file.h"
#include "core/scenario/toml_values.h"
#include "core/studies/experiment/experiment_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace toroscope::sweep {
namespace {

class ExperimentWriter {
public:
    ExperimentWriter(const Experiment& experiment, const PathWriter& pathText)
        : m_experiment(experiment), m_pathText(pathText) {}

    std::string text() const {
        std::string text = fmt::format("format = {}\n", kExperimentFormat) +
                           prose("title", m_experiment.title) +
                           prose("description", m_experiment.description) +
                           prose("log-advice", m_experiment.logAdvice) + scenario() +
                           table("with-log", lines(m_experiment.withLog)) +
                           table("without-log", lines(m_experiment.withoutLog));
        for (const Variation& variation : m_experiment.variations)
            text += varied(variation);
        text += table("replicate", replication()) +
                table("chart", prose("metric", m_experiment.metric) +
                                   prose("against", m_experiment.against) +
                                   (m_experiment.logX ? "log-x = true\n" : "") +
                                   (m_experiment.logY ? "log-y = true\n" : ""));
        if (const auto& baseline = m_experiment.baseline)
            text += table("baseline", entry(baseline->key, baseline->level) + '\n');
        for (const Published& figures : m_experiment.published)
            text += published(figures);
        return text;
    }

private:
    static std::string prose(std::string_view key, const std::string& words) {
        return words.empty() ? "" : tomlLine(key, asTomlString(words));
    }

    static std::string table(std::string_view name, const std::string& lines) {
        return lines.empty() ? "" : fmt::format("\n[{}]\n{}", name, lines);
    }

    std::string value(std::string_view key, std::string_view text) const {
        for (const Setting& setting : settingTable())
            if (setting.name == key && namesFile(setting, text))
                return asTomlString(m_pathText(text));
        const auto number = parseNumber(text);
        return number && fmt::format("{}", *number) == text ? std::string(text)
                                                            : asTomlString(text);
    }

    std::string entry(std::string_view key, std::string_view text) const {
        return fmt::format("{} = {}", key, value(key, text));
    }

    std::string lines(const std::vector<Override>& settings) const {
        std::string text;
        for (const Override& setting : settings)
            text += entry(setting.name, setting.text) + '\n';
        return text;
    }

    std::string scenario() const {
        const Scenario& base = m_experiment.base;
        std::string text;
        for (const std::string_view name : settingNames())
            if (const auto given = base.settings.given(name)) text += entry(name, *given) + '\n';
        if (base.jobs.empty() && base.events.empty()) return table("scenario", text);
        const std::string own = scenarioText({.jobs = base.jobs, .events = base.events}, {});
        return table("scenario", text + tomlTablesUnder("scenario", own.substr(own.find("\n[["))));
    }

    std::string varied(const Variation& variation) const {
        std::string text = "\n[[vary]]\n" + prose("key", variation.key);
        if (variation.setting() == nullptr) {
            for (const Level& level : variation.levels)
                text += "\n[[vary.variant]]\n" + prose("name", level.name) + lines(level.settings);
            return text;
        }
        std::vector<std::string> values;
        values.reserve(variation.levels.size());
        for (const Level& level : variation.levels)
            values.push_back(value(variation.key, level.name));
        return text + fmt::format("values = [{}]\n", fmt::join(values, ", "));
    }

    std::string replication() const {
        const Replication& replication = m_experiment.replication;
        std::string text = fmt::format("{} = {}\n", replication.overWindows ? "windows" : "seeds",
                                       replication.count);
        if (replication.within)
            text += fmt::format("within = {}\nat-least = {}\n", *replication.within,
                                replication.atLeast);
        return text;
    }

    std::string published(const Published& figures) const {
        std::string text = fmt::format("\n[[published]]\nsource = {}\n{}{}points = [\n",
                                       asTomlString(figures.source), prose("note", figures.note),
                                       prose("metric", figures.metric));
        for (const PublishedPoint& figure : figures.points) {
            text += "    { ";
            for (const auto& [key, level] : figure.at)
                text += entry(key, level) + ", ";
            text += fmt::format("value = {} }},\n", figure.value);
        }
        return text + "]\n";
    }

    const Experiment& m_experiment;
    const PathWriter& m_pathText;
};

} // namespace

std::string experimentText(const Experiment& experiment, const PathWriter& pathText) {
    return ExperimentWriter(experiment, pathText).text();
}

std::string experimentText(const Experiment& experiment) {
    return experimentText(experiment, [](const std::filesystem::path& file) {
        return std::filesystem::absolute(file).string();
    });
}

std::string experimentTextIn(const Experiment& experiment, const std::filesystem::path& folder) {
    return experimentText(experiment, [&](const std::filesystem::path& file) {
        const std::string route = relativePath(file, folder).generic_string();
        // A log may happen to be called "synthetic".
        return namesFile(settingNamed("workload"), route) ? route : "./" + route;
    });
}

void saveExperiment(const Experiment& experiment, const std::filesystem::path& path) {
    if (isAnyOf(path, experiment.inputFiles()))
        throw WriteError(path, "it is an input of the experiment");
    const std::string text = experimentTextIn(experiment, path.parent_path());
    saveTomlFile(path, text, [&] { parseExperiment(text, path.string()); });
}

} // namespace toroscope::sweep
