// Looking up verdicts. The program judged every answer when it made the page.

/** As the program reads a number: "1,024", "1 024", "7.5", "7,5". Null if it is none. */
function typedNumber(typed, unit) {
  let text = typed.trim();
  if (unit && text.endsWith(unit)) text = text.slice(0, -unit.length).trim();
  text = text.replace(/^\u2212/, "-");
  for (const [mark, group] of [[".", ","], [",", "."]]) {
    const whole = `[1-9]\\d{0,2}(?:[${group}\\s'\u2019]\\d{3})+|\\d*`;
    const parts = text.match(new RegExp(`^([-+]?)(${whole})(?:[${mark}](\\d*))?(e[-+]?\\d+)?$`, "i"));
    if (!parts || !(parts[2] || parts[3])) continue;
    const [, sign, digits, decimals = "", power = ""] = parts;
    const number = Number(`${sign}0${digits.replace(/\D/g, "")}.${decimals}0${power}`);
    if (Number.isFinite(number)) return number;
  }
  return null;
}

/** The entry of `question.answers` for an answer's text, or one like it. */
function verdictOn(question, text) {
  const matches = question.kind === "number"
    ? (answer) => Math.abs(answer.number - Number(text)) <= question.margin
    : (answer) => answer.text === text;
  return question.answers.find(matches) ?? { right: false, understood: true, says: question.hint };
}

/** `state` is "open", "missed", "first", "later" or "shown". `answer` is the one that ended it. */
function resultOf(lesson, step) {
  const tries = triesAt(lesson, step);
  const { question } = step;
  for (const [index, text] of tries.entries()) {
    if (text === SHOWN) return { state: "shown", answer: question.answers[question.model] };
    const answer = verdictOn(question, text);
    if (answer.right) return { state: index === 0 ? "first" : "later", answer };
  }
  return { state: tries.length ? "missed" : "open", tries };
}

/** In an assignment nothing after an open question is shown, since it may give the answer away. */
function furthestPlace(lesson) {
  const { steps } = variantOf(lesson);
  const open = steps.findIndex((step) => step.question && !resultOf(lesson, step).answer);
  return data.assignment && open >= 0 ? open : steps.length;
}

function scoreOf(lesson) {
  const earns = (step) => step.question && resultOf(lesson, step).state === "first";
  return variantOf(lesson).steps.filter(earns).length;
}
