#pragma once

#include "core/scenario/study.h"

namespace toroscope {

/// What a student changed in a scene. As text, with semicolons between the changes:
/// `network = torus; fail-link x:0,0:2-4 at 60 for 3600; place-job B on 0,1/0/0 at 60`.
struct StudentEdits {
    std::vector<Override> settings; ///< empty text is the default
    std::vector<Event> events;

    /// An event with no `at` comes a tick after `now`. Throws InputError.
    static StudentEdits parse(std::string_view text, Time now);
    /// `after` is `before` with other settings or further events.
    static StudentEdits between(const Scenario& before, const Scenario& after);

    std::string text() const;
    /// The name of each change's setting or action.
    std::vector<std::string_view> names() const;
    /// Shows a branch in which they are done, at the last of them. Throws InputError.
    void applyTo(Study& study) const;
};

/// Throws InputError unless it is a setting or an action that a question may allow.
void checkDeedName(std::string_view name);

} // namespace toroscope
