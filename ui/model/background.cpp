#include "ui/model/background.h"

#include "core/base/cancelled.h"
#include "core/base/error_text.h"

#include <set>
#include <utility>

namespace toroscope {
namespace {

/// Only the GUI thread touches it.
std::set<const Background*>& busyBackgrounds() {
    static std::set<const Background*> busy;
    return busy;
}

} // namespace

Background::Background(QObject* parent) : QObject(parent) {
    m_pool.setMaxThreadCount(1);
}

Background::~Background() {
    cancel();
    m_pool.waitForDone();
}

bool Background::isBusy() const {
    return busyBackgrounds().contains(this);
}

bool Background::allAreIdle() {
    return busyBackgrounds().empty();
}

void Background::cancel() {
    std::exchange(m_stop, {}).request_stop();
    m_pool.clear();
    busyBackgrounds().erase(this);
}

void Background::tell(const std::stop_token& stop, std::function<void()> news) {
    QMetaObject::invokeMethod(this, [stop, news = std::move(news)] {
        if (!stop.stop_requested()) news();
    });
}

void Background::start(Task task) {
    cancel();
    busyBackgrounds().insert(this);
    m_pool.start([this, task = std::move(task), stop = m_stop.get_token()] {
        std::function<void()> deliver;
        try {
            deliver = task(stop);
        } catch (const Cancelled&) {
            return;
        } catch (const std::exception& error) {
            // A fault in an explanation should not cost the user their unsaved work.
            qWarning("%s", errorText(error).c_str());
        }
        tell(stop, [this, deliver] {
            busyBackgrounds().erase(this);
            if (deliver) deliver();
        });
    });
}

} // namespace toroscope
