#include "app/cli/command.h"
#include "core/report/settings_reference.h"

#include <iostream>
#include <memory>

namespace toroscope::cli {

Command settingsCommand() {
    const auto markdown = std::make_shared<bool>();
    return {"settings",
            "List every setting, with its values and its default.",
            {{.name = "--markdown",
              .help = "Print the manual's page in place of plain text.",
              .take = [markdown](const std::string&) { *markdown = true; }}},
            [markdown] { std::cout << (*markdown ? settingsMarkdown() : settingsText()); }};
}

} // namespace toroscope::cli
