#pragma once

#include "core/teaching/lesson/figure.h"

#include <functional>

// Arithmetic on figures and numbers: `floor({units of A} / 2) ^ 2 - 1`. A figure on its own may be
// of any kind, and needs no braces. Everything here throws InputError.

namespace toroscope {

using FigureSource = std::function<Figure(const FigureName&)>;

/// A result has two decimals, or three digits if it is below 1. It keeps its figures' unit where
/// that makes sense.
Figure workOut(std::string_view arithmetic, const FigureSource& read);
/// Refuses what no scene could give.
void checkArithmetic(std::string_view arithmetic);
/// Empty unless it is one figure and nothing else.
std::optional<FigureName> soleFigure(std::string_view arithmetic);

} // namespace toroscope
