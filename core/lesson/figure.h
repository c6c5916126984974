#pragma once

#include "core/engine/snapshot.h"
#include "core/scenario/scenario.h"

namespace toroscope {

/// Something that a simulation says.
struct Figure {
    std::string text;
    std::optional<double> number; ///< as `text` gives it, in `unit`
    std::string_view unit;        ///< "%", "min" or none
    /// Set if it names units or links, even none.
    std::optional<std::vector<std::string>> parts;
};

/// `links of A in torus at 600`
struct FigureName {
    std::string figure;
    std::optional<std::string> of;
    std::optional<std::string> to;
    std::optional<std::string> branch;
    std::optional<Time> at; ///< kNever for the end of the run

    /// With or without its braces. Throws InputError.
    static FigureName parse(std::string_view text);
};

/// What a figure is asked about.
struct FigureTopic {
    const Scenario& scenario;
    const Snapshot& run;
    const FigureName& name;
};

enum class FigureOf : std::uint8_t { Run, Job, Unit, TwoUnits, Setting };

struct FigureEntry {
    std::string_view name;
    FigureOf of;
    std::string_view help;
    /// Throws InputError where the figure has no meaning.
    Figure (*read)(const FigureTopic&);

    /// "links of JOB"
    std::string form() const;
};

/// Lesson files name these, so a row is never removed and never changes its meaning.
std::span<const FigureEntry> figureTable();
/// Throws InputError, suggesting the nearest name.
const FigureEntry& figureEntryFor(const FigureName& name);

} // namespace toroscope
