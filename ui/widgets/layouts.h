#pragma once

#include <QBoxLayout>
#include <QWidget>

#include <functional>
#include <initializer_list>
#include <optional>

namespace toroscope {

// For building a form: its rows and columns as lists of what is in them, and its controls' names.

/// Empty room of so many pixels.
struct FixedGap {
    int pixels;
};

/// Empty room that takes up what is left.
struct SpareRoom {
    int stretch = 0;
};

/// One entry of a row or a column.
struct LayoutPart {
    LayoutPart(QWidget* widget, int stretch = 0, Qt::Alignment alignment = {})
        : addTo([=](QBoxLayout& box) { box.addWidget(widget, stretch, alignment); }) {}
    LayoutPart(QLayout* layout, int stretch = 0)
        : addTo([=](QBoxLayout& box) { box.addLayout(layout, stretch); }) {}
    LayoutPart(FixedGap gap) : addTo([=](QBoxLayout& box) { box.addSpacing(gap.pixels); }) {}
    LayoutPart(SpareRoom room) : addTo([=](QBoxLayout& box) { box.addStretch(room.stretch); }) {}

    std::function<void(QBoxLayout&)> addTo;
};

/// What is left out is as the style has it.
struct LayoutOptions {
    QWidget* owner = nullptr; ///< none, for a layout that goes into another
    std::optional<QMargins> margins;
    int spacing = -1;
};

inline constexpr QMargins kNoMargins;

inline QBoxLayout* boxLayout(QBoxLayout::Direction direction,
                             std::initializer_list<LayoutPart> parts,
                             const LayoutOptions& options) {
    auto* box = new QBoxLayout(direction, options.owner);
    if (options.margins) box->setContentsMargins(*options.margins);
    box->setSpacing(options.spacing);
    for (const LayoutPart& part : parts)
        part.addTo(*box);
    return box;
}

inline QBoxLayout* rowLayout(std::initializer_list<LayoutPart> parts,
                             const LayoutOptions& options = {}) {
    return boxLayout(QBoxLayout::LeftToRight, parts, options);
}

inline QBoxLayout* columnLayout(std::initializer_list<LayoutPart> parts,
                                const LayoutOptions& options = {}) {
    return boxLayout(QBoxLayout::TopToBottom, parts, options);
}

/// Gives a control its name for tests, what a screen reader calls it, and its tooltip.
template <typename Control>
Control* described(Control* control, const QString& name, const QString& spoken,
                   const QString& tip = {}) {
    control->setObjectName(name);
    control->setAccessibleName(spoken);
    control->setToolTip(tip);
    return control;
}

} // namespace toroscope
