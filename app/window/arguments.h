#pragma once

#include "app/common/command.h"
#include "app/window/export_arguments.h"
#include "core/scenario/scenario.h"
#include "ui/model/palette.h"

namespace toroscope {

struct WindowArguments {
    std::optional<std::filesystem::path> file;
    std::optional<std::filesystem::path> secondFile; ///< one of the two is a topology
    std::vector<Override> overrides;
    bool allowsCommands = false;
    std::optional<std::string> branch;
    std::optional<Time> at;
    std::optional<std::string> clock; ///< takes over from `at` once there is a run to read it
    std::optional<std::string> select;
    std::optional<std::filesystem::path> screenshot;
    std::optional<std::pair<int, int>> size;
    std::optional<Look> look;
    ExportArguments exporting;

    /// They fill in this object.
    std::vector<cli::Option> options();
};

} // namespace toroscope
