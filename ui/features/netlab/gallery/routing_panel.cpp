#include "ui/features/netlab/gallery/routing_panel.h"

#include "core/base/input_error.h"
#include "ui/features/netlab/gallery/exhibit.h"
#include "ui/features/netlab/gallery/gallery_table.h"
#include "ui/model/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/layouts.h"

namespace toroscope {

RoutingPanel::RoutingPanel()
    : m_table(galleryTable("routing table")), m_verdict(plainLabel("routing verdict")),
      m_add(pushButton("routing add", "Add Swiss-T1", "Show the machine whose table is known",
                       [this] { emit exhibitWanted(); })),
      m_restore(pushButton("routing restore", "Restore the table", "Undo every change", [this] {
          ExhibitMarks marks = m_exhibit->marks();
          marks.table = routingTableOf(m_exhibit->spec());
          m_exhibit->setMarks(std::move(marks));
      })) {
    m_table->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::AnyKeyPressed);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_table->verticalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    m_table->setMaximumWidth(380);
    connect(m_table, &QTableWidget::currentCellChanged, this, &RoutingPanel::follow);
    connect(m_table, &QTableWidget::cellClicked, this, &RoutingPanel::follow);
    connect(m_table, &QTableWidget::cellChanged, this, &RoutingPanel::edit);

    auto* words = columnLayout(
        {plainLabel("routing help",
                    "In Swiss-T1, a message at the row's node, bound for the column's, goes "
                    "next to the node in the cell. Click a cell to see its route, or type "
                    "another node there to see what the check says."),
         m_verdict,
         {m_add, 0, Qt::AlignLeft},
         {m_restore, 0, Qt::AlignLeft},
         SpareRoom{}});
    rowLayout({{m_table, 1}, {words, 1}}, {.owner = this, .margins = QMargins(0, 6, 0, 0)});
}

void RoutingPanel::showExhibit(Exhibit* exhibit) {
    m_exhibit = exhibit;
    const bool shows = exhibit != nullptr && exhibit->account();
    for (QWidget* widget : std::initializer_list<QWidget*>{m_table, m_verdict, m_restore})
        widget->setVisible(shows);
    m_add->setVisible(exhibit == nullptr);
    if (!shows) return;

    const topology::Interconnect& network = exhibit->account()->network;
    const topology::RoutingTable& table = *exhibit->marks().table;
    const topology::TableCheck check = checkTable(network.working(), table);
    const QSignalBlocker quiet(m_table);
    const int nodes = static_cast<int>(table.size());
    // Qt numbers rows and columns from 1, as Swiss-T1 does.
    m_table->setRowCount(nodes);
    m_table->setColumnCount(nodes);
    for (int from = 0; from < nodes; ++from) {
        for (int to = 0; to < nodes; ++to) {
            QTableWidgetItem& cell = galleryCell(
                *m_table, from, to, from == to ? "-" : qText(network.nodeName(table[from][to])));
            cell.setTextAlignment(Qt::AlignCenter);
            if (from == to) cell.setFlags(Qt::ItemIsEnabled);
            const auto route = followTable(network.working(), table, from, to);
            const bool sound = route.verdict == topology::TableRoute::Verdict::Shortest;
            QFont font = m_table->font();
            font.setStrikeOut(!sound);
            cell.setFont(font);
            cell.setBackground(mixed(colours().paper, colours().failure, sound ? 0 : 0.2));
            cell.setToolTip(tipText(tableRouteText(network, route)));
        }
    }
    m_verdict->setText(qText(tableCheckText(network, check)));
    m_restore->setEnabled(table != routingTableOf(exhibit->spec()));
}

void RoutingPanel::follow(int from, int to) {
    if (!m_exhibit || from < 0 || to < 0 || from == to) return;
    ExhibitMarks marks = m_exhibit->marks();
    marks.from = from;
    marks.to = to;
    m_exhibit->setMarks(std::move(marks));
}

void RoutingPanel::edit(int from, int to) {
    ExhibitMarks marks = m_exhibit->marks();
    try {
        (*marks.table)[from][to] =
            m_exhibit->account()->network.nodeNamed(m_table->item(from, to)->text().toStdString());
        m_exhibit->setMarks(std::move(marks));
    } catch (const InputError& error) {
        showExhibit(m_exhibit);
        m_verdict->setText(qText(error.what()) + '.');
    }
}

} // namespace toroscope
