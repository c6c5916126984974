#include "app/common/man_page.h"

#include "core/base/text.h"
#include "core/toroscope.h"

#include <fmt/core.h>

#include <algorithm>

namespace toroscope::cli {
namespace {

std::string roffText(std::string_view text) {
    std::string roff;
    for (const std::string_view line : splitAtAny(text, "\n")) {
        // The empty character keeps a line from being read as a request.
        roff += roff.empty() ? "\\&" : "\n.br\n\\&";
        for (const char letter : trimmed(line))
            roff += letter == '\\' ? "\\e" : letter == '-' ? "\\-" : std::string(1, letter);
    }
    return roff;
}

std::string manEntry(const Option& option) {
    const bool isFlag = option.name.starts_with('-');
    return fmt::format(".TP\n\\f{}{}\\fR \\fI{}\\fR\n{}\n", isFlag ? 'B' : 'I',
                       roffText(option.name), isFlag ? roffText(option.valueName) : "",
                       roffText(option.help));
}

std::string manUsage(const std::string& name, const Command& command) {
    std::string usage = "\\fB" + roffText(name) + "\\fR";
    for (const Option& option : command.options)
        if (!option.name.starts_with('-')) usage += " [\\fI" + roffText(option.name) + "\\fR]";
    return usage + " [\\fIOPTION\\fR]...\n.br\n";
}

/// Options in named groups, which several commands share, are listed once.
class ManGroups {
public:
    /// The command's other options, and the names of its groups.
    std::string describe(const Command& command) {
        std::string own;
        std::string names;
        for (const Option& option : command.options) {
            if (option.group == Option().group) {
                own += manEntry(option);
                continue;
            }
            if (names.find(option.group) == std::string::npos)
                names += (names.empty() ? "" : ", ") + option.group;
            auto group = std::ranges::find(m_groups, option.group, &Group::name);
            if (group == m_groups.end()) group = m_groups.insert(group, {option.group});
            if (group->entries.find(manEntry(option)) == std::string::npos)
                group->entries += manEntry(option);
        }
        return names.empty() ? own : own + ".PP\nAlso the options under: " + names + ".\n";
    }

    std::string text() const {
        std::string text = m_groups.empty() ? "" : ".SH OPTIONS\n";
        for (const Group& group : m_groups)
            text += ".SS " + group.name + '\n' + group.entries;
        return text;
    }

private:
    struct Group {
        std::string name;
        std::string entries;
    };
    std::vector<Group> m_groups;
};

} // namespace

std::string manPage(const Command& program, const std::vector<Command>& subcommands) {
    std::string page = fmt::format(".TH {0} 1 \"\" \"Toroscope {1}\" \"User Commands\"\n"
                                   ".SH NAME\n{0} \\- {2}\n.SH SYNOPSIS\n",
                                   program.name, version(), program.help);
    if (subcommands.empty()) page += manUsage(program.name, program);
    for (const Command& command : subcommands)
        page += manUsage(program.name + ' ' + command.name, command);

    ManGroups groups;
    page += ".SH DESCRIPTION\n" + roffText(program.help) + '\n' + groups.describe(program);
    page += manEntry({.name = "--help", .help = "List the options, and exit."}) +
            manEntry({.name = "--version", .help = "Print the version, and exit."});
    for (const Command& command : subcommands)
        page +=
            ".SS " + command.name + '\n' + roffText(command.help) + '\n' + groups.describe(command);
    return page + groups.text() +
           ".SH EXIT STATUS\n0 on success, 2 for bad input, and 1 for a fault in Toroscope or "
           "for running out of memory.\n"
           ".SH SEE ALSO\n.BR toroscope (1),\n.BR toroscope\\-cli (1),\n"
           "and the manual, which begins with a guide: share/doc/toroscope/docs/README.md.\n";
}

} // namespace toroscope::cli
