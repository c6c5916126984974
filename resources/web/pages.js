// What the page shows at each address: the start, a step ("#cabling/2"), or a lesson's end.

function addressOf(lesson, index) {
  return `#${lesson.id}/${index < variantOf(lesson).steps.length ? index + 1 : "end"}`;
}

function link(spec, href, ...children) {
  return make(`a${spec}`, { href }, children);
}

function pointsText(points) {
  return `${Number(points.toFixed(2))}`;
}

function progressText(lesson) {
  const { score, at } = recordOf(lesson);
  if (score !== undefined) return `Finished. Score: ${score} of ${lesson.questions}.`;
  return at === undefined ? "" : `You are at step ${at + 1}.`;
}

function lessonEntry(lesson, href, ...facts) {
  return make(
    "li",
    {},
    link(".lesson", href, lesson.title),
    make("p", {}, lesson.summary),
    make("p.note", {}, [...facts, progressText(lesson)].join(" ")),
  );
}

function contentsPage() {
  return make(
    "article.sheet",
    {},
    make("h1", {}, data.title),
    make("p", {}, "Take the lessons in order. This browser remembers how far you have come."),
    make("ol.lessons", {}, data.course.map((lesson) => lessonEntry(lesson, lesson.page))),
  );
}

function homeworkCard() {
  if (!student() || !data.lessons.some((lesson) => recordOf(lesson).tries.length)) return null;
  const status = make("p");
  status.setAttribute("role", "status");
  const save = button(".main.save", "Save my homework", () => {
    status.textContent = `Look for ${saveHomework()} in your downloads, and hand it in.`;
  });
  const text = named(make("textarea", { readOnly: true, rows: 6, value: homeworkText() }), "Homework");
  return make(
    "section.card",
    {},
    make("h2", {}, "Hand in your work"),
    make("p", {}, `This page sends nothing. Save the answers of ${student()} as a file, and hand that in.`),
    save,
    status,
    make("details", {}, make("summary", {}, "If no file is saved"),
      make("p", {}, "Copy this text into a file whose name ends in .toml."), text),
  );
}

function puzzlesCard() {
  if (!data.puzzles.length) return null;
  const entryOf = (puzzle) => make("li", {}, `${puzzle.title}: ${counted(puzzle.weight, "point")}`);
  return make(
    "section.card.puzzles",
    {},
    make("h2", {}, "The puzzles need the program"),
    make("ul", {}, data.puzzles.map(entryOf)),
    make("p", {}, "You cannot do these on this page. Open the assignment's file in Toroscope on a " +
      "computer, and give the same name. Do the puzzles there, and save your homework there too. " +
      "Hand in both files."),
  );
}

function nameForm() {
  const entry = make("input", { value: student(), maxLength: 100, autocomplete: "name" });
  const problem = make("p.problem");
  problem.setAttribute("role", "alert");
  const begin = () => {
    setStudent(entry.value);
    if (data.assignment && !student()) {
      problem.textContent = "Type your name or your student number first.";
      return;
    }
    const lesson = data.lessons[0];
    if (data.assignment) showPage();
    else location.hash = addressOf(lesson, recordOf(lesson).at ?? 0);
  };
  entry.onkeydown = (event) => event.key === "Enter" && begin();
  const help = data.assignment
    ? "Type it as your lecturer asks, and always in the same way. Your questions depend on it."
    : "You need it only if you will hand in your answers. Leave it empty to practise.";
  const action = !data.assignment ? "Start" : student() ? "Change the name" : "Start";
  return make(
    "section.card",
    {},
    make("label.name", {}, "Your name or student number", entry),
    make("p.note", {}, help),
    problem,
    button(data.assignment && student() ? ".begin" : ".main.begin", action, begin),
  );
}

function taskList() {
  let points = 0;
  let most = 0;
  const entries = data.lessons.map((lesson) => {
    const earned = lesson.questions ? (lesson.weight * scoreOf(lesson)) / lesson.questions : 0;
    points += earned;
    most += lesson.weight;
    const worth = `${pointsText(earned)} of ${counted(lesson.weight, "point")}.`;
    return lessonEntry(lesson, addressOf(lesson, recordOf(lesson).at ?? 0), worth);
  });
  const total = `You have ${pointsText(points)} of the ${counted(Number(pointsText(most)), "point")} on this page.`;
  return [make("h2", {}, "Your lessons"), make("ol.lessons", {}, entries), make("p.total", {}, total)];
}

