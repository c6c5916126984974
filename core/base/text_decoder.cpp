#include "core/base/text_decoder.h"

#include "core/base/input_error.h"

#include <unicode/ucnv.h>

#include <array>
#include <new>

namespace toroscope {
namespace {

void throwIfIcuFailed(UErrorCode status) {
    if (status == U_MEMORY_ALLOCATION_ERROR) throw std::bad_alloc();
    if (U_FAILURE(status))
        throw InputError(std::string("cannot be read as text (") + u_errorName(status) +
                         "); save it as UTF-8");
}

} // namespace

struct TextDecoder::Converters {
    icu::LocalUConverterPointer from;
    icu::LocalUConverterPointer to;
    std::array<UChar, 1024> pivot{};
    UChar* pivotRead = pivot.data();
    UChar* pivotWritten = pivot.data();
    std::array<char, 1U << 15> output{};
};

TextDecoder::TextDecoder(std::string_view& start) : m_converters(std::make_unique<Converters>()) {
    UErrorCode status = U_ZERO_ERROR;
    std::int32_t markBytes = 0;
    const char* marked =
        ucnv_detectUnicodeSignature(std::to_address(start.begin()),
                                    static_cast<std::int32_t>(start.size()), &markBytes, &status);
    start.remove_prefix(markBytes);
    m_converters->from.adoptInstead(ucnv_open(marked != nullptr ? marked : "UTF-8", &status));
    m_converters->to.adoptInstead(ucnv_open("UTF-8", &status));
    ucnv_setToUCallBack(m_converters->from.getAlias(), UCNV_TO_U_CALLBACK_ESCAPE, UCNV_ESCAPE_ICU,
                        nullptr, nullptr, &status);
    throwIfIcuFailed(status);
}

TextDecoder::~TextDecoder() = default;

void TextDecoder::append(std::string& text, std::string_view bytes) {
    auto& [from, to, pivot, pivotRead, pivotWritten, output] = *m_converters;
    const char* source = std::to_address(bytes.begin());
    const char* end = source + bytes.size();
    UErrorCode status = U_BUFFER_OVERFLOW_ERROR;
    while (status == U_BUFFER_OVERFLOW_ERROR) {
        status = U_ZERO_ERROR;
        char* target = output.data();
        ucnv_convertEx(to.getAlias(), from.getAlias(), &target, target + output.size(), &source,
                       end, pivot.data(), &pivotRead, &pivotWritten, pivot.data() + pivot.size(),
                       /*reset=*/false, /*flush=*/bytes.empty(), &status);
        text.append(output.data(), target);
    }
    throwIfIcuFailed(status);
}

bool TextDecoder::isInsideWideCharacter() const {
    UErrorCode status = U_ZERO_ERROR;
    const UConverter* from = m_converters->from.getAlias();
    return ucnv_getMinCharSize(from) > 1 && ucnv_toUCountPending(from, &status) > 0;
}

} // namespace toroscope
