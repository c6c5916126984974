#pragma once

#include "core/scenario/saved_view.h"
#include "core/scenario/scenario.h"

namespace toroscope {

/// One future among several. It is a whole scenario, so it may differ from the others in any way.
struct Branch {
    std::string name;
    Scenario scenario;
};

/// All that a file holds: one or more branches, and what was on screen.
struct Study {
    static constexpr std::string_view kFirstBranchName = "original";

    Study() : Study(Scenario{}) {}
    explicit Study(Scenario only) : branches{{std::string(kFirstBranchName), std::move(only)}} {}

    std::vector<Branch> branches; ///< never empty; names differ; the first is the original
    std::size_t shown = 0;
    std::optional<std::size_t> beside; ///< another branch, shown side by side
    std::optional<Time> at;
    SavedView view;

    const Scenario& scenario() const { return branches[shown].scenario; }
    Scenario& scenario() { return branches[shown].scenario; }
    std::optional<std::size_t> find(std::string_view name) const;
    /// Throws InputError, suggesting the nearest name.
    std::size_t indexNamed(std::string_view name) const;

    /// Copies the shown branch, numbering `name` if it is taken. Returns the copy's index.
    std::size_t fork(std::string_view name);
    /// Throws InputError for a name that is empty or taken.
    void rename(std::size_t index, std::string_view name);
    /// There must be another branch.
    void remove(std::size_t index);
};

} // namespace toroscope
