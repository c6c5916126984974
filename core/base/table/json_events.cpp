#include "core/base/table/json_events.h"

#include "core/base/text.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace toroscope {
namespace {

/// The characters of a file, with a count of lines, which the parser does not give its listener.
struct JsonSource {
    static constexpr std::size_t kLongestValueBytes = 1U << 20;

    LineReader& text;
    std::string_view block;
    int line = 1;
    std::size_t bytesSinceValue = 0;

    bool exhausted() {
        if (block.empty()) block = text.nextBlock();
        return block.empty();
    }
    void advance() {
        // The parser would take a NUL for the end of the file.
        if (block.front() == '\0') throw InputError("holds binary data, not text");
        if (++bytesSinceValue > kLongestValueBytes) throw InputError("a value is longer than 1 MB");
        line += block.front() == '\n' ? 1 : 0;
        block.remove_prefix(1);
    }
};

struct JsonCursor {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;

    JsonSource* source;

    char operator*() const { return source->block.front(); }
    JsonCursor& operator++() {
        source->advance();
        return *this;
    }
    /// The parser compares only with the end.
    bool operator==(const JsonCursor&) const { return source->exhausted(); }
};

class JsonRelay final : public nlohmann::json::json_sax_t {
public:
    JsonRelay(JsonSource& source, JsonListener& listener)
        : m_source(source), m_listener(listener) {}

    bool null() override { return progressed(); }
    bool boolean(bool value) override { return tell(value ? "true" : "false"); }
    bool number_integer(number_integer_t value) override { return tell(std::to_string(value)); }
    bool number_unsigned(number_unsigned_t value) override { return tell(std::to_string(value)); }
    // The parser's own text has the locale's decimal mark.
    bool number_float(number_float_t value, const string_t&) override {
        return tell(fmt::format("{}", value));
    }
    bool string(string_t& value) override { return tell(value); }
    bool binary(binary_t&) override { return progressed(); }
    bool key(string_t& name) override {
        m_path.back() = name;
        return progressed();
    }
    bool start_object(std::size_t) override { return descend(); }
    bool start_array(std::size_t) override { return descend(); }
    bool end_object() override {
        m_path.pop_back();
        m_listener.objectEnds(m_path);
        return progressed();
    }
    bool end_array() override {
        m_path.pop_back();
        return progressed();
    }
    bool parse_error(std::size_t, const std::string&,
                     const nlohmann::json::exception& error) override {
        std::string_view cause = error.what();
        cause = cause.substr(0, cause.find("; last read"));
        const std::size_t dash = cause.find(" - ");
        cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
        throw InputError("not valid JSON: " + printable(cause.substr(0, 160)));
    }

private:
    bool progressed() {
        m_source.bytesSinceValue = 0;
        return true;
    }
    bool tell(std::string_view text) {
        m_listener.value(m_path, text);
        return progressed();
    }
    bool descend() {
        if (m_path.size() == kDeepestJson)
            throw InputError(fmt::format("the JSON is nested over {} deep", kDeepestJson));
        m_path.emplace_back();
        return progressed();
    }

    JsonSource& m_source;
    JsonListener& m_listener;
    std::vector<std::string> m_path;
};

} // namespace

void streamJson(LineReader& text, JsonListener& listener) {
    JsonSource source{text};
    JsonRelay relay(source, listener);
    try {
        nlohmann::json::sax_parse(JsonCursor{&source}, JsonCursor{&source}, &relay,
                                  nlohmann::json::input_format_t::json, /*strict=*/true,
                                  /*ignore_comments=*/true);
    } catch (const InputError& error) {
        if (!error.origin().source.empty()) throw;
        throw InputError({text.origin().source, source.line}, error.cause());
    }
}

} // namespace toroscope
