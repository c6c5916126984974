#include "ui/model/selection.h"

namespace toroscope {

void Selection::select(std::optional<JobId> job, std::optional<PartId> part) {
    if (job == m_job && part == m_part) return; // views echo changes back
    m_job = job;
    m_part = part;
    m_secondNode.reset();
    emit changed();
}

void Selection::setSecondNode(std::optional<PartId> node) {
    if (node == m_secondNode) return;
    m_secondNode = node;
    emit changed();
}

void Selection::setLine(LineId line) {
    if (line == m_line) return;
    m_line = line;
    emit changed();
}

} // namespace toroscope
