#pragma once

#include <filesystem>
#include <fstream>
#include <functional>
#include <vector>

namespace toroscope::cli {

/// A file that is opened before a long run, to fail early, but left as it was until written.
class OutputFile {
public:
    /// Throws InputError if it cannot be written or is one of `inUse`, to which it is then added.
    OutputFile(std::string flag, std::filesystem::path path,
               std::vector<std::filesystem::path>& inUse);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    /// Throws InputError if the disk fills.
    void write(const std::function<void(std::ostream&)>& content);

private:
    [[noreturn]] void refuse(const std::string& cause) const;

    std::string m_flag;
    std::filesystem::path m_path;
    std::ofstream m_stream;
    bool m_removeOnExit = false;
};

} // namespace toroscope::cli
