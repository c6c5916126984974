#pragma once

#include <QSpinBox>

#include <optional>
#include <utility>

namespace toroscope {

/// Makes Qt and the C library show numbers as our files do, whatever the user's locale. Call it
/// once the application exists, and before any widget does.
void useDecimalPoints();

/// A spin box that never takes what is typed for another number in silence. Qt's own drops the keys
/// that it dislikes, so that 64 becomes 6 and 0,9 becomes 9. This one reads a decimal comma, and
/// says so when it has to take a limit or to round.
template <typename Box>
class NumberBox : public Box {
public:
    using Box::Box;
    using Value = decltype(std::declval<Box>().value());

    QValidator::State validate(QString& text, int& position) const override;
    void fixup(QString& text) const override;
    Value valueFromText(const QString& text) const override;

private:
    std::optional<double> numberIn(QString text) const;
    Value nearestTo(double typed) const;
};

extern template class NumberBox<QSpinBox>;
extern template class NumberBox<QDoubleSpinBox>;
using WholeBox = NumberBox<QSpinBox>;
using DecimalBox = NumberBox<QDoubleSpinBox>;

} // namespace toroscope
