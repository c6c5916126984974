#include "core/teaching/lesson/packed_files.h"

#include "core/base/files.h"
#include "core/base/text.h"

#include <fmt/core.h>

#include <random>

namespace toroscope {

PackedFiles::~PackedFiles() {
    std::error_code ignored;
    if (!m_folder.empty()) std::filesystem::remove_all(m_folder, ignored);
}

void PackedFiles::add(const std::string& name, std::string_view text) {
    namespace fs = std::filesystem;
    try {
        for (std::random_device random; m_folder.empty();) {
            const fs::path folder =
                fs::temp_directory_path() / fmt::format("toroscope-{:x}{:x}", random(), random());
            if (fs::create_directory(folder)) m_folder = fs::absolute(folder);
        }
        fs::permissions(m_folder, fs::perms::owner_all);
    } catch (const fs::filesystem_error& error) {
        throw InputError("there is no temporary folder to unpack it in: " + error.code().message());
    }
    const fs::path path = m_folder / fmt::format("file-{}", m_paths.size() + 1);
    if (!m_paths.emplace(name, path).second)
        throw InputError("there is already a file " + inQuotes(name));
    writeAtomically(path, text);
}

const std::filesystem::path& PackedFiles::pathOf(const std::string& name) const {
    const auto found = m_paths.find(name);
    if (found == m_paths.end())
        throw InputError(fmt::format("the assignment does not hold the file {}", inQuotes(name)));
    return found->second;
}

} // namespace toroscope
