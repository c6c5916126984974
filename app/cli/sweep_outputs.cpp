#include "app/cli/sweep_outputs.h"

#include "app/cli/scenario_options.h"
#include "app/common/progress_line.h"
#include "core/base/text.h"
#include "core/studies/experiment/journal_sets.h"
#include "core/studies/experiment/sweep_report.h"

#include <fmt/core.h>

#include <iostream>

namespace toroscope::cli {
namespace {

Paths withOtherJournals(Paths inputs, const SweepOutputs& wanted, const Paths& own) {
    if (!wanted.points) return inputs;
    std::set<std::filesystem::path> names;
    for (const std::filesystem::path& journal : own)
        names.insert(journal.filename());
    for (const std::filesystem::path& journal : sweep::allJournalsOf(*wanted.points))
        if (!names.contains(journal.filename())) inputs.push_back(journal);
    return inputs;
}

} // namespace

std::filesystem::path csvPathFrom(const std::string& name) {
    std::filesystem::path path = name;
    if (const std::string kind = lowerCase(path.extension().string());
        kind == ".svg" || kind == ".pdf" || kind == ".png")
        throw InputError("this writes CSV, not a chart; for a chart, give the sweep's journal "
                         "to the window: toroscope F.csv.journal --export chart.pdf");
    return path;
}

void SweepOutputs::addTo(std::vector<Option>& options) {
    options.push_back({.name = "--out",
                       .valueName = "F.csv",
                       .help = "Write a row for each point.",
                       .take = [this](const std::string& path) { points = csvPathFrom(path); }});
    options.push_back({.name = "--runs-out",
                       .valueName = "F.csv",
                       .help = "Write a row for each run, with the command that repeats it.",
                       .take = [this](const std::string& path) { runs = csvPathFrom(path); }});
    options.push_back(jsonOption("table", json));
}

SweepFiles::SweepFiles(const SweepOutputs& wanted, Paths inputs, const Paths& journals)
    : m_outputs(withOtherJournals(std::move(inputs), wanted, journals)),
      m_points(m_outputs.addIfGiven("--out", wanted.points)), m_json(wanted.json) {
    for (const std::filesystem::path& journal : journals)
        m_outputs.add("--out", journal);
    m_runs = m_outputs.addIfGiven("--runs-out", wanted.runs);
}

void SweepFiles::write(const sweep::Results& results, bool last) const {
    for (const auto& [file, csvOf] :
         {std::pair(m_points, &sweep::pointsCsv), std::pair(m_runs, &sweep::runsCsv)}) {
        if (!file) continue;
        if (!isStream(file->path())) {
            file->write(csvOf(results, file->path().parent_path()));
        } else if (last) {
            file->write(csvOf(results, {}));
        }
    }
}

void SweepFiles::finish(const sweep::Results& results) const {
    write(results, true);
    printWarnings(sweep::sweepWarnings(results));
    std::cout << (m_json ? sweep::sweepJson(results) : sweep::sweepTable(results)) << std::flush;
    const auto failures = sweep::sweepFailures(results);
    for (const std::string& failure : failures)
        std::cerr << "failed: " << failure << '\n';
    if (!failures.empty())
        throw InputError(fmt::format("{} of the {} points failed", failures.size(),
                                     results.experiment().pointCount()));
}

void settleOtherJournals(const std::filesystem::path& out, const std::filesystem::path& own,
                         const sweep::Plan& plan, bool restart) {
    if (restart) {
        sweep::discardOtherSets(out, own);
    } else {
        sweep::refuseOtherSweeps(out, plan.identity(), own);
    }
}

sweep::Results mergeAloud(const Paths& journals) {
    return withProgress("Reading the journals", [&](const ShareListener& listener) {
        return sweep::mergeJournals(journals, listener);
    });
}

} // namespace toroscope::cli
