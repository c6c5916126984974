#include "ui/views/plot/chart_dialog.h"

#include "core/base/input_error.h"
#include "ui/model/number_box.h"
#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/failed_save.h"
#include "ui/widgets/file_chooser.h"
#include "ui/widgets/layouts.h"

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QGuiApplication>
#include <QPlainTextEdit>

#include <algorithm>

namespace toroscope {
namespace {

constexpr auto kLastChartFormat = "last chart format";
constexpr QSize kProofSize(500, 330);

QObject& outermostOf(QObject& object) {
    return object.parent() != nullptr ? outermostOf(*object.parent()) : object;
}

} // namespace

ChartDialog::ChartDialog(SavableChart chart, QString suggestion, QWidget* parent)
    : QDialog(parent), m_chart(std::move(chart)), m_suggestion(std::move(suggestion)),
      m_preset(new QComboBox), m_width(new DecimalBox), m_height(new DecimalBox),
      m_unit(new QComboBox), m_dpi(new WholeBox), m_textPoints(new DecimalBox),
      m_time(new QComboBox), m_shares(new QComboBox), m_captionPlace(new QComboBox),
      m_onWhite(new QCheckBox("On white")), m_kind(new QComboBox),
      m_proof(described(new QLabel, "chart proof", "The chart as it will be saved")),
      m_message(plainLabel("chart message")) {
    setWindowTitle("Save the chart");
    setAttribute(Qt::WA_DeleteOnClose);
    m_proof->setFixedSize(kProofSize);
    m_proof->setAlignment(Qt::AlignCenter);
    m_message->setForegroundRole(kFailureRole);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Cancel)->setObjectName("cancel chart");
    m_save = buttons->addButton("Save…", QDialogButtonBox::AcceptRole);
    m_save->setObjectName("save chart");
    columnLayout(
        {rowLayout({columnLayout({makeForm(), m_message, SpareRoom{1}}), FixedGap{8}, m_proof}),
         makeCaption(), buttons},
        {.owner = this});
    m_save->setDefault(true); // only holds once the button is in the dialog

    const QVariant kept = outermostOf(*this).property(kLastChartFormat);
    const auto last = kept.isValid() ? kept.value<ChartFormat>() : ChartFormat{.onWhite = true};
    if (last.units.time) m_time->setCurrentText(qText(last.units.time->name));
    m_shares->setCurrentIndex(last.units.sharesAsFractions ? 1 : 0);
    m_captionPlace->setCurrentIndex(static_cast<int>(last.caption));
    m_onWhite->setChecked(last.onWhite);
    showPage(last.page);
    m_preset->setFocus();

