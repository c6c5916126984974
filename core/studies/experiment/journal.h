#pragma once

#include "core/studies/experiment/append_file.h"
#include "core/studies/experiment/plan.h"
#include "core/studies/experiment/results.h"
#include "core/studies/experiment/shard.h"

// A journal is lines of JSON: a heading that says which sweep it is, then each run as it finishes.
// Everything here throws InputError.

namespace toroscope::sweep {

inline constexpr int kJournalFormat = 1;

struct JournalHeading {
    std::string version;
    std::string identity;   ///< see Plan
    std::string experiment; ///< as a file beside the journal would hold it
    Shard shard;

    bool operator==(const JournalHeading&) const = default;
};

struct JournalContents {
    /// The last one: a sweep that goes on to more seeds, or in another version, adds another. None
    /// if it died at birth.
    std::optional<JournalHeading> heading;
    std::vector<RunRecordPtr> runs; ///< of a run that was tried twice, the later
    std::uintmax_t wholeBytes = 0;  ///< up to a last line that was cut short
    int damagedLines = 0;
};

JournalContents readJournal(const std::filesystem::path& path);
/// Why the plan cannot carry on from these contents; empty if it can.
std::string whyNotResumable(const JournalContents& contents, const Plan& plan, Shard shard);
/// "F.csv.journal", or "F.csv.shard-2-of-4.journal".
std::filesystem::path journalBeside(const std::filesystem::path& out, std::optional<Shard> shard);

inline constexpr std::string_view kAnotherSweep =
    "this is the journal of another sweep: its settings, values, windows, log, node map or "
    "allocator's program differ";

/// Thrown for a journal that is whole, but belongs to other work.
class OtherSweepError : public InputError {
public:
    using InputError::InputError;
};

class Journal {
public:
    enum class Start : std::uint8_t { Resume, Afresh };

    /// Never changes a file that is not a journal.
    Journal(const std::filesystem::path& path, const Plan& plan, Shard shard = {},
            Start start = Start::Resume);

    /// What it held when opened, less the failures, which are worth another try.
    const std::vector<RunRecordPtr>& earlierRuns() const { return m_earlier; }
    int damagedLines() const { return m_damagedLines; }
    void append(const RunRecord& run);

private:
    AppendFile m_file;
    std::vector<RunRecordPtr> m_earlier;
    int m_damagedLines = 0;
};

} // namespace toroscope::sweep
