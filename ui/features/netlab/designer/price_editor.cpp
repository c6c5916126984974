#include "ui/features/netlab/designer/price_editor.h"

#include "core/base/files.h"
#include "core/base/input_error.h"
#include "ui/features/netlab/parts/sheet.h"
#include "ui/model/look_change.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/file_chooser.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/save_question.h"

#include <QFileInfo>
#include <QHeaderView>
#include <QLineEdit>
#include <QTableWidget>

#include <algorithm>

namespace toroscope {
namespace {

constexpr auto kPriceListFilter = "Price lists (*.toml)";

} // namespace

PriceEditor::PriceEditor()
    : UnsavedWork(WorkKind::Prices), m_table(new QTableWidget(0, design::kSwitchKeys.size())),
      m_state(plainLabel("prices state")), m_problem(sheet::problemLabel("prices problem")) {
    guardFiles(
        {[this] { return std::vector{pathOf(m_file)}; },
         [this](const QString& cause) { sheet::showProblem(m_problem, cause.toStdString()); }});
    described(m_table, "prices", "Switches and their prices",
              tipText("Double-click a cell to change it. An \"edge\" switch takes nodes; "
                      "a \"core\" switch is a choice for a fat-tree's upper level."));
    m_table->setHorizontalHeaderLabels(
        {"Switch", "Role", "Ports", "Price", "Watts", "kg", "Rack units"});
    m_table->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    followLook(this, [this] {
        m_table->horizontalHeader()->setDefaultSectionSize(12 * fontMetrics().averageCharWidth());
        m_table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    });
    m_table->verticalHeader()->hide();
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    connect(m_table, &QTableWidget::cellChanged, this, [this](int row, int column) {
        const std::string text = m_table->item(row, column)->text().toStdString();
        edit([&](design::PriceList& prices) {
            design::setSwitchField(prices.switches[row], design::kSwitchKeys[column], text);
        });
        showSwitches();
    });

    auto* column = columnLayout({makeFields(), m_problem, {m_table, 1}});
    rowLayout({{column, 1}, makeButtons()}, {.owner = this});
    replace(design::historicalPrices(), {});
}

QLayout* PriceEditor::makeFields() {
    // All three are read together, so that a refusal stays in sight until it is mended.
    const auto read = [this] {
        edit([this](design::PriceList& prices) {
            prices.title = m_title->text().toStdString();
            prices.currency = design::currencyFrom(m_currency->text().toStdString());
            prices.cablePrice = design::amountFrom("cable price", m_cable->text().toStdString());
        });
    };
    m_title = sheet::entry("prices title", "What these prices are.", 44, read);
    followLook(m_title, [this] { m_title->setMinimumWidth(80); }); // it gives way first
    m_currency =
        sheet::entry("prices currency", "A sign or a short name. Nothing is converted.", 5, read);
    m_cable = sheet::entry("prices cable", "The price of a cable, whatever its length.", 8, read);
    auto* row =
        sheet::labelledRow({{"Title", m_title}, {"Currency", m_currency}, {"Cable", m_cable}});
    row->setStretchFactor(m_title, 1);
    row->addStretch();
    return row;
}

QLayout* PriceEditor::makeButtons() {
    auto* column = columnLayout(
        {pushButton("prices add", "Add a switch", "Add a copy of the chosen switch, to edit",
                    [this] { copySwitch(); }),
         pushButton("prices remove", "Remove", "Remove the chosen switch",
                    [this] { removeSwitch(); }),
         FixedGap{8},
         pushButton("prices open", "Open…", "Open a price list",
                    [this] { afterSaving([this] { open(); }); }),
         pushButton("prices save", "Save as…", "Save the price list", [this] { save([] {}); }),
         pushButton("prices reset", "Built-in prices", "Go back to the historical prices",
                    [this] { afterSaving([this] { replace(design::historicalPrices(), {}); }); })});
    m_state->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    column->addWidget(m_state);
    column->addStretch();
    return column;
}

bool PriceEditor::edit(const std::function<void(design::PriceList&)>& change) {
    design::PriceList edited = m_prices;
    try {
        change(edited);
        design::checkPriceList(edited);
    } catch (const InputError& error) {
        sheet::showProblem(m_problem, std::string("Not changed: ") + error.what());
        return false;
    }
    // Other prices must not pass for the quoted ones.
    if (const auto quoted = design::historicalPrices();
        edited.title == quoted.title && edited != quoted) {
        edited.title = "Edited from the built-in prices";
        m_title->setText(qText(edited.title));
    }
    m_prices = std::move(edited);
    showState();
    emit changed();
    return true;
}

void PriceEditor::replace(design::PriceList prices, const QString& file) {
    m_saved = m_prices = std::move(prices);
    m_file = file;
    showFields();
    showSwitches();
    showState();
    emit changed();
}

void PriceEditor::showFields() {
    m_title->setText(qText(m_prices.title));
    m_title->setCursorPosition(0);
    m_currency->setText(qText(m_prices.currency));
    m_cable->setText(QString::number(m_prices.cablePrice, 'f', QLocale::FloatingPointShortest));
}

void PriceEditor::showSwitches() {
    constexpr int kFirstNumber = 2;
    const QSignalBlocker quiet(m_table);
    m_table->setRowCount(static_cast<int>(m_prices.switches.size()));
    for (int row = 0; row < m_table->rowCount(); ++row) {
        for (int column = 0; column < m_table->columnCount(); ++column) {
            // Items are kept, since one of them may be in the middle of its own edit.
            if (m_table->item(row, column) == nullptr)
                m_table->setItem(row, column, new QTableWidgetItem);
            QTableWidgetItem& item = *m_table->item(row, column);
            item.setText(
                qText(design::switchField(m_prices.switches[row], design::kSwitchKeys[column])));
            if (column >= kFirstNumber) item.setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
        }
    }
}

void PriceEditor::showState() {
    sheet::showProblem(m_problem, {});
    m_state->setText(isUnsaved() ? "Not saved" : QFileInfo(m_file).fileName());
    workChanged();
}

void PriceEditor::copySwitch() {
    const int row = std::max(0, m_table->currentRow());
    const bool added = edit([row](design::PriceList& prices) {
        auto& switches = prices.switches;
        design::SwitchModel copy = switches[row];
        for (int number = 2;
             std::ranges::count(switches, copy.name, &design::SwitchModel::name) > 0; ++number)
            copy.name = switches[row].name + " (" + std::to_string(number) + ")";
        switches.insert(switches.begin() + row + 1, std::move(copy));
    });
    showSwitches();
    if (added) m_table->setCurrentCell(row + 1, 0);
}

void PriceEditor::removeSwitch() {
    edit([row = m_table->currentRow()](design::PriceList& prices) {
        if (row < 0) throw InputError("first click the switch to remove");
        prices.switches.erase(prices.switches.begin() + row);
    });
    showSwitches();
}

void PriceEditor::open() {
    chooseFileToOpen(this, "Open a price list", kPriceListFilter, [this](const QString& path) {
        sheet::attempt(m_problem, [&] { replace(design::openPriceList(pathOf(path)), path); });
    });
}

void PriceEditor::save(const std::function<void()>& then) {
    chooseFileToSave(
        this, "Save the price list", m_file.isEmpty() ? "prices.toml" : m_file, kPriceListFilter,
        [this, then](const QString& path) {
            const auto write = [&] {
                writeAtomically(pathOf(path), design::priceListText(m_prices));
            };
            if (!sheet::attempt(m_problem, write)) return;
            replace(m_prices, path);
            then();
        },
        pathOf(m_file));
}

bool PriceEditor::isUnsaved() const {
    return m_prices != m_saved;
}

WorkDraft PriceEditor::draft() const {
    return {{m_prices.title.empty() ? QString("Untitled") : qText(m_prices.title), pathOf(m_file),
             pathOf(m_file)},
            [prices = m_prices] { return design::priceListText(prices); }};
}

void PriceEditor::afterSaving(const std::function<void()>& proceed) {
    askWhetherToSave(
        isUnsaved(), this, "Save the changes to the price list?",
        [this, proceed] { save(proceed); }, proceed);
}

void PriceEditor::recover(const std::filesystem::path& copy, const WorkLabel& label,
                          const Recovered& done) {
    replace(design::openPriceList(copy), pathText(label.savePath));
    m_saved.reset();
    showState();
    emit recovered();
    done({});
}

} // namespace toroscope
