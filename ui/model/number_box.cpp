#include "ui/model/number_box.h"

#include "core/base/table/number_spelling.h"

#include <QLocale>
#include <QTimer>
#include <QToolTip>

#include <algorithm>
#include <clocale>
#include <cmath>
#include <type_traits>

namespace toroscope {

void useDecimalPoints() {
    QLocale::setDefault(QLocale::c());
    std::setlocale(LC_NUMERIC, "C"); // NOLINT(concurrency-mt-unsafe): before any thread of ours
}

template <typename Box>
QValidator::State NumberBox<Box>::validate(QString& text, int& position) const {
    if (const auto typed = numberIn(text))
        return nearestTo(*typed) == *typed ? QValidator::Acceptable : QValidator::Intermediate;
    // The likes of "," and "1,000,0" are on their way to being numbers.
    return text.contains(',') || text.contains('.') ? QValidator::Intermediate
                                                    : Box::validate(text, position);
}

template <typename Box>
void NumberBox<Box>::fixup(QString& text) const {
    const auto typed = numberIn(text);
    const Value nearest = typed ? nearestTo(*typed) : this->value();
    text = this->prefix() + this->textFromValue(nearest) + this->suffix();
    if (typed == nearest) return;
    const char* cause = !typed                     ? "That is not a number, so it stays "
                        : *typed > this->maximum() ? "The most is "
                        : *typed < this->minimum() ? "The least is "
                                                   : "Rounded to ";
    // The click or change of focus that ended the typing would hide it at once.
    constexpr int kAfterMs = 250;
    QTimer::singleShot(kAfterMs, this, [this, note = cause + text] {
        if (this->isVisible())
            QToolTip::showText(this->mapToGlobal(this->rect().bottomLeft()), note);
    });
}

template <typename Box>
auto NumberBox<Box>::valueFromText(const QString& text) const -> Value {
    const auto typed = numberIn(text);
    return typed ? nearestTo(*typed) : Box::valueFromText(text);
}

template <typename Box>
std::optional<double> NumberBox<Box>::numberIn(QString text) const {
    if (text.startsWith(this->prefix())) text.remove(0, this->prefix().size());
    if (text.endsWith(this->suffix())) text.chop(this->suffix().size());
    return typedNumber(text.toStdString());
}

template <typename Box>
auto NumberBox<Box>::nearestTo(double typed) const -> Value {
    const double within = std::clamp<double>(typed, this->minimum(), this->maximum());
    if constexpr (std::is_integral_v<Value>) {
        return static_cast<Value>(std::lround(within));
    } else {
        return QString::number(within, 'f', this->decimals()).toDouble();
    }
}

template class NumberBox<QSpinBox>;
template class NumberBox<QDoubleSpinBox>;

} // namespace toroscope
