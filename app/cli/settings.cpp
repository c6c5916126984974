#include "app/cli/command.h"
#include "core/report/report.h"

#include <iostream>
#include <memory>

namespace toroscope::cli {

Command settingsCommand() {
    const auto markdown = std::make_shared<bool>();
    return {
        "settings",
        "List every setting, with its values and its default.",
        {switchOption("--markdown", "Print the manual's page in place of plain text.", *markdown)},
        [markdown] { std::cout << (*markdown ? settingsMarkdown() : settingsText()); }};
}

} // namespace toroscope::cli
