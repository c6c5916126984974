#include "core/base/table/dates.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

// Scanned here because a log has millions of dates, and the parsers of Howard Hinnant's date and of
// ICU take over ten times as long. The calendar is std::chrono's.

namespace toroscope {
namespace {

class TimeScanner {
public:
    struct Digits {
        int value = 0;
        int count = 0;
    };

    explicit TimeScanner(std::string_view text) : m_rest(text) {}

    bool done() const { return m_rest.empty(); }
    char peek() const { return done() ? '\0' : m_rest.front(); }
    bool atDigit() const { return peek() >= '0' && peek() <= '9'; }
    bool take(char sign) {
        if (done() || peek() != sign) return false;
        m_rest.remove_prefix(1);
        return true;
    }
    void skipBlanks() {
        while (take(' ')) {
        }
        // Newer systems put a narrow space before AM and PM.
        if (m_rest.starts_with("\u202F")) m_rest.remove_prefix(3);
    }
    /// Nine at most, so that they fit.
    Digits digits() {
        Digits read;
        for (; atDigit() && read.count < 9; ++read.count, m_rest.remove_prefix(1))
            read.value = read.value * 10 + (peek() - '0');
        return read;
    }
    /// ".25" or ",25", if it comes next.
    double fraction(std::string_view marks) {
        if (m_rest.size() < 2 || marks.find(peek()) == std::string_view::npos || m_rest[1] < '0' ||
            m_rest[1] > '9')
            return 0;
        m_rest.remove_prefix(1);
        const Digits read = digits();
        while (atDigit())
            digits();
        return read.value / std::pow(10.0, read.count);
    }
    /// In lower case.
    std::string word() {
        std::string read;
        for (; (peek() | 0x20) >= 'a' && (peek() | 0x20) <= 'z'; m_rest.remove_prefix(1))
            read += static_cast<char>(peek() | 0x20);
        return read;
    }

private:
    std::string_view m_rest;
};

template <std::size_t Count>
int placeAmongNames(const std::array<std::string_view, Count>& names, std::string_view word) {
    const auto name = std::ranges::find_if(
        names, [&](std::string_view each) { return word.size() >= 3 && each.starts_with(word); });
    return name == names.end() ? 0 : static_cast<int>(name - names.begin()) + 1;
}

/// The pieces of a date, in whatever order they come.
class DatePieces {
public:
    bool read(std::string_view text) {
        TimeScanner scan(text);
        for (scan.skipBlanks(); !scan.done(); scan.skipBlanks()) {
            const char sign = scan.peek();
            if (scan.atDigit()) {
                if (!readNumber(scan)) return false;
            } else if (m_clock && (sign == '+' || sign == '-')) {
                if (!readOffset(scan)) return false;
            } else if (scan.take('/') || scan.take('-') || scan.take('.') || scan.take(',')) {
                if (m_count == 1) m_firstMark = sign;
            } else if (!readWord(scan.word())) {
                return false;
            }
        }
        return m_count == (m_month > 0 ? 2 : 3);
    }

    std::optional<WrittenDate> date(DayOrder order) const {
        const auto& [first, second, third] = m_numbers;
        const bool yearFirst = first.count == 4;
        const bool usedOrder = !yearFirst && m_month == 0 && m_firstMark != '.';
        const bool monthFirst = usedOrder && order == DayOrder::MonthFirst;
        const auto& last = m_numbers[m_count - 1];
        const auto& year = yearFirst ? first : last;
        const int month = m_month > 0 ? m_month : (monthFirst ? first : second).value;
        const int day = (yearFirst ? last : monthFirst ? second : first).value;
        // "24-03-05" could start with its year.
        if (year.count != 4 && (year.count != 2 || (m_month == 0 && m_firstMark == '-')))
            return std::nullopt;
        const int century = year.count == 4 ? 0 : year.value < 70 ? 2000 : 1900;
        if (month > 12 || day > 31 || century + year.value < 1970 || year.value > 2999)
            return std::nullopt;
        const auto calendar = std::chrono::year(century + year.value) / month / day;
        if (!calendar.ok()) return std::nullopt;
        return WrittenDate{std::chrono::sys_days(calendar).time_since_epoch() +
                               m_clock.value_or(Time::zero()),
                           m_offset, usedOrder, m_clock.has_value()};
    }

private:
    bool readNumber(TimeScanner& scan) {
        const auto number = scan.digits();
        if (!scan.take(':')) {
            if (m_count == m_numbers.size()) return false;
            m_numbers[m_count++] = number;
            return true;
        }
        const auto minutes = scan.digits();
        const auto seconds = scan.take(':') ? scan.digits() : TimeScanner::Digits{0, 2};
        if (m_clock || number.value > 24 || minutes.count != 2 || minutes.value > 59 ||
            seconds.count != 2 || seconds.value > 60)
            return false;
        m_clock = std::chrono::seconds(number.value * 3600 + minutes.value * 60 + seconds.value) +
                  fromSeconds(scan.fraction(".,"));
        return true;
    }

    bool readOffset(TimeScanner& scan) {
        const int sign = scan.peek() == '-' ? -1 : 1;
        scan.take(scan.peek());
        const auto number = scan.digits();
        const int hours = number.count == 4 ? number.value / 100 : number.value;
        const int minutes = number.count == 4 ? number.value % 100
                            : scan.take(':')  ? scan.digits().value
                                              : 0;
        if (number.count == 0 || hours > 14 || minutes > 59) return false;
        m_offset = std::chrono::minutes(sign * (hours * 60 + minutes));
        return true;
    }

