#pragma once

#include <bit>
#include <concepts>

namespace toroscope {

/// The indexes of a word's set bits, lowest first, for a range-for.
template <std::unsigned_integral Word>
class SetBits {
public:
    explicit constexpr SetBits(Word word) : m_word(word) {}

    constexpr SetBits begin() const { return *this; }
    constexpr SetBits end() const { return SetBits(0); }
    constexpr int operator*() const { return std::countr_zero(m_word); }
    constexpr void operator++() { m_word &= m_word - 1; }
    constexpr bool operator==(const SetBits&) const = default;

private:
    Word m_word;
};

} // namespace toroscope
