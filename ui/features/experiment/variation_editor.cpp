#include "ui/features/experiment/variation_editor.h"

#include "core/base/text.h"
#include "core/policy/external/external_scheduler.h"
#include "core/scenario/machine_kinds.h"
#include "ui/features/experiment/experiment_plot.h"
#include "ui/model/look_change.h"
#include "ui/model/qt_text.h"
#include "ui/widgets/glyph_button.h"
#include "ui/widgets/layouts.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QToolButton>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace toroscope {
namespace {

/// As a range, where that says the same.
QString shortValuesText(const sweep::Variation& variation) {
    const auto& levels = variation.levels;
    const std::string list = sweep::valuesText(variation);
    if (levels.size() < 5 || !variation.isNumeric()) return qText(list);
    const double step = *parseNumber(levels[1].name) - *parseNumber(levels[0].name);
    const std::string range =
        fmt::format("{}..{}:{:.10g}", levels.front().name, levels.back().name, step);
    try {
        const bool same = sweep::valuesText(sweep::varySetting(variation.key, range)) == list;
        return qText(same ? range : list);
    } catch (const InputError&) {
        return qText(list);
    }
}

} // namespace

std::string suggestedValues(const Setting& setting, const Scenario& scenario) {
    const MachineKind& kind = kindOf(scenario);
    if (setting.name == "network")
        return networkHas(scenario, "pattern") ? "grid-mesh, grid-torus" : "torus, multi-torus";
    if (setting.name == "load") return "0.2..1:0.2";
    if (setting.name == "failure-rate") return "0, 0.001, 0.002, 0.004";
    if (setting.name == "seed") return "1..5";
    if (setting.range.min == 0 && setting.range.max == 1) return "0..1:0.25";
    std::vector<std::string_view> names;
    if (setting.name == "allocator" && !kind.allocators.empty()) {
        for (const AllocatorEntry& entry : kind.allocators)
            names.push_back(entry.name);
    } else if (setting.kind == SettingKind::Choice) {
        for (const SettingChoice& choice : setting.choices)
            if (choice.name != kExternalScheduler || scenario.settings.isSet("scheduler-command"))
                names.push_back(choice.name);
    }
    return names.empty() ? scenario.text(setting.name) : fmt::format("{}", fmt::join(names, ", "));
}

VariationEditor::VariationEditor(const sweep::Variation& variation, std::function<Scenario()> base)
    : m_key(new QComboBox), m_values(new QLineEdit),
      m_choices(glyphButton("choose values", "▾", "Tick the values to try")),
      m_variants(new QPlainTextEdit),
      m_remove(glyphButton("stop varying", "✕", "Stop varying this")) {
    described(m_key, "varied key", "What to vary");
    m_key->setMaxVisibleItems(30);
    for (const Setting& setting : settingTable()) {
        m_key->addItem(standaloneLabel(setting), qText(setting.name));
        m_key->setItemData(m_key->count() - 1, tipText(setting.help), Qt::ToolTipRole);
    }
    m_key->addItem("Several settings together");
    described(m_values, "varied values", "Values");
    m_values->setPlaceholderText("0.5, 0.7 or 0.1..1:0.1");
    m_values->setToolTip(tipText("Values between commas, or ranges such as 1..8, 0.1..1:0.1 and "
                                 "1..64:x2. Put semicolons between values that hold commas."));
    described(m_variants, "variants", "Variants",
              "A line for each variant: its name, a colon, and its settings");
    m_variants->setPlaceholderText("2D: network=grid-mesh; dims=32x32");
    m_variants->setTabChangesFocus(true);
    m_variants->setLineWrapMode(QPlainTextEdit::NoWrap);
    followLook(this, [this] { m_variants->setFixedHeight(5 * fontMetrics().lineSpacing() + 8); });

    if (variation.setting() != nullptr) {
        m_key->setCurrentIndex(m_key->findData(qText(variation.key)));
        m_values->setText(shortValuesText(variation));
        m_values->setCursorPosition(0);
    } else {
        m_variantKey = variation.key;
        m_key->setCurrentIndex(m_key->count() - 1);
        QStringList lines;
        for (const sweep::Level& level : variation.levels)
            lines << qText(level.name + ": " + sweep::settingsText(level.settings));
        m_variants->setPlainText(lines.join('\n'));
    }

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 4);
    grid->setSpacing(3);
    grid->setColumnStretch(0, 1);
    grid->addWidget(m_key, 0, 0);
    grid->addWidget(m_remove, 0, 1);
    grid->addWidget(m_values, 1, 0);
    grid->addWidget(m_choices, 1, 1);
    grid->addWidget(m_variants, 2, 0, 1, 2);
    showEntryForKey();

    connect(m_key, &QComboBox::currentIndexChanged, this, [this, base = std::move(base)] {
        if (const Setting* setting = chosenSetting())
            m_values->setText(qText(suggestedValues(*setting, base())));
        showEntryForKey();
        emit edited();
    });
    connect(m_values, &QLineEdit::textChanged, this, &VariationEditor::edited);
    connect(m_variants, &QPlainTextEdit::textChanged, this, &VariationEditor::edited);
    connect(m_choices, &QToolButton::clicked, this, &VariationEditor::offerChoices);
    connect(m_remove, &QToolButton::clicked, this, &VariationEditor::removalWanted);
}

const Setting* VariationEditor::chosenSetting() const {
    const std::string name = m_key->currentData().toString().toStdString();
    return name.empty() ? nullptr : &settingNamed(name);
}

void VariationEditor::showEntryForKey() {
    const Setting* setting = chosenSetting();
    m_key->setToolTip(tipText(setting != nullptr ? setting->help : "Variants with names"));
    m_values->setVisible(setting != nullptr);
    m_choices->setVisible(setting != nullptr && setting->kind == SettingKind::Choice);
    m_variants->setVisible(setting == nullptr);
}

void VariationEditor::setRemovable(bool removable) {
    m_remove->setEnabled(removable);
}

void VariationEditor::offerChoices() {
    auto* menu = new QMenu(this);
    menu->setObjectName("values");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->setToolTipsVisible(true);
    const QStringList listed = m_values->text().remove(' ').split(',', Qt::SkipEmptyParts);
    for (const SettingChoice& choice : chosenSetting()->choices) {
        const QString name = qText(choice.name);
        QAction* action = menu->addAction(name, this, [this, listed, name] {
            QStringList values = listed;
            if (values.removeAll(name) == 0) values << name;
            m_values->setText(values.join(", "));
        });
        action->setToolTip(tipText(choice.help));
        action->setCheckable(true);
        action->setChecked(listed.contains(name));
    }
    menu->popup(m_choices->mapToGlobal(m_choices->rect().bottomLeft()));
}

sweep::Variation VariationEditor::variation() const {
    if (const Setting* setting = chosenSetting())
        return sweep::varySetting(setting->name, m_values->text().toStdString());
    sweep::Variation variants{m_variantKey};
    for (const QString& line : m_variants->toPlainText().split('\n')) {
        if (line.trimmed().isEmpty()) continue;
        // A name may hold a colon, and so may a value.
        const qsizetype colon = line.lastIndexOf(':', line.indexOf('='));
        if (colon < 0) throw InputError("start each variant with its name, as in 2D: dims=32x32");
        variants.addVariant(line.left(colon).toStdString(),
                            sweep::settingsFrom(line.mid(colon + 1).toStdString()));
    }
    if (variants.levels.empty()) throw InputError("write a line for each variant");
    return variants;
}

} // namespace toroscope
