#include "ui/shell/recovery/recovery_dialog.h"

#include "ui/model/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QDialogButtonBox>
#include <QDir>
#include <QHeaderView>
#include <QTreeWidget>

#include <algorithm>

namespace toroscope {
namespace {

QStringList cellsOfCopy(const CopyFile& copy) {
    const auto label = copy.label();
    const QString kind = workKindName(copy.kind());
    return {label ? label->name : "(damaged)", kind.left(1).toUpper() + kind.mid(1),
            QLocale::c().toString(copy.time(), "d MMM yyyy, HH:mm")};
}

} // namespace

RecoveryDialog::RecoveryDialog(std::vector<CopyFilePtr> copies, QWidget* window)
    : QDialog(window), m_copies(std::move(copies)), m_list(new QTreeWidget),
      m_note(plainLabel("recovery note")) {
    setWindowTitle("Recover unsaved work");
    setAttribute(Qt::WA_DeleteOnClose);
    described(m_list, "copies", "Unsaved work");
    m_list->setRootIsDecorated(false);
    m_list->setAllColumnsShowFocus(true);
    m_list->setHeaderLabels({"Name", "Kind", "Last change"});
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    for (const CopyFilePtr& copy : m_copies)
        m_list->addTopLevelItem(new QTreeWidgetItem(cellsOfCopy(*copy)));
    m_note->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* buttons = new QDialogButtonBox;
    const auto add = [&](const char* name, const QString& text, const QString& tip,
                         QDialogButtonBox::ButtonRole role, auto clicked) {
        QPushButton* button = described(buttons->addButton(text, role), name, {}, tip);
        connect(button, &QPushButton::clicked, this, clicked);
        return button;
    };
    m_recover = add("recover copy", "&Recover", "Open it as it was. No file changes until you save",
                    QDialogButtonBox::AcceptRole, [this] { emit recoveryWanted(current()); });
    m_discard = add("discard copy", "&Discard", "Delete this copy for good",
                    QDialogButtonBox::DestructiveRole, [this] {
                        current()->discard();
                        drop(current());
                    });
    add("recover later", "&Later",
        "Keep these for the next start, or for File › Recover unsaved work",
        QDialogButtonBox::RejectRole, [this] { reject(); });

    auto* heading = plainLabel("recovery heading", "Toroscope stopped before this work was saved.");
    columnLayout({heading, {m_list, 1}, m_note, buttons}, {.owner = this});
    m_recover->setDefault(true); // only holds once the button is in the dialog
    resize(80 * fontMetrics().averageCharWidth(), 18 * fontMetrics().height());
    connect(m_list, &QTreeWidget::currentItemChanged, this, &RecoveryDialog::describeCurrent);
    m_list->setCurrentItem(m_list->topLevelItem(0));
}

CopyFilePtr RecoveryDialog::current() const {
    return m_copies.at(std::max(0, m_list->currentIndex().row()));
}

void RecoveryDialog::describeCurrent() {
    const CopyFilePtr copy = current();
    const auto label = copy->label();
    QStringList lines;
    if (label && !label->source.empty())
        lines << "Changed from " + QDir::toNativeSeparators(pathText(label->source));
    if (copy->isSuspect())
        lines << "Toroscope stopped when this was last recovered, and may do so again.";
    m_note->setText(lines.join('\n'));
}

void RecoveryDialog::setOpening(bool opening) {
    for (QWidget* each : std::initializer_list<QWidget*>{m_list, m_recover, m_discard})
        each->setEnabled(!opening);
    if (!opening) m_list->setFocus();
}

void RecoveryDialog::showOpening() {
    setOpening(true);
    m_note->setText("Opening…");
}

void RecoveryDialog::showOutcome(const CopyFilePtr& copy, const std::optional<QString>& problem) {
    setOpening(false);
    if (problem) {
        m_note->setText(*problem);
    } else {
        drop(copy);
    }
}

void RecoveryDialog::drop(const CopyFilePtr& copy) {
    const auto found = std::ranges::find(m_copies, copy);
    if (found == m_copies.end()) return;
    {
        const QSignalBlocker quiet(m_list);
        delete m_list->takeTopLevelItem(static_cast<int>(found - m_copies.begin()));
    }
    m_copies.erase(found);
    if (m_copies.empty()) {
        accept();
    } else {
        describeCurrent();
    }
}

void RecoveryDialog::done(int result) {
    // The locks go now, and not when the dialog is deleted.
    m_list->disconnect(this);
    m_copies.clear();
    QDialog::done(result);
}

} // namespace toroscope