function startPage() {
  const [lesson] = data.lessons;
  const steps = !data.assignment && variantOf(lesson).steps.length;
  const practised = steps && !student() && recordOf(lesson).at !== undefined;
  const forget = button(".quiet.forget", "Forget my answers, and practise again", () => {
    forgetRecord(lesson);
    showPage();
  });
  return make(
    "article.sheet",
    {},
    make("h1", {}, data.title),
    steps && make("p.lead", {}, lesson.summary),
    steps && make("p.note", {},
      `${counted(steps, "step")}, ${counted(lesson.questions, "question")}. ${progressText(lesson)}`),
    data.assignment && student() && taskList(),
    nameForm(),
    practised && forget,
    puzzlesCard(),
    homeworkCard(),
    !storage.lasts && make("p.problem", {},
      "This browser cannot remember your answers. Save your homework before you close the page."),
    make("p.note.secrets", {}, "This page works without a network, so it cannot keep a secret. " +
      "All the answers are in its file. Anyone can try the questions under another name, " +
      "or edit a saved homework file. It is made for learning, and is not safe for an exam."),
  );
}

function stepPage(lesson, index) {
  const { steps } = variantOf(lesson);
  const step = steps[index];
  changeRecord(lesson, (record) => (record.at = index));
  const view = new SceneView();
  const next = make("a.button.next", {}, index + 1 < steps.length ? "Next ›" : "Finish");
  const suitNext = () => {
    const mayGoOn = index < furthestPlace(lesson);
    if (mayGoOn) next.href = addressOf(lesson, index + 1);
    next.title = mayGoOn ? "" : "Answer the question first, or press Show me.";
    next.setAttribute("aria-disabled", !mayGoOn);
    next.classList.toggle("main", !step.question || "answer" in resultOf(lesson, step));
  };
  suitNext();
  if (!step.question) view.show(step.scene);
  return make(
    "article.step",
    {},
    make("div.words", {}, make("p.note", {}, `Step ${index + 1} of ${steps.length}`),
      make("h1", {}, step.title), paragraphs(step.text)),
    view.element,
    make(
      "div.work",
      {},
      step.question && questionCard(lesson, step, view, suitNext),
      make("nav.buttons", {}, link(".button.previous", index ? addressOf(lesson, index - 1) : "#", "‹ Back"), next),
    ),
  );
}

function endPage(lesson) {
  const { steps, recap, formulas } = variantOf(lesson);
  const score = scoreOf(lesson);
  changeRecord(lesson, (record) => (record.score = score));
  const words = { open: "not answered", missed: "not correct", later: "correct after a hint", shown: "answer was shown" };
  const lost = steps.map((step, index) => {
    const text = step.question && words[resultOf(lesson, step).state];
    return text && make("li", {}, link("", addressOf(lesson, index), `Step ${index + 1}, ${step.title}`), `: ${text}`);
  });
  const following = data.lessons[data.lessons.indexOf(lesson) + 1];
  let onward = link(".button", "#", data.assignment ? "All my tasks" : "To the start");
  if (following) onward = link(".button.main.onward", addressOf(following, 0), `Next lesson: ${following.title}`);
  if (data.next) onward = link(".button.main.onward", data.next, `Next lesson: ${data.nextTitle}`);
  return make(
    "article.sheet",
    {},
    make("h1", {}, "What you have learned"),
    paragraphs(recap),
    formulas.length && make("section.card.formulas", {}, make("h2", {}, "Formulas"),
      formulas.map((formula) => make("p", {}, formula))),
    lesson.questions && [
      make("h2.score", {}, `Your score: ${score} of ${lesson.questions}`),
      make("p", {}, "You get a point if your first answer is correct."),
      make("ul", {}, lost),
    ],
    homeworkCard(),
    make("nav.buttons", {}, link(".button", addressOf(lesson, steps.length - 1), "‹ Back"), onward),
  );
}

function showPage() {
  const [id, place] = location.hash.slice(1).split("/");
  const mayBegin = data.lessons && (student() || !data.assignment);
  const lesson = mayBegin && data.lessons.find((each) => each.id === id);
  const steps = lesson ? variantOf(lesson).steps : [];
  let index = place === "end" ? steps.length : Number(place) - 1;
  if (lesson && index > furthestPlace(lesson) && index <= steps.length) {
    index = furthestPlace(lesson);
    history.replaceState(null, "", addressOf(lesson, index));
  }
  let page;
  if (data.course) page = contentsPage();
  else if (steps[index]) page = stepPage(lesson, index);
  else if (lesson && place === "end") page = endPage(lesson);
  else page = startPage();
  fill(
    document.getElementById("top"),
    data.contents && link("", data.contents, "All lessons"),
    lesson && link(".home", "#", data.title),
    lesson && data.assignment && make("span", {}, lesson.title),
    !data.course && student() && make("span.student", {}, student()),
  );
  fill(document.getElementById("main"), page);
  scrollTo(0, 0);
  Object.assign(page.querySelector("h1"), { tabIndex: -1 }).focus({ preventScroll: true });
}

document.body.style.setProperty("--backdrop", data.backdrop ?? "");
addEventListener("hashchange", showPage);
// Coming back from a lesson, the contents must show the new score.
addEventListener("pageshow", (event) => event.persisted && showPage());
showPage();
