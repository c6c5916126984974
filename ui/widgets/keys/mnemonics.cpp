#include "ui/widgets/keys/mnemonics.h"

#include <QMenu>

#include <algorithm>
#include <map>
#include <set>
#include <vector>

namespace toroscope {
namespace {

/// Where the marked letter is; -1 if there is none.
qsizetype markedPlace(const QString& text) {
    for (qsizetype at = text.indexOf('&'); at >= 0 && at + 1 < text.size();
         at = text.indexOf('&', at + 2))
        if (text[at + 1] != '&') return at + 1;
    return -1;
}

/// Initials first.
std::vector<qsizetype> markablePlaces(const QString& text) {
    std::vector<qsizetype> places;
    for (qsizetype at = 0; at < text.size(); ++at)
        if (text[at].unicode() < 128 && text[at].isLetterOrNumber()) places.push_back(at);
    std::ranges::stable_partition(places,
                                  [&](qsizetype at) { return at == 0 || text[at - 1] == ' '; });
    return places;
}

/// A matching of texts to letters: one that finds none free may move another to its next best.
class LetterMatching {
public:
    explicit LetterMatching(const QStringList& texts) : m_texts(texts) {
        for (const QString& text : texts)
            if (const qsizetype at = markedPlace(text); at >= 0) m_fixed.insert(text[at].toLower());
        for (qsizetype text = 0; text < texts.size(); ++text) {
            std::set<QChar> tried = m_fixed;
            if (markedPlace(texts[text]) < 0) match(text, tried);
        }
    }

    QStringList marked() const {
        QStringList texts = m_texts;
        for (const auto& [letter, owner] : m_owners)
            texts[owner.text].insert(owner.place, '&');
        return texts;
    }

private:
    struct Owner {
        qsizetype text;
        qsizetype place;
    };

    bool match(qsizetype text, std::set<QChar>& tried) {
        for (const bool displacing : {false, true}) {
            for (const qsizetype place : markablePlaces(m_texts[text])) {
                const QChar letter = m_texts[text][place].toLower();
                if (m_owners.contains(letter) != displacing || !tried.insert(letter).second)
                    continue;
                if (displacing && !match(m_owners.at(letter).text, tried)) continue;
                m_owners[letter] = {text, place};
                return true;
            }
        }
        return false;
    }

    QStringList m_texts;
    std::set<QChar> m_fixed;
    std::map<QChar, Owner> m_owners;
};

} // namespace

QStringList withMnemonics(const QStringList& texts) {
    return LetterMatching(texts).marked();
}

void lendMnemonics(QMenu& menu) {
    QList<QAction*> items = menu.actions();
    items.removeIf([](const QAction* item) { return item->isSeparator() || !item->isVisible(); });
    QStringList plain;
    for (const QAction* item : items)
        plain << item->text();
    const QStringList marked = withMnemonics(plain);
    for (qsizetype index = 0; index < items.size(); ++index) {
        QAction* item = items[index];
        item->setText(marked[index]);
        QObject::connect(
            &menu, &QMenu::aboutToHide, item,
            [item, usual = plain[index], lent = marked[index]] {
                if (item->text() == lent) item->setText(usual);
            },
            Qt::SingleShotConnection);
    }
}

} // namespace toroscope
