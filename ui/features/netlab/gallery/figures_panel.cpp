#include "ui/features/netlab/gallery/figures_panel.h"

#include "ui/features/netlab/gallery/exhibit.h"
#include "ui/features/netlab/gallery/gallery_table.h"
#include "ui/model/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>

namespace toroscope {

FiguresPanel::FiguresPanel()
    : m_table(galleryTable("topology figures")), m_notes(plainLabel("topology notes")),
      m_insist(pushButton("topology insist", "Work it out anyway",
                          "In the background, for as long as it takes", [this] {
                              if (m_slowOne) m_slowOne->setPatient(!m_slowOne->isPatient());
                          })) {
    m_table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_table->setAlternatingRowColors(true);
    m_table->setShowGrid(false);
    m_table->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_table->addAction("Copy the table", QKeySequence::Copy, this, [this] { copyTable(); })
        ->setShortcutContext(Qt::WidgetShortcut);
    columnLayout({rowLayout({{m_notes, 1}, m_insist}), {rowLayout({{m_table, 1}, SpareRoom{}}), 1}},
                 {.owner = this, .margins = QMargins(0, 4, 0, 0)});
}

void FiguresPanel::showExhibits(std::span<Exhibit* const> exhibits) {
    std::vector<Exhibit*> built;
    std::vector<topology::Account> accounts;
    QStringList titles;
    for (Exhibit* exhibit : exhibits) {
        if (!exhibit->account()) continue;
        built.push_back(exhibit);
        accounts.push_back(*exhibit->account());
        titles << qText(titleOf(accounts.back().network));
    }
    const auto rows = sideBySide(accounts);
    m_table->setColumnCount(static_cast<int>(built.size()));
    m_table->setRowCount(static_cast<int>(rows.size()));
    m_table->setHorizontalHeaderLabels(titles);
    // A lone column would otherwise lie far from its labels.
    m_table->setMaximumWidth(fontMetrics().averageCharWidth() * (30 + 40 * m_table->columnCount()));
    for (int row = 0; row < std::ssize(rows); ++row) {
        const auto& [figure, texts] = rows[row];
        m_table->setVerticalHeaderItem(row, new QTableWidgetItem(qText(figure->label)));
        m_table->verticalHeaderItem(row)->setToolTip(tipText(figure->meaning));
        for (int column = 0; column < std::ssize(built); ++column) {
            const topology::Account& account = accounts[column];
            const TopologyAccountPtr& whole = built[column]->whole();
            const std::string before = whole ? figure->text(whole->figures) : "";
            const bool moved = !account.network.failed().empty() && !before.empty() &&
                               before != figure->text(account.figures);
            const std::string text = texts[column] + (moved ? " (was " + before + ")" : "");
            QTableWidgetItem& cell = galleryCell(*m_table, row, column, qText(text));
            cell.setTextAlignment(Qt::AlignCenter);
            cell.setForeground(moved ? colours().cutOff : colours().ink);
            std::string tip = text + ". " + std::string(figure->meaning) + '.';
            for (const topology::PublishedFigure& published : publishedFor(account.network))
                if (published.figure == figure->label) tip += ' ' + std::string(published.remark);
            cell.setToolTip(tipText(tip));
        }
    }
    showNotes(built);
}

void FiguresPanel::showNotes(std::span<Exhibit* const> exhibits) {
    QStringList notes;
    m_slowOne = nullptr;
    for (Exhibit* exhibit : exhibits) {
        const topology::Account& account = *exhibit->account();
        if (const auto note = whyMissing(account.network, account.figures)) notes << qText(*note);
        if (exhibit->isPatient() || (!m_slowOne && account.figures.effortWanted > 0))
            m_slowOne = exhibit;
    }
    const bool waiting = m_slowOne && m_slowOne->isPatient();
    if (waiting) notes << qText(m_slowOne->spec().title) + ": working out every figure.";
    m_notes->setText(notes.join(' '));
    m_notes->setVisible(!notes.empty());
    m_insist->setText(waiting ? "Stop" : "Work it out anyway");
    m_insist->setVisible(!m_slowOne.isNull());
}

void FiguresPanel::copyTable() const {
    QString text;
    for (int row = -1; row < m_table->rowCount(); ++row) {
        if (row >= 0) text += m_table->verticalHeaderItem(row)->text();
        for (int column = 0; column < m_table->columnCount(); ++column)
            text += '\t' +
                    (row < 0 ? m_table->horizontalHeaderItem(column) : m_table->item(row, column))
                        ->text();
        text += '\n';
    }
    QGuiApplication::clipboard()->setText(text);
}

} // namespace toroscope
