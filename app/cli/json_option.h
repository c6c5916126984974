#pragma once

#include "app/common/command.h"

namespace toroscope::cli {

/// `usual` is what the command prints without it. The option refers to `wanted`.
inline Option jsonOption(bool& wanted, const std::string& usual = "table") {
    return {.name = "--json",
            .help = "Print one JSON object in place of the " + usual + ".",
            .take = [&wanted](const std::string&) { wanted = true; }};
}

} // namespace toroscope::cli
