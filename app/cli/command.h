#pragma once

#include "app/common/command.h"

namespace toroscope::cli {

Command runCommand();
Command explainCommand();
Command compareCommand();

} // namespace toroscope::cli