    bool readWord(const std::string& word) {
        using namespace std::chrono_literals;
        static constexpr std::array<std::string_view, 12> kMonths{
            "january", "february", "march",     "april",   "may",      "june",
            "july",    "august",   "september", "october", "november", "december"};
        static constexpr std::array<std::string_view, 7> kWeekdays{
            "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"};
        if (word == "t" || word == "at") return true;
        if (word == "z" || word == "utc" || word == "gmt") {
            m_offset = m_offset.value_or(Time::zero());
            return true;
        }
        if (word == "am" || word == "pm") {
            if (!m_clock || *m_clock >= 13h) return false;
            m_clock = *m_clock % 12h + (word == "pm" ? 12h : 0h);
            return true;
        }
        if (const int month = placeAmongNames(kMonths, word); month > 0)
            return std::exchange(m_month, month) == 0;
        return placeAmongNames(kWeekdays, word) > 0;
    }

    std::array<TimeScanner::Digits, 3> m_numbers;
    std::size_t m_count = 0;
    int m_month = 0; ///< if it is named
    char m_firstMark = ' ';
    std::optional<Time> m_clock;
    std::optional<Time> m_offset;
};

/// The seconds in what follows "2:" in "2:03:04" or "2:03", with the 2.
std::optional<double> clockSeconds(int first, TimeScanner& scan, std::optional<double> pairUnit) {
    const auto second = scan.digits();
    const bool isTriple = scan.take(':');
    const auto third = isTriple ? scan.digits() : second;
    const double fraction = scan.fraction(".,");
    if (second.count == 0 || third.count == 0 || second.value > 59 || third.value > 59)
        return std::nullopt;
    if (isTriple) return first * 3600.0 + second.value * 60 + third.value + fraction;
    if (!pairUnit) return std::nullopt;
    return (first + (second.value + fraction) / 60) * *pairUnit;
}

} // namespace

std::optional<WrittenDate> parseDate(std::string_view text, DayOrder order) {
    DatePieces pieces;
    return pieces.read(text) ? pieces.date(order) : std::nullopt;
}

std::optional<DayOrder> evidentOrder(std::string_view text) {
    const bool dayFirst = parseDate(text, DayOrder::DayFirst).has_value();
    if (dayFirst == parseDate(text, DayOrder::MonthFirst).has_value()) return std::nullopt;
    return dayFirst ? DayOrder::DayFirst : DayOrder::MonthFirst;
}

std::string punctuatedTime(std::string_view text) {
    const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    std::string time(text);
    if (digits == 6) time.insert(4, ":");
    if (digits == 4 || digits == 6) time.insert(2, ":");
    return time;
}

std::optional<std::string> punctuatedDate(std::string_view text) {
    constexpr std::size_t kDateDigits = 8;
    const auto isDigit = [](char letter) { return letter >= '0' && letter <= '9'; };
    if (text.size() < kDateDigits || !std::ranges::all_of(text.substr(0, kDateDigits), isDigit) ||
        text < "1990" || text >= "2060")
        return std::nullopt;
    if (text.ends_with(".0")) text.remove_suffix(2);
    std::string_view time = text.substr(kDateDigits);
    if (time.find_first_of("T _-") == 0) time.remove_prefix(1);
    std::string date =
        fmt::format("{}-{}-{}", text.substr(0, 4), text.substr(4, 2), text.substr(6, 2));
    if (!time.empty()) date += ' ' + punctuatedTime(time) + (time.size() == 2 ? ":00" : "");
    if (!parseDate(date, DayOrder::DayFirst)) return std::nullopt;
    return date;
}

std::string dateText(std::chrono::sys_days origin, Time time) {
    using namespace std::chrono;
    const auto whole = floor<days>(time);
    const year_month_day date(origin + whole);
    const hh_mm_ss clock(floor<seconds>(time - whole));
    return fmt::format("{}-{:02}-{:02} {:02}:{:02}:{:02}", static_cast<int>(date.year()),
                       static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                       clock.hours().count(), clock.minutes().count(), clock.seconds().count());
}

std::optional<double> secondsInUnit(std::string_view word) {
    static constexpr std::array<std::pair<std::string_view, double>, 6> kUnits{
        {{" us usec microsecond microseconds ", 1e-6},
         {" ms msec millis millisecond milliseconds ", 1e-3},
         {" s sec secs second seconds ", 1},
         {" m min mins minute minutes ", 60},
         {" h hr hrs hour hours ", 3600},
         {" d day days ", 86400}}};
    if (word.empty() || word.find(' ') != std::string_view::npos) return std::nullopt;
    const std::string spaced = ' ' + lowerCase(word) + ' ';
    for (const auto& [names, seconds] : kUnits)
        if (names.find(spaced) != std::string_view::npos) return seconds;
    return std::nullopt;
}

std::optional<Time> parseSpan(std::string_view text, std::optional<double> pairUnit) {
    TimeScanner scan(text);
    double total = 0;
    bool afterDays = false;
    do {
        const auto number = scan.digits();
        if (number.count == 0) return std::nullopt;
        if (scan.take(':')) {
            const auto seconds = clockSeconds(number.value, scan, afterDays ? 3600 : pairUnit);
            if (!seconds || !scan.done()) return std::nullopt;
            total += *seconds;
        } else if (!afterDays && scan.take('-')) {
            if (text.find(':') == std::string_view::npos) return std::nullopt;
            total += number.value * 86400.0;
            afterDays = true;
        } else {
            const double amount = number.value + scan.fraction(".");
            scan.skipBlanks();
            const auto unit = secondsInUnit(scan.word());
            if (!unit) return std::nullopt;
            total += amount * *unit;
            afterDays = *unit == 86400;
            if (scan.take(',') && scan.peek() != ' ') return std::nullopt;
            scan.skipBlanks();
        }
    } while (!scan.done());
    if (total > kMaxSeconds) return std::nullopt;
    return fromSeconds(total);
}

} // namespace toroscope
