#include "ui/widgets/unsaved_work.h"

namespace toroscope {

void UnsavedWork::workChanged() const {
    if (m_watcher) m_watcher();
}

void afterSavingAll(std::vector<UnsavedWork*> work, const std::function<void()>& proceed) {
    if (work.empty()) {
        proceed();
        return;
    }
    UnsavedWork* first = work.front();
    work.erase(work.begin());
    first->afterSaving([rest = std::move(work), proceed] { afterSavingAll(rest, proceed); });
}

} // namespace toroscope
