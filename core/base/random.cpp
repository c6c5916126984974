#include "core/base/random.h"

#include <cmath>
#include <numbers>

namespace toroscope {
namespace {

constexpr std::uint64_t kSplitMixStep = 0x9E3779B97F4A7C15;

std::uint64_t splitMix(std::uint64_t word) {
    word += kSplitMixStep;
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9;
    word = (word ^ word >> 27) * 0x94D049BB133111EB;
    return word ^ word >> 31;
}

/// ln x from + − × ÷ alone, which IEEE 754 fixes to the bit; std::log's last bit varies.
double portableLog(double x) {
    int exponent = 0;
    double mantissa = std::frexp(x, &exponent);
    if (mantissa < std::numbers::sqrt2 / 2) {
        mantissa *= 2;
        --exponent;
    }
    const double z = (mantissa - 1) / (mantissa + 1);
    double series = 0;
    for (int power = 21; power > 0; power -= 2)
        series = series * z * z + 1.0 / power;
    return 2 * z * series + exponent * std::numbers::ln2;
}

} // namespace

Random::Random(std::uint64_t seed, std::string_view name) : m_state(splitMix(seed)) {
    for (const char letter : name)
        m_state = splitMix(m_state ^ static_cast<unsigned char>(letter));
}

Random Random::forItem(std::uint64_t item) const {
    Random stream = *this;
    stream.m_state = splitMix(m_state ^ splitMix(item));
    return stream;
}

std::uint64_t Random::next() {
    const std::uint64_t word = splitMix(m_state);
    m_state += kSplitMixStep;
    return word;
}

double Random::uniform() {
    return static_cast<double>(next() >> 11) * 0x1p-53;
}

int Random::between(int low, int high) {
    // The remainder's bias is below 2^-32.
    const auto count = static_cast<std::uint64_t>(std::int64_t{high} - low + 1);
    return static_cast<int>(low + static_cast<std::int64_t>(next() % count));
}

double Random::exponential(double mean) {
    return mean * std::abs(portableLog(1 - uniform()));
}

} // namespace toroscope
