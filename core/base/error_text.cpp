#include "core/base/error_text.h"

#include "core/base/input_error.h"

#include <new>
#include <system_error>

namespace toroscope {

bool isOutOfMemory(const std::exception& error) {
    if (const auto* system = dynamic_cast<const std::system_error*>(&error))
        return system->code() == std::errc::not_enough_memory ||
               system->code() == std::errc::resource_unavailable_try_again;
    return dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
}

std::string errorText(const std::exception& error) {
    if (isOutOfMemory(error)) return kOutOfMemory;
    if (dynamic_cast<const InputError*>(&error) != nullptr) return error.what();
    return std::string("internal error: ") + error.what();
}

} // namespace toroscope
