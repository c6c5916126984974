#include "ui/shell/handout/web_page.h"

#include "core/base/input_error.h"
#include "core/teaching/handout/answer_sheet.h"
#include "core/teaching/homework/homework.h"
#include "core/teaching/lesson/lesson_file.h"
#include "ui/model/palette.h"
#include "ui/model/qt_text.h"
#include "ui/shell/handout/album.h"
#include "ui/shell/handout/studio.h"
#include "ui/shell/handout/thinning.h"

#include <QCryptographicHash>
#include <QFile>
#include <QJsonDocument>

#include <tuple>

namespace toroscope {
namespace {

QByteArray webResource(const QString& name) {
    QFile file(":/resources/web/" + name);
    // A browser drops carriage returns before it takes a script's digest.
    std::ignore = file.open(QIODevice::ReadOnly | QIODevice::Text);
    return file.readAll();
}

QByteArray policyDigestOf(const QByteArray& source) {
    return "sha256-" + QCryptographicHash::hash(source, QCryptographicHash::Sha256).toBase64();
}

std::string pageHolding(const QJsonObject& data) {
    QByteArray script;
    for (const char* name : {"elements", "work", "judge", "scene", "picker", "question", "pages"})
        script += webResource(QString(name) + ".js");
    const QByteArray style = webResource("page.css");
    const QMap<QByteArray, QByteArray> fields{
        {"title", data["title"].toString().toHtmlEscaped().toUtf8()},
        {"style", style},
        {"style-digest", policyDigestOf(style)},
        {"script", script},
        {"script-digest", policyDigestOf(script)},
        // With no "<", no text can end the element that holds it.
        {"data", QJsonDocument(data).toJson(QJsonDocument::Compact).replace('<', "\\u003c")}};
    QByteArray page;
    for (bool isField = false; const QByteArray& piece : webResource("page.html").split('@')) {
        page += isField ? fields[piece] : piece;
        isField = !isField;
    }
    return page.toStdString();
}

QJsonObject pageQuestionOf(const LessonStep& step, const AnswerSheet& sheet, Studio& studio,
                           Album& album) {
    const LessonQuestion& question = *step.question;
    QJsonArray answers;
    for (const JudgedAnswer& each : sheet.answers) {
        const LessonVerdict& verdict = each.verdict;
        QJsonObject answer{
            {"text", qText(each.text)},
            {"label", album.addProse(each.label)},
            {"right", verdict.right},
            {"understood", verdict.understood},
            {"says", album.addProse(verdict.right ? verdict.explanation : verdict.hint)}};
        if (question.kind == QuestionKind::Number) answer["number"] = each.number;
        if (question.kind == QuestionKind::Do) {
            QJsonArray changes;
            std::ranges::copy(each.changes, std::back_inserter(changes));
            answer["changes"] = changes;
            if (verdict.understood)
                answer["scene"] = studio.record(
                    {sceneAfter(step, each), step.extras, false, sheet.parts()}, album);
        }
        answers << answer;
    }
    QJsonArray changes;
    for (const OfferedChange& change : sheet.changes)
        changes << qText(change.label);
    return {{"kind", qText(kQuestionKindNames[static_cast<int>(question.kind)])},
            {"ask", album.addProse(sheet.page.ask)},
            {"answers", answers},
            {"model", static_cast<int>(sheet.model)},
            {"hint", album.addProse(sheet.hint)},
            {"unit", qText(sheet.page.unit)},
            {"margin", sheet.margin},
            {"changes", changes},
            {"most", question.mostChanges}};
}

QJsonObject pageStepOf(const LessonStep& step, Studio& studio, Album& album) {
    const AnswerSheet sheet = answerSheetOf(step);
    QJsonObject json{
        {"id", qText(step.id)},
        {"title", qText(step.title)},
        {"text", album.addProse(sheet.page.text)},
        {"scene", studio.record({step.scene, step.extras, true, sheet.parts()}, album)}};
    if (step.question) json["question"] = pageQuestionOf(step, sheet, studio, album);
    if (step.question && step.reveal) {
        const SavedView::Unfold unfold = step.reveal->view.unfold;
        const bool hasUnfolded =
            unfold != SavedView::Unfold::No && unfold == step.scene.view.unfold;
        json["reveal"] = studio.record({*step.reveal, step.extras, !hasUnfolded}, album);
    }
    return json;
}

QJsonObject pageVariantOf(const Lesson& lesson, Studio& studio, Album& album) {
    QJsonArray steps;
    for (const LessonStep& step : lesson.steps) {
        steps << blaming(step.origin, [&] { return pageStepOf(step, studio, album); });
        studio.countStep();
    }
    QJsonArray formulas;
    for (const std::string& formula : lesson.formulas)
        formulas << qText(formula);
    return {{"steps", steps}, {"recap", album.addProse(recapOf(lesson))}, {"formulas", formulas}};
}

QJsonObject pageEntryOf(const Lesson& lesson) {
    return {{"id", qText(lesson.id)},          {"edition", lesson.edition},
            {"title", qText(lesson.title)},    {"summary", qText(lesson.summary)},
            {"variantCount", lesson.variants}, {"questions", lesson.questions()}};
}

} // namespace

std::string webPageOf(const Handout& handout, Studio& studio, const SiteLinks& links) {
    Album album;
    QJsonArray lessons;
    QJsonArray puzzles;
    for (const AssignmentTask& task : handout.tasks) {
        if (!task.lesson) {
            puzzles << QJsonObject{{"title", qText(task.title())}, {"weight", task.weight}};
            continue;
        }
        QJsonArray variants;
        for (int variant = 0; variant < task.lesson->variants; ++variant) {
            // Nobody does an assignment without a name.
            const bool isUnused =
                !handout.assignment.empty() && variant < firstGivenVariant(*task.lesson);
            variants.append(isUnused
                                ? QJsonValue()
                                : pageVariantOf(variantOf(*task.lesson, variant), studio, album));
        }
        QJsonObject entry = pageEntryOf(*task.lesson);
        entry["weight"] = task.weight;
        entry["variants"] = variants;
        lessons << entry;
    }
    // With its words and its script, a lesson's page then stays under 5 MB.
    constexpr qsizetype kPictureBytesOfLesson = 4'400'000;
    const auto [scenes, pictures] = thinnedToFit(album, kPictureBytesOfLesson * lessons.size());
    return pageHolding({{"title", qText(handout.title)},
                        {"assignment", qText(handout.assignment)},
                        {"homeworkFormat", kHomeworkFormat},
                        {"lessons", lessons},
                        {"puzzles", puzzles},
                        {"contents", links.contents},
                        {"next", links.next},
                        {"nextTitle", links.nextTitle},
                        {"backdrop", colours().background.name()},
                        {"glossary", album.glossary},
                        {"words", album.words.all()},
                        {"blocks", album.blocks.all()},
                        {"scenes", scenes},
                        {"pictures", pictures}});
}

std::string contentsPageOf(std::span<const Lesson> lessons) {
    QJsonArray course;
    for (const Lesson& lesson : lessons) {
        QJsonObject entry = pageEntryOf(lesson);
        entry["page"] = qText(pageNameOf(lesson));
        course << entry;
    }
    return pageHolding({{"title", "Mesh and torus supercomputers"}, {"course", course}});
}

std::string pageNameOf(const Lesson& lesson) {
    return lesson.id + ".html";
}

} // namespace toroscope
