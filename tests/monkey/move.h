#pragma once

#include "core/base/random.h"

#include <QPointer>
#include <QWidget>

#include <functional>
#include <iterator>
#include <vector>

namespace toroscope::test {

/// Something that a user could do now.
struct Move {
    /// The same whenever the same control offers it.
    QString name;
    QPointer<QWidget> widget;
    /// Called with the widget in sight and its window active.
    std::function<void(Random&)> make;
    double weight = 1;
};

using Moves = std::vector<Move>;

template <typename Items>
auto oneOf(const Items& items, Random& random) {
    return items[random.between(0, static_cast<int>(std::ssize(items)) - 1)];
}

inline QPoint pointIn(const QRect& area, Random& random) {
    // Braces, so that x is drawn first.
    return {random.between(area.left(), area.right()), random.between(area.top(), area.bottom())};
}

} // namespace toroscope::test
