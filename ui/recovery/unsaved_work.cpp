#include "ui/recovery/unsaved_work.h"

#include <QObject>

#include <algorithm>

namespace toroscope {

void UnsavedWork::workChanged() const {
    if (m_watcher) m_watcher();
}

std::vector<UnsavedWork*> workIn(const QObject& window) {
    std::vector<UnsavedWork*> all;
    for (QObject* child : window.findChildren<QObject*>())
        if (auto* work = dynamic_cast<UnsavedWork*>(child)) all.push_back(work);
    std::ranges::sort(all, {}, &UnsavedWork::workKind);
    return all;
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
