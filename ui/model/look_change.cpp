#include "ui/model/look_change.h"

#include <QAction>
#include <QCoreApplication>
#include <QPointer>

namespace toroscope {
namespace {

/// Only its signal is used.
QAction* lookHerald() {
    static QPointer<QAction> herald;
    if (herald.isNull()) herald = new QAction(QCoreApplication::instance());
    return herald;
}

} // namespace

void onLookChange(QObject* owner, std::function<void()> remake) {
    QObject::connect(lookHerald(), &QAction::triggered, owner, std::move(remake));
}

void followLook(QObject* owner, std::function<void()> make) {
    make();
    onLookChange(owner, std::move(make));
}

void announceLookChange() {
    lookHerald()->trigger();
}

} // namespace toroscope
