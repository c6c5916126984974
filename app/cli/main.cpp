#include "app/cli/command.h"

int main(int argc, char** argv) {
    using namespace toroscope::cli;
    return runProgram(
        {"toroscope-cli", "Simulates job placement on mesh and torus supercomputers."},
        {runCommand(), explainCommand(), placeCommand(), compareCommand(), whatIfCommand(),
         blameCommand(), checkCommand(), sweepCommand(), mergeCommand(), costCommand(),
         topologyCommand(), sizingCommand(), designCommand(), latencyCommand(), settingsCommand()},
        argc, argv);
}
