#include "ui/shell/handout/moodle_xml.h"

#include "core/base/input_error.h"
#include "core/base/random.h"
#include "core/teaching/handout/answer_sheet.h"
#include "core/teaching/lesson/lesson_file.h"
#include "ui/model/qt_text.h"
#include "ui/shell/handout/album.h"
#include "ui/shell/handout/moodle_html.h"
#include "ui/shell/handout/studio.h"

#include <QXmlStreamWriter>
#include <algorithm>
#include <functional>
#include <tuple>

namespace toroscope {
namespace {

/// Moodle cannot take a click or a change, so those become choices: the right answer, the wrong
/// ones that have something of their own to say, and a draw of the others that are in sight.
QList<int> moodleChoicesOf(const LessonStep& step, const AnswerSheet& sheet,
                           const std::function<bool(int)>& isInSight) {
    constexpr qsizetype kMostChoices = 6;
    const bool takesAll = step.question->kind == QuestionKind::Choice;
    std::vector<std::tuple<bool, bool, std::uint64_t, int>> order;
    Random draw(0, step.id);
    for (int index = 0; index < std::ssize(sheet.answers); ++index) {
        const LessonVerdict& verdict = sheet.answers[index].verdict;
        if (verdict.understood)
            order.emplace_back(!isInSight(index), plainText(verdict.hint) == plainText(sheet.hint),
                               draw.next(), index);
    }
    std::ranges::sort(order);
    const auto isRight = [&](const auto& entry) {
        return sheet.answers[std::get<3>(entry)].verdict.right;
    };
    QList<int> chosen{std::get<3>(*std::ranges::find_if(order, isRight))};
    for (const auto& entry : order)
        if (takesAll ? std::get<3>(entry) != chosen.front()
                     : !isRight(entry) && chosen.size() < kMostChoices)
            chosen << std::get<3>(entry);
    std::ranges::sort(chosen);
    return chosen;
}

class MoodleBank {
public:
    explicit MoodleBank(Studio& studio) : m_studio(studio), m_xml(&m_text) {
        m_xml.setAutoFormatting(true);
        m_xml.writeStartDocument();
        m_xml.writeStartElement("quiz");
    }

    /// `grade` is for each question.
    void addLesson(const QStringList& within, const Lesson& lesson, double grade) {
        std::vector<Lesson> variants;
        for (int variant = firstGivenVariant(lesson); variant < lesson.variants; ++variant)
            variants.push_back(variantOf(lesson, variant));
        for (std::size_t index = 0; index < lesson.steps.size(); ++index) {
            const LessonStep& step = lesson.steps[index];
            const QString name =
                QString("%1. ").arg(index + 1, 2, 10, QChar('0')) + qText(step.title);
            if (step.question) addCategory(within + QStringList{qText(lesson.title), name});
            for (const Lesson& variant : variants) {
                if (step.question)
                    blaming(step.origin, [&] {
                        addQuestion(name + QString(" (variant %1)").arg(variant.variant),
                                    variant.steps[index], grade);
                    });
                m_studio.countStep();
            }
        }
    }

    std::string finish() {
        m_xml.writeEndDocument();
        return m_text.toStdString();
    }

private:
    void writeField(const char* element, const QString& text) {
        m_xml.writeStartElement(element);
        m_xml.writeTextElement("text", text);
        m_xml.writeEndElement();
    }

    void writeField(const char* element, const MoodleText& text) {
        m_xml.writeStartElement(element);
        m_xml.writeAttribute("format", "html");
        m_xml.writeTextElement("text", text.html);
        for (qsizetype index = 0; index < text.pngs.size(); ++index) {
            m_xml.writeStartElement("file");
            m_xml.writeAttribute("name", MoodleText::pngName(index));
            m_xml.writeAttribute("path", "/");
            m_xml.writeAttribute("encoding", "base64");
            m_xml.writeCharacters(QString::fromLatin1(text.pngs[index].toBase64()));
            m_xml.writeEndElement();
        }
        m_xml.writeEndElement();
    }

    void addCategory(const QStringList& names) {
        QString path = "$course$/top";
        // A slash would begin another level.
        for (const QString& name : names)
            path += '/' + moodleEscaped(name).replace('/', "&#47;");
        m_xml.writeStartElement("question");
        m_xml.writeAttribute("type", "category");
        writeField("category", path);
        m_xml.writeEndElement();
    }

