#pragma once

#include "core/workload/log_layout.h"

// What sets Slurm's accounting output apart from any other table.

namespace toroscope {

inline constexpr std::string_view kSacctCommand =
    "TZ=UTC sacct --allusers --duplicates --parsable2 "
    "--format=JobID,JobName,User,State,Submit,Start,End,Elapsed,Timelimit,NNodes,NCPUS,NodeList";

bool isSacctTable(std::span<const std::string> titles, char separator);
/// "17.batch" or "17_3.0", as against the jobs "17", "17_3" and "17+1".
bool isSacctStep(std::string_view id);
/// "1.50K", which is 1,536, or the "2-4" of a job that never started. Empty for anything else.
std::optional<double> sacctCount(std::string_view cell);

/// The count of `resource` in "cpu=8,gres/gpu=2,node=1"; 0 if it is not there. With no total,
/// its types are added up, as in "gres/gpu:a100=2".
double resourceCount(std::string_view list, std::string_view resource);

/// sacct quotes nothing, so a separator or a line break in a name, a list or a command line takes
/// its cell apart. This puts them together again.
class SacctRowMender {
public:
    explicit SacctRowMender(const LogLayout& layout);
    /// Makes the table's row whole. Returns false if it is only the rest of the row before. Throws
    /// InputError if the row is too short, or could be mended in two ways.
    bool mend(TableReader& table);

private:
    bool startsRow(const TableReader& table) const;
    bool isFreeText(std::size_t column) const;
    void joinBrokenLines(TableReader& table) const;
    void joinBrackets(TableReader& table) const;
    void joinFreeText(TableReader& table) const;
    bool fits(const TableReader& table, std::size_t from, std::size_t to, std::size_t shift) const;

    const LogLayout& m_layout;
    std::vector<std::size_t> m_freeText;     ///< the columns that may hold a line break or a bar
    std::vector<std::size_t> m_textAndLists; ///< those that may hold a comma
    bool m_mayGoOn = false;                  ///< whether the next line can belong to the last row
};

} // namespace toroscope
