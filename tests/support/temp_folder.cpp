#include "tests/support/temp_folder.h"

#include <zlib.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace toroscope::test {

TempFolder::TempFolder() {
    std::string name = (std::filesystem::temp_directory_path() / "toroscope-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
    m_path = name;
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
