#pragma once

namespace toroscope::cli {

/// Says so on standard error, and returns the exit code.
int reportOutOfMemory();

/// Memory can also run out where no exception may leave, such as in a destructor or in a library's
/// thread. After this call, the program then reports it and exits, where it would abort.
void exitPlainlyWhenOutOfMemory();

} // namespace toroscope::cli
