#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <string>

class QImage;

namespace toroscope::test {

/// Compares with tests/ui/baselines/NAME.png, loosely enough to allow for other fonts and drivers.
/// A failure leaves NAME.png and NAME.diff.png in `image-failures` beside the test program.
/// With TOROSCOPE_ACCEPT_IMAGES=1 the image becomes the baseline instead: look at it first.
testing::AssertionResult matchesBaseline(const QImage& image, const std::string& name);

/// The same for NAME, NAME_dark and NAME_projector, each drawn in its look.
testing::AssertionResult matchesBaselineInEveryLook(const std::function<QImage()>& draw,
                                                    const std::string& name);

inline constexpr double kToleratedShare = 0.008;

/// The share of the picture in which two images of one size differ to the eye.
double differingShare(const QImage& first, const QImage& second);

} // namespace toroscope::test
