#pragma once

#include "core/base/input_error.h"
#include "ui/model/background.h"
#include "ui/model/qt_text.h"

#include <variant>

namespace toroscope {

/// As Background::run, but the message of an InputError that `work` throws goes to `refused`.
template <typename Work, typename Done, typename Refused>
void attemptOn(Background& thread, Work work, Done done, Refused refused) {
    using Outcome = std::variant<std::invoke_result_t<Work, const std::stop_token&>, InputError>;
    thread.run(
        [work = std::move(work)](const std::stop_token& stop) -> Outcome {
            try {
                return work(stop);
            } catch (const InputError& error) {
                return error;
            }
        },
        [done = std::move(done), refused = std::move(refused)](Outcome outcome) {
            if (const auto* error = std::get_if<InputError>(&outcome)) {
                refused(qText(error->what()));
            } else {
                done(std::get<0>(std::move(outcome)));
            }
        });
}

} // namespace toroscope
