#include "core/studies/experiment/run_files.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/machine/slurm/topology_file.h"
#include "core/scenario/program_settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

namespace toroscope::sweep {
namespace {

constexpr std::uint64_t kDigestOfNothing = 0xCBF29CE484222325;

std::uint64_t digestAfter(std::uint64_t hash, std::string_view text) {
    for (const char letter : text)
        hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3;
    return hash;
}

std::string digestOfFile(const std::filesystem::path& path) {
    // To read a pipe would take its content from the run.
    if (std::error_code missing; !is_regular_file(path, missing)) return "none";
    std::ifstream file(path, std::ios::binary);
    std::uint64_t hash = kDigestOfNothing;
    std::string block(std::size_t{1} << 16, '\0');
    while (file.read(block.data(), std::ssize(block)).gcount() > 0)
        hash = digestAfter(hash, std::string_view(block).substr(0, file.gcount()));
    return fmt::format("{:016x}", hash);
}

/// The files that a run reads, other than its log and its programs.
Paths tablesOf(const Scenario& scenario) {
    Paths paths;
    for (const std::string_view setting : {"node-map", "faults", "decisions", "topology-file"})
        if (const std::string path = scenario.text(setting); !path.empty())
            paths.emplace_back(path);
    if (const std::string path = scenario.text("topology-file"); !path.empty())
        appendPaths(paths, includedTopologyFiles(path));
    return paths;
}

std::filesystem::file_time_type timeOfChange(const std::filesystem::path& path) {
    std::error_code missing;
    return last_write_time(path, missing);
}

} // namespace

std::string digestOf(std::string_view text) {
    return fmt::format("{:016x}", digestAfter(kDigestOfNothing, text));
}

void RunFiles::add(const Scenario& scenario) {
    for (const std::filesystem::path& path : tablesOf(scenario))
        if (!m_files.contains(path)) addFile(path);
    for (const ProgramSettings& program : kProgramSettings)
        addProgram({scenario.text(program.command), scenario.text(program.folder)});
}

void RunFiles::addProgram(const Command& command) {
    if (command.first.empty() || m_programs.contains(command)) return;
    const auto& files = m_programs[command] =
        toroscope::programFiles(command.first, command.second);
    m_digests += "program\n";
    for (const ProgramFile& file : files)
        addFile(file.path);
    // For such as `cargo run`, only the folder tells one program from another.
    if (std::ranges::count(files, ProgramFile::Role::Code, &ProgramFile::role) == 0)
        m_digests += (resolvedPath(command.second) / "").parent_path().filename().string() + '\n';
}

void RunFiles::addFile(const std::filesystem::path& path) {
    const auto [file, isNew] = m_files.try_emplace(path);
    if (isNew) {
        file->second.modified = timeOfChange(path);
        file->second.digest = digestOfFile(path);
    }
    m_digests += file->second.digest + '\n';
}

Paths RunFiles::programFiles() const {
    std::set<std::filesystem::path> paths;
    for (const auto& [command, files] : m_programs)
        for (const ProgramFile& file : files)
            paths.insert(file.path);
    return {paths.begin(), paths.end()};
}

void RunFiles::requireUnchanged(const Scenario& scenario) const {
    const auto check = [&](const std::filesystem::path& path) {
        const auto known = m_files.find(path);
        if (known == m_files.end() || (timeOfChange(path) != known->second.modified &&
                                       digestOfFile(path) != known->second.digest))
            throw InputError(printable(path.filename().string()) + " changed while the sweep ran");
    };
    std::ranges::for_each(tablesOf(scenario), check);
    for (const ProgramSettings& named : kProgramSettings) {
        const auto program =
            m_programs.find(Command(scenario.text(named.command), scenario.text(named.folder)));
        if (program == m_programs.end()) continue;
        for (const ProgramFile& file : program->second)
            if (file.role != ProgramFile::Role::Argument) check(file.path);
    }
}

} // namespace toroscope::sweep
