#pragma once

#include "app/common/command.h"

namespace toroscope::cli {

Command runCommand();
Command explainCommand();
Command placeCommand();
Command compareCommand();
Command whatIfCommand();
Command blameCommand();
Command checkCommand();
Command topologyCommand();
Command sweepCommand();
Command mergeCommand();
Command costCommand();
Command designCommand();
Command sizingCommand();
Command latencyCommand();
Command settingsCommand();

} // namespace toroscope::cli
