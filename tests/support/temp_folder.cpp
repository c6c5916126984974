#include "tests/support/temp_folder.h"

#include <zlib.h>

#include <fstream>
#include <random>
#include <sstream>

namespace toroscope::test {

TempFolder::TempFolder() {
    // macOS's folder for them is behind a link.
    const auto parent = canonical(std::filesystem::temp_directory_path());
    std::random_device random;
    do {
        m_path = parent / ("toroscope-" + std::to_string(100'000 + random() % 900'000));
    } while (!create_directory(m_path));
    permissions(m_path, std::filesystem::perms::owner_all);
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(m_path, ignored);
}

std::filesystem::path TempFolder::write(std::string_view name, std::string_view content) const {
    auto file = m_path / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << content;
    return file;
}

std::filesystem::path TempFolder::writeGzip(std::string_view name, std::string_view content) const {
    auto file = write(name, "");
    gzFile packed = gzopen(file.c_str(), "wb");
    gzfwrite(content.data(), 1, content.size(), packed);
    gzclose(packed);
    return file;
}

std::string TempFolder::read(std::string_view name) const {
    std::ostringstream content;
    content << std::ifstream(m_path / name, std::ios::binary).rdbuf();
    return content.str();
}

} // namespace toroscope::test
