#include "core/scenario/prepare_program.h"

#include "core/policy/external/external_allocator.h"
#include "core/scenario/prepare_replay.h"

namespace toroscope {

std::optional<ProgramCommand> commandOf(const Scenario& scenario) {
    if (!scenario.applies("allocator-command")) return std::nullopt;
    std::error_code unreachable;
    auto folder = std::filesystem::absolute(scenario.text("allocator-folder"), unreachable);
    if (auto plain = std::filesystem::canonical(folder, unreachable); !unreachable) folder = plain;
    return ProgramCommand{scenario.text("allocator-command"), folder};
}

void allowGivenCommand(ProgramHost& host, std::span<const Override> flags) {
    Scenario typed;
    for (const Override& flag : flags)
        if (flag.name == "allocator-command" || flag.name == "allocator-folder")
            typed.settings.set(flag.name, flag.text, flag.origin);
    if (const auto command = commandOf(typed)) host.allow(*command);
}

std::shared_ptr<const ExternalSetup> prepareProgram(const Scenario& scenario,
                                                    const AllocatorContext& context,
                                                    const std::stop_token& stop) {
    const ProgramCommand command = commandOf(scenario).value();
    const Origin origin = scenario.settings.originOf(
        command.text.empty() ? allocatorSettingOf(scenario) : "allocator-command");
    const auto host = scenario.programs
                          ? scenario.programs
                          : std::make_shared<ProgramHost>(ProgramHost::Use::Batch, nullptr);
    return externalSetupOf(
        host->open({command, *scenario.seconds("allocator-timeout"), context}, origin, stop),
        context);
}

} // namespace toroscope
