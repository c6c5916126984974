#pragma once

#include "core/policy/external/program_host.h"
#include "core/scenario/scenario.h"

namespace toroscope {

/// What the scenario would run, if its allocator is external. The text is empty if it names none.
std::optional<ProgramCommand> commandOf(const Scenario& scenario);

/// A command that the user gives among the flags is their own yes, in the folder that they give.
void allowGivenCommand(ProgramHost& host, std::span<const Override> flags);

/// Starts the scenario's program, if its host allows. Throws InputError and Cancelled.
std::shared_ptr<const ExternalSetup> prepareProgram(const Scenario& scenario,
                                                    const AllocatorContext& context,
                                                    const std::stop_token& stop);

} // namespace toroscope