    void addAnswer(const QString& text, const LessonVerdict& verdict,
                   std::optional<double> tolerance = {}) {
        m_xml.writeStartElement("answer");
        m_xml.writeAttribute("fraction", verdict.right ? "100" : "0");
        m_xml.writeAttribute("format", tolerance ? "moodle_auto_format" : "html");
        m_xml.writeTextElement("text", text);
        MoodleText feedback;
        feedback.addProse(verdict.hint);
        writeField("feedback", feedback);
        if (tolerance) m_xml.writeTextElement("tolerance", QString::number(*tolerance));
        m_xml.writeEndElement();
    }

    MoodleText explanationOf(const LessonStep& step, const JudgedAnswer& right) {
        MoodleText text;
        text.addProse(right.verdict.explanation);
        if (step.question->kind == QuestionKind::Do) {
            text.addScene(m_album,
                          m_studio.record({sceneAfter(step, right), step.extras}, m_album));
        } else if (step.reveal) {
            text.addScene(m_album, m_studio.record({*step.reveal, step.extras}, m_album));
        }
        return text;
    }

    void addQuestion(const QString& name, const LessonStep& step, double grade) {
        const QuestionKind kind = step.question->kind;
        const AnswerSheet sheet = answerSheetOf(step);
        Studio::Take take{step.scene, step.extras};
        if (kind == QuestionKind::Click) take.targets = sheet.parts();
        const int scene = m_studio.record(take, m_album);
        const auto isMarked = [&](int index) { return showsTarget(m_album, scene, index); };
        const bool isNumber = kind == QuestionKind::Number;
        const QList<int> choices = isNumber ? QList<int>() : moodleChoicesOf(step, sheet, isMarked);

        MoodleText text;
        text.addProse(sheet.page.text);
        text.addScene(m_album, scene, choices);
        text.addProse(sheet.page.ask);
        if (kind == QuestionKind::Click || kind == QuestionKind::Do)
            text.addProse({{"Here, choose your answer from the list."}});
        if (!sheet.page.unit.empty())
            text.addProse({{"Give the number alone, in " + sheet.page.unit + '.'}});

        m_xml.writeStartElement("question");
        m_xml.writeAttribute("type", isNumber ? "numerical" : "multichoice");
        writeField("name", moodleEscaped(name));
        writeField("questiontext", text);
        const auto right = std::ranges::find_if(
            choices, [&](int index) { return sheet.answers[index].verdict.right; });
        writeField("generalfeedback",
                   explanationOf(step, sheet.answers[isNumber ? sheet.model : *right]));
        m_xml.writeTextElement("defaultgrade", QString::number(grade, 'f', 7));
        // As in a lesson, only the first try earns the point.
        m_xml.writeTextElement("penalty", "1");
        if (isNumber) {
            for (const JudgedAnswer& answer : sheet.answers)
                addAnswer(qText(answer.text), answer.verdict, sheet.margin);
            addAnswer("*", {.hint = sheet.hint}, 0);
        } else {
            m_xml.writeTextElement("single", "true");
            m_xml.writeTextElement("shuffleanswers", "false");
            m_xml.writeTextElement("answernumbering", "none");
        }
        for (const int index : choices) {
            const JudgedAnswer& answer = sheet.answers[index];
            const QString mark = isMarked(index)
                                     ? "Mark " + MoodleText::markName(choices.indexOf(index)) + ": "
                                     : QString();
            addAnswer(mark + moodleEscaped(qText(plainText(answer.label))), answer.verdict);
        }
        // Moodle gives another try for each hint.
        MoodleText again;
        again.addProse({{"Not correct. Try again."}});
        writeField("hint", again);
        m_xml.writeEndElement();
    }

    Studio& m_studio;
    Album m_album;
    QByteArray m_text;
    QXmlStreamWriter m_xml;
};

} // namespace

std::string moodleXmlOf(const Handout& handout, Studio& studio) {
    const bool isAssignment = !handout.assignment.empty();
    MoodleBank bank(studio);
    for (const AssignmentTask& task : handout.tasks)
        if (task.lesson)
            bank.addLesson(isAssignment ? QStringList{qText(handout.title)} : QStringList(),
                           *task.lesson,
                           isAssignment ? task.weight / std::max(task.lesson->questions(), 1) : 1);
    return bank.finish();
}

} // namespace toroscope