    connect(m_preset, &QComboBox::activated, this, [this](int index) {
        if (index < std::ssize(kChartPresets)) showPage(kChartPresets[index].page);
    });
    connect(m_unit, &QComboBox::activated, this, [this](int index) {
        ChartPage page = format().page;
        page.size = page.sizeIn(static_cast<LengthUnit>(index));
        page.unit = static_cast<LengthUnit>(index);
        showPage(page);
    });
    for (QDoubleSpinBox* box : {m_width, m_height, m_textPoints})
        connect(box, &QDoubleSpinBox::valueChanged, this, &ChartDialog::refresh);
    connect(m_dpi, &QSpinBox::valueChanged, this, &ChartDialog::refresh);
    for (QComboBox* box : {m_time, m_shares, m_captionPlace})
        connect(box, &QComboBox::activated, this, &ChartDialog::refresh);
    connect(m_onWhite, &QCheckBox::toggled, this, &ChartDialog::refresh);
    connect(buttons, &QDialogButtonBox::accepted, this, &ChartDialog::chooseFile);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

QLayout* ChartDialog::makeSizeRow() {
    for (const std::string_view name : kLengthUnitNames)
        m_unit->addItem(qText(name));
    for (QDoubleSpinBox* box : {m_width, m_height})
        box->setRange(0.5, 30'000);
    return rowLayout({described(m_width, "chart width", "Width", "The width in print"),
                      new QLabel("×"),
                      described(m_height, "chart height", "Height", "The height in print"),
                      described(m_unit, "chart unit", "Unit", "Of the width and the height")});
}

QLayout* ChartDialog::makeForm() {
    for (const ChartPreset& preset : kChartPresets)
        m_preset->addItem(preset.title);
    m_preset->addItem("Another size");
    m_dpi->setRange(ChartPage::kLeastDpi, ChartPage::kMostDpi);
    m_dpi->setSuffix(" dpi");
    m_textPoints->setRange(ChartPage::kLeastTextPoints, ChartPage::kMostTextPoints);
    m_textPoints->setDecimals(1);
    m_textPoints->setSuffix(" points");
    for (QAbstractSpinBox* box :
         std::initializer_list<QAbstractSpinBox*>{m_width, m_height, m_dpi, m_textPoints})
        box->setKeyboardTracking(false);
    m_time->addItem("the chart's own unit");
    for (const TimeUnit& unit : kTimeUnits)
        m_time->addItem(qText(unit.name));
    m_shares->addItems({"percentages", "fractions"});
    m_captionPlace->addItems({"In a text file beside it", "In the picture", "Not saved"});
    m_kind->addItems({"SVG", "PDF", "PNG"});

    auto* form = new QFormLayout;
    const auto add = [form](const QString& label, QWidget* field, const QString& tip) {
        form->addRow(label, described(field, "chart " + label.toLower(), label, tip));
    };
    add("For", m_preset, "Sets the size, the resolution and the size of the text");
    form->addRow("Size", makeSizeRow());
    add("Resolution", m_dpi, "Pixels to the inch, for a PNG or a size in pixels");
    add("Text", m_textPoints, "Its size in print, if the chart is placed without scaling");
    add("Time in", m_time, "The unit of an axis of time");
    add("Shares as", m_shares, "83% or 0.83");
    add("Caption", m_captionPlace, "Where the title and the caption below go");
    add("Colours", m_onWhite, "The light look's colours, in place of the window's");
    add("As", m_kind, "SVG and PDF stay sharp at any zoom");
    form->setRowVisible(m_time, m_chart.hasTimes);
    form->setRowVisible(m_shares, m_chart.hasShares);
    form->setRowVisible(m_onWhite, presentLook() != Look::Light);
    return form;
}

QLayout* ChartDialog::makeCaption() {
    auto* text = described(new QPlainTextEdit(m_chart.text()), "chart caption text", "The caption");
    text->setReadOnly(true);
    text->setTabChangesFocus(true);
    text->setFixedHeight(4 * fontMetrics().lineSpacing() + 12);
    QPushButton* copy =
        pushButton("copy chart caption", "Copy caption", "To paste below the figure in your paper",
                   [this] { QGuiApplication::clipboard()->setText(m_chart.text()); });
    copy->setAutoDefault(false);
    return rowLayout({{text, 1}, {copy, 0, Qt::AlignTop}});
}

void ChartDialog::showPage(const ChartPage& page) {
    constexpr std::array kDecimals{1, 2, 2, 0};
    const std::array quiet{QSignalBlocker(m_width), QSignalBlocker(m_height), QSignalBlocker(m_dpi),
                           QSignalBlocker(m_textPoints)};
    m_shownUnit = page.unit;
    m_unit->setCurrentIndex(static_cast<int>(page.unit));
    for (QDoubleSpinBox* box : {m_width, m_height}) {
        box->setDecimals(kDecimals[static_cast<int>(page.unit)]);
        box->setSingleStep(page.unit == LengthUnit::Pixels ? 50 : box->decimals() == 1 ? 5 : 0.25);
        box->setValue(box == m_width ? page.size.width() : page.size.height());
    }
    m_dpi->setValue(page.dpi);
    m_textPoints->setValue(page.textPoints);
    refresh();
}

ChartFormat ChartDialog::format() const {
    ChartFormat chosen{
        {{m_width->value(), m_height->value()}, m_shownUnit, m_dpi->value(), m_textPoints->value()},
        {.sharesAsFractions = m_shares->currentIndex() == 1},
        static_cast<CaptionPlace>(m_captionPlace->currentIndex()),
        m_onWhite->isChecked()};
    if (m_time->currentIndex() > 0) chosen.units.time = kTimeUnits[m_time->currentIndex() - 1];
    return chosen;
}

void ChartDialog::refresh() {
    const ChartFormat chosen = format();
    m_preset->setCurrentIndex(static_cast<int>(
        std::ranges::find(kChartPresets, chosen.page, &ChartPreset::page) - kChartPresets.begin()));
    ChartProof proof;
    try {
        proof = proofOf(m_chart, chosen, kProofSize * devicePixelRatioF());
    } catch (const InputError& error) {
        proof.problem = qText(error.what());
    }
    proof.image.setDevicePixelRatio(devicePixelRatioF());
    m_proof->setPixmap(QPixmap::fromImage(proof.image));
    const QString& problem = proof.problem;
    m_message->setText(problem.isEmpty() ? problem : problem[0].toUpper() + problem.mid(1) + '.');
    m_save->setEnabled(problem.isEmpty());
}

void ChartDialog::chooseFile() {
    chooseFileToSave(this, "Save the chart as .svg, .pdf or .png",
                     m_suggestion + '.' + m_kind->currentText().toLower(),
                     "Charts (*.svg *.pdf *.png)", [this](const QString& path) { saveAs(path); });
}

void ChartDialog::saveAs(const QString& path) {
    try {
        saveChart(m_chart, format(), pathOf(path), *this);
    } catch (const InputError& error) {
        return showFailedSave(this, "The chart was not saved", error);
    }
    outermostOf(*this).setProperty(kLastChartFormat, QVariant::fromValue(format()));
    accept();
    emit saved(path);
}

} // namespace toroscope
