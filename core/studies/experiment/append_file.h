#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

namespace toroscope::sweep {

/// A file that only one writer at a time may add to. Everything throws InputError.
class AppendFile {
public:
    /// Makes it if need be, and holds it until destroyed or killed.
    explicit AppendFile(std::filesystem::path path);

    void cutTo(std::uintmax_t bytes);
    /// Hands the text to the system at once, so that it outlives this process.
    void append(std::string_view text);

private:
    [[noreturn]] void refuse(const std::error_code& cause) const;

    std::filesystem::path m_path;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> m_file{nullptr, &std::fclose};
};

} // namespace toroscope::sweep
