#include "ui/panels/candidate_model.h"

#include "core/base/text.h"
#include "ui/model/qt_text.h"

#include <QFont>

#include <algorithm>
#include <tuple>

namespace toroscope {
namespace {

constexpr int kCandidatePage = 100;

QString fateText(Verdict verdict) {
    constexpr std::array kFates{"chosen", "as good, but later", "worse", "cannot be wired",
                                "units taken"};
    return kFates[static_cast<int>(verdict)];
}

} // namespace

void CandidateModel::show(std::shared_ptr<const Weighing> weighing,
                          std::vector<CandidateGroup> groups) {
    beginResetModel();
    m_weighing = std::move(weighing);
    m_whys.clear();
    m_groups.clear();
    for (CandidateGroup& group : groups) {
        const int shown = std::min(kCandidatePage, static_cast<int>(group.members.size()));
        m_groups.push_back({std::move(group), shown});
    }
    endResetModel();
}

std::optional<std::uint32_t> CandidateModel::candidateAt(const QModelIndex& index) const {
    if (!index.isValid()) return std::nullopt;
    return isGroup(index) ? m_groups[index.row()].members.front()
                          : m_groups[index.internalId() - 1].members[index.row()];
}

QModelIndex CandidateModel::reveal(std::uint32_t wanted) {
    for (int row = 0; row < std::ssize(m_groups); ++row) {
        Group& group = m_groups[row];
        if (group.verdict != candidate(wanted).verdict || group.sides != candidate(wanted).sides())
            continue;
        const QModelIndex parent = index(row, 0, {});
        const auto member = std::ranges::find(group.members, wanted);
        const auto place = static_cast<int>(member - group.members.begin());
        if (place < group.shown) return index(place, 0, parent);
        beginInsertRows(parent, group.shown, group.shown);
        std::rotate(group.members.begin() + group.shown++, member, member + 1);
        endInsertRows();
        return index(group.shown - 1, 0, parent);
    }
    return {};
}

QModelIndex CandidateModel::index(int row, int column, const QModelIndex& parent) const {
    if (!hasIndex(row, column, parent)) return {};
    return createIndex(row, column, static_cast<quintptr>(parent.isValid() ? parent.row() + 1 : 0));
}

QModelIndex CandidateModel::parent(const QModelIndex& child) const {
    if (!child.isValid() || isGroup(child)) return {};
    return createIndex(static_cast<int>(child.internalId() - 1), 0, quintptr{0});
}

int CandidateModel::rowCount(const QModelIndex& parent) const {
    if (!parent.isValid()) return static_cast<int>(m_groups.size());
    return isGroup(parent) && parent.column() == 0 ? m_groups[parent.row()].shown : 0;
}

bool CandidateModel::canFetchMore(const QModelIndex& parent) const {
    return isGroup(parent) &&
           m_groups[parent.row()].shown < std::ssize(m_groups[parent.row()].members);
}

void CandidateModel::fetchMore(const QModelIndex& parent) {
    if (!canFetchMore(parent)) return;
    Group& group = m_groups[parent.row()];
    const int shown =
        std::min(group.shown + kCandidatePage, static_cast<int>(group.members.size()));
    beginInsertRows(parent, group.shown, shown - 1);
    group.shown = shown;
    endInsertRows();
}

QString CandidateModel::scoreText(const Candidate& each) const {
    if (!each.serves()) return {};
    return qText(scoreFigure(m_weighing->trace, each));
}

QVariant CandidateModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const std::uint32_t which = *candidateAt(index);
    const Candidate& each = candidate(which);
    if (role == Qt::FontRole && each.verdict == Verdict::Chosen) {
        QFont bold;
        bold.setBold(true);
        return bold;
    }
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole) return {};
    QString text;
    if (index.column() == kScore) {
        text = scoreText(each);
    } else if (isGroup(index)) {
        const Group& group = m_groups[index.row()];
        const std::string kind =
            m_weighing->machine().wiresJobs() ? sidesText(group.sides) : "Node sets";
        text = index.column() == kWhy
                   ? fateText(group.verdict)
                   : qText(kind + " (" + withCommas(std::ssize(group.members)) + ")");
    } else if (index.column() == kPlace) {
        text = qText(placeText(*m_weighing, each));
    } else {
        QString& why = m_whys[which];
        if (why.isEmpty()) why = qText(storyOf(*m_weighing, each).why);
        text = why;
    }
    return role == Qt::ToolTipRole ? "<qt>" + text.toHtmlEscaped() + "</qt>" : text;
}

QVariant CandidateModel::headerData(int section, Qt::Orientation /*orientation*/, int role) const {
    if (section == kScore && m_weighing && m_weighing->trace.score == Trace::Score::Own) {
        const Trace::OwnScore& own = m_weighing->trace.own;
        if (role == Qt::DisplayRole) return qText(own.name);
        if (role == Qt::ToolTipRole) return "<qt>" + qText(own.help).toHtmlEscaped() + "</qt>";
    }
    const bool byBox = m_weighing && m_weighing->trace.score == Trace::Score::FreeBox;
    if (role == Qt::ToolTipRole && section == kScore)
        return byBox ? "Units in the largest free box that it leaves" : "Links that it takes";
    if (role == Qt::ToolTipRole)
        return section == kPlace ? "The places that the allocator weighed for this job"
                                 : "Whether it was chosen, or why it lost";
    if (role != Qt::DisplayRole) return {};
    return section == kPlace ? "Candidates"
           : section == kWhy ? "Outcome"
           : byBox           ? "Leaves"
                             : "Links";
}

void CandidateModel::sort(int column, Qt::SortOrder order) {
    if (!m_weighing) return;
    // The index breaks ties, and is itself the allocator's order of places.
    using Key = std::tuple<int, double, std::uint32_t>;
    const auto key = [&](std::uint32_t index) {
        const Candidate& each = candidate(index);
        if (column == kPlace) return Key{0, 0, index};
        const int fate = column == kScore && each.serves() ? 0 : static_cast<int>(each.verdict);
        return Key{fate, shortfallOf(m_weighing->trace, each), index};
    };
    const auto before = [=](const Key& one, const Key& other) {
        return order == Qt::AscendingOrder ? one < other : other < one;
    };
    beginResetModel();
    for (Group& group : m_groups) {
        std::vector<Key> keys(group.members.size());
        std::ranges::transform(group.members, keys.begin(), key);
        std::ranges::sort(keys, before);
        std::ranges::transform(keys, group.members.begin(),
                               [](const Key& each) { return std::get<std::uint32_t>(each); });
    }
    std::ranges::sort(m_groups, before,
                      [&](const Group& group) { return key(group.members.front()); });
    endResetModel();
}

} // namespace toroscope
