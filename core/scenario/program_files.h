#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

namespace toroscope {

struct ProgramFile {
    enum class Role : std::uint8_t {
        Code,      ///< an executable, a script or a module
        Argument,  ///< any other file that the command names; the program may also write it
        Installed, ///< found on the PATH, for a command that names no code
    };

    std::filesystem::path path;
    Role role;
};

/// The files that a shell command depends on, as far as its text shows: those that it names, less
/// the targets of `>`; the code that a shell script among them names; and the modules beside a
/// Python script that it imports. Nothing is run. The order is that of discovery.
std::vector<ProgramFile> programFiles(std::string_view command,
                                      const std::filesystem::path& folder);

} // namespace toroscope
