#include "tests/support/own_program.h"

#include "core/base/text.h"
#include "core/scenario/prepare_program.h"
#include "tests/support/paths.h"

#include <fmt/core.h>

#include <csignal>
#include <sstream>
#include <stdexcept>
#include <thread>

namespace toroscope::test {
namespace {

void useProgram(Scenario& scenario, const ProgramSettings& program, const ProgramCommand& command,
                std::string* errors) {
    scenario.apply(std::array{Override{std::string(program.role), "external"},
                              Override{std::string(program.command), command.text},
                              Override{std::string(program.folder), command.folder.string()}});
    scenario.programs =
        std::make_shared<ProgramHost>(ProgramHost::Use::Debugging, [errors](std::string_view text) {
            if (errors != nullptr) *errors += text;
        });
    for (const ProgramCommand& each : commandsOf(scenario))
        scenario.programs->allow(each);
}

} // namespace

std::string pythonAllocator(std::string_view body, std::string_view terms) {
    std::string indented;
    for (const std::string_view line : splitAtAny(body, "\n"))
        indented += fmt::format("    {}\n", line);
    return fmt::format(R"(import json, os, random, sys, time
def send(message):
    print(json.dumps(message), flush=True)
def answer(q):
    free = [node for node, flag in enumerate(q["free"]) if flag == "1"]
{}
hello = json.loads(input())
send({{"protocol": 1, **{}}})
for line in sys.stdin:
    q = json.loads(line)
    send({{"id": q["id"], **answer(q)}})
)",
                       indented, terms);
}

std::string spawnSleepers() {
    return "import subprocess as s; "
           "pids = [os.getpid(), s.Popen(['sleep', '60']).pid, "
           "s.Popen(['sleep', '60'], start_new_session=True).pid, "
           "int(s.check_output('sleep 60 >/dev/null & echo $!', shell=True, "
           "start_new_session=True))]; "
           "open('new', 'w').write(' '.join(map(str, pids))); os.rename('new', 'pids')\n";
}

#ifndef _WIN32
std::vector<int> survivorsIn(const TempFolder& folder) {
    std::istringstream pids(folder.read("pids"));
    if (pids.str().empty()) throw std::runtime_error("the program named no process");
    std::vector<int> alive;
    for (int pid = 0; pids >> pid;)
        if (kill(pid, 0) == 0) alive.push_back(pid);
    return alive;
}
#endif

bool eventually(const std::function<bool()>& done) {
    for (int tries = 0; tries < 3000 && !done(); ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    return done();
}

std::string exampleCommand(std::string_view name) {
    return fmt::format("python3 \"{}\"", (sourceDir() / "examples" / name).string());
}

void useCommand(Scenario& scenario, const std::string& command, const std::filesystem::path& folder,
                std::string* errors) {
    useProgram(scenario, kAllocatorProgram, {command, folder}, errors);
}

void useScheduler(Scenario& scenario, const std::string& command,
                  const std::filesystem::path& folder, std::string* errors) {
    useProgram(scenario, kSchedulerProgram, {command, folder}, errors);
}

} // namespace toroscope::test
