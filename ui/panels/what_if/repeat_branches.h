#pragma once

#include "core/analysis/whatif/effects.h"
#include "core/scenario/study.h"

namespace toroscope {

class Workspace;

/// Opens one repeat in the debugger: adds a branch for each of its sides, and shows the two where
/// they fork. The sides come undisturbed.
void openRepeat(Workspace& workspace, const Branch& a, const Branch& b,
                const Effects::Repeat& repeat, Variation variation);

/// A scenario can hold one disturbance, so the repeats of a repeat do not open.
bool isRepeat(const Scenario& scenario);

} // namespace toroscope
