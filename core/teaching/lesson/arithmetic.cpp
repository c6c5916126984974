#include "core/teaching/lesson/arithmetic.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace toroscope {
namespace {

struct ArithmeticFunction {
    std::string_view name;
    double (*of)(double);
};

// 0.3 / 0.1 falls just short of 3.
constexpr double kRoundingSlack = 1e-9;
constexpr std::array kArithmeticFunctions{
    ArithmeticFunction{"floor", [](double x) { return std::floor(x + kRoundingSlack); }},
    ArithmeticFunction{"ceil", [](double x) { return std::ceil(x - kRoundingSlack); }},
    ArithmeticFunction{"sqrt", [](double x) { return std::sqrt(x); }},
    ArithmeticFunction{"log2", [](double x) { return std::log2(x); }},
};

constexpr std::string_view kNumberLetters = "0123456789.";
constexpr std::string_view kFunctionLetters = "abcdefghijklmnopqrstuvwxyz0123456789";

struct Amount {
    double number = 0;
    std::string_view unit;
};

class Calculator {
public:
    Calculator(std::string_view text, const FigureSource& read)
        : m_whole(text), m_rest(text), m_read(read) {}

    Amount result() {
        const Amount all = sum();
        if (!trimmed(m_rest).empty()) refuse("+ - * / or ^");
        return all;
    }

private:
    [[noreturn]] void refuse(std::string_view wanted) const {
        const std::string_view rest = trimmed(m_rest);
        throw InputError(fmt::format("{} needs {} {}", inQuotes(m_whole), wanted,
                                     rest.empty() ? "at its end" : "before " + inQuotes(rest)));
    }

    bool take(std::string_view sign) {
        m_rest = trimmed(m_rest);
        if (!m_rest.starts_with(sign)) return false;
        m_rest.remove_prefix(sign.size());
        return true;
    }

    std::string_view takeAllOf(std::string_view letters) {
        const std::string_view run = m_rest.substr(0, m_rest.find_first_not_of(letters));
        m_rest.remove_prefix(run.size());
        return run;
    }

    bool takeMinus() { return take("-") || take("−"); }

    Amount sum() {
        Amount left = product();
        for (bool adds = take("+"); adds || takeMinus(); adds = take("+")) {
            const Amount right = product();
            left = {adds ? left.number + right.number : left.number - right.number,
                    left.unit.empty() ? right.unit : left.unit};
        }
        return left;
    }

    Amount product() {
        for (Amount left = power();;) {
            if (take("*") || take("×")) {
                const Amount right = power();
                left = {left.number * right.number, left.unit.empty()    ? right.unit
                                                    : right.unit.empty() ? left.unit
                                                                         : ""};
            } else if (take("/") || take("÷")) {
                const Amount right = power();
                left = {left.number / right.number, right.unit.empty() ? left.unit : ""};
            } else {
                return left;
            }
        }
    }

    /// As on paper, -2^2 is -4, and 2^3^2 is 2^9.
    Amount power() {
        constexpr int kDeepest = 32;
        if (++m_depth > kDeepest)
            throw InputError(fmt::format("arithmetic is nested over {} deep", kDeepest));
        Amount value;
        if (takeMinus()) {
            value = power();
            value.number = -value.number;
        } else {
            value = operand();
            if (take("^")) value = {std::pow(value.number, power().number)};
        }
        --m_depth;
        return value;
    }

    Amount bracketed() {
        const Amount inside = sum();
        if (!take(")")) refuse("a )");
        return inside;
    }

    Amount figure() {
        const auto close = m_rest.find('}');
        if (close == std::string_view::npos)
            throw InputError("a { is never closed in " + inQuotes(m_whole));
        const std::string_view name = m_rest.substr(0, close);
        m_rest.remove_prefix(close + 1);
        const Figure found = m_read(FigureName::parse(name));
        if (!found.number) throw InputError(inQuotes(name) + " is not a number");
        return {*found.number, found.unit};
    }

    Amount operand() {
        if (take("(")) return bracketed();
        if (take("{")) return figure();
        const std::string_view before = m_rest;
        if (const auto number = parseNumber(takeAllOf(kNumberLetters))) return {*number};
        m_rest = before;
        if (const auto name = takeAllOf(kFunctionLetters); !name.empty() && take("(")) {
            const auto& function = kArithmeticFunctions[indexOfName(
                "function", name, kArithmeticFunctions, &ArithmeticFunction::name)];
            const Amount inside = bracketed();
            return {function.of(inside.number), inside.unit};
        }
        m_rest = before;
        refuse("a number or a {figure}");
    }

    std::string_view m_whole;
    std::string_view m_rest;
    const FigureSource& m_read;
    int m_depth = 0;
};

Figure figureOfAmount(Amount amount) {
    const bool isSmall = std::abs(amount.number) < 1;
    // Adding zero takes the sign off -0.
    const double rounded = *parseNumber(isSmall ? fmt::format("{:.3g}", amount.number)
                                                : fmt::format("{:.2f}", amount.number)) +
                           0.0;
    Figure figure = rounded == std::floor(rounded)
                        ? Figure::whole(static_cast<std::int64_t>(rounded))
                        : Figure{fmt::format("{}", rounded), rounded};
    figure.unit = amount.unit;
    if (!amount.unit.empty())
        figure.text += fmt::format("{}{}", amount.unit == "%" ? "" : " ", amount.unit);
    return figure;
}

} // namespace

std::optional<FigureName> soleFigure(std::string_view arithmetic) {
    const std::string_view text = trimmed(arithmetic);
    const auto afterWord = std::min(text.find_first_not_of(kFunctionLetters), text.size());
    const bool isBare = afterWord > 0 && text.front() >= 'a' &&
                        !trimmed(text.substr(afterWord)).starts_with('(') &&
                        text.find('{') == std::string_view::npos;
    if (isBare || (text.starts_with('{') && text.find('}') == text.size() - 1))
        return FigureName::parse(text);
    return std::nullopt;
}

Figure workOut(std::string_view arithmetic, const FigureSource& read) {
    if (const auto name = soleFigure(arithmetic)) return read(*name);
    const Amount amount = Calculator(trimmed(arithmetic), read).result();
    constexpr double kLargest = 1e15;
    if (!std::isfinite(amount.number) || std::abs(amount.number) > kLargest)
        throw InputError(inQuotes(trimmed(arithmetic)) +
                         " has no value: it divides by zero, or is out of range");
    return figureOfAmount(amount);
}

void checkArithmetic(std::string_view arithmetic) {
    const FigureSource anyValue = [](const FigureName&) { return Figure::whole(1); };
    if (!soleFigure(arithmetic)) Calculator(trimmed(arithmetic), anyValue).result();
}

} // namespace toroscope
