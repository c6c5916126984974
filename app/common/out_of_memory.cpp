#include "app/common/host.h"

#include "core/base/error_text.h"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <new>

namespace toroscope::cli {
namespace {

// Handlers take no arguments, so these are global.
std::atomic<bool> allocationFailed = false;
std::terminate_handler usualTermination = nullptr;

bool isEndingForLackOfMemory() {
    // From a noexcept function, GCC may terminate with no current exception.
    if (!std::current_exception()) return allocationFailed;
    try {
        throw;
    } catch (const std::exception& error) {
        return isOutOfMemory(error);
    } catch (...) {
        return false;
    }
}

} // namespace

int reportOutOfMemory() {
    std::fprintf(stderr, "error: %s\n", kOutOfMemory);
    return EXIT_FAILURE;
}

void exitPlainlyWhenOutOfMemory() {
    std::set_new_handler([] {
        allocationFailed = true;
        throw std::bad_alloc();
    });
    usualTermination = std::set_terminate([] {
        if (isEndingForLackOfMemory()) std::_Exit(reportOutOfMemory());
        usualTermination();
    });
}

} // namespace toroscope::cli
