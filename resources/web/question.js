// A step's question. Each kind of input has an `element`, a `reminder` for when `read` gives no
// answer's text, and `close`, which shows the answer that ended the question.

function numberInput(question, view, check) {
  const entry = make("input", { inputMode: "decimal", maxLength: 24, autocomplete: "off" });
  entry.onkeydown = (event) => event.key === "Enter" && check();
  return {
    element: make("label.number", {}, "Your answer", entry, question.unit),
    reminder: "Type a number first.",
    read: () => typedNumber(entry.value, question.unit)?.toString(),
    close(answer) {
      if (answer.shown || !entry.value) entry.value = answer.text;
      entry.readOnly = true;
    },
  };
}

function optionList(type, labels) {
  const boxes = labels.map(() => make("input", { type, name: "answer" }));
  const rows = labels.map((label, index) => make("label", {}, boxes[index], make("span", {}, label)));
  const ticked = () => boxes.flatMap((box, index) => (box.checked ? [index] : []));
  return { boxes, rows, ticked };
}

function choiceInput(question) {
  const labels = question.answers.map((answer) => inline(data.words[answer.label]));
  const { boxes, rows, ticked } = optionList("radio", labels);
  return {
    element: named(make("fieldset", {}, rows), "Answers"),
    reminder: "Choose one of the answers first.",
    read: () => question.answers[ticked()[0]]?.text,
    close(answer) {
      boxes.forEach((box, index) => {
        box.checked = question.answers[index].text === answer.text;
        box.disabled = !box.checked;
      });
    },
  };
}

function clickInput(question, view, check) {
  const options = question.answers.map((answer) => new Option(plain(answer.label)));
  const list = make("select", {}, new Option("nothing yet"), options);
  const status = make("span.unseen");
  status.setAttribute("role", "status");
  const picker = new Picker(view, (target) => {
    list.selectedIndex = target + 1;
    status.textContent = list.selectedOptions[0].text;
  }, check);
  list.onchange = () => picker.choose(list.selectedIndex - 1);
  const help = make("p.note", {}, "Click or tap in the picture, or choose from this list.");
  return {
    element: make("div", {}, help, make("label.number", {}, "You chose", list), status),
    reminder: "Click in the picture first.",
    read: () => question.answers[picker.chosen]?.text,
    close(answer) {
      picker.choose(question.answers.findIndex((each) => each.text === answer.text));
      picker.close();
      help.remove();
      list.disabled = true;
    },
  };
}

function changeInput(question, view, check, step) {
  const single = question.most === 1;
  const { boxes, rows, ticked } = optionList(single ? "radio" : "checkbox", question.changes);
  const chosen = () => question.answers.find((answer) => `${answer.changes}` === `${ticked()}`);
  const follow = () => {
    for (const box of boxes) box.disabled = !single && !box.checked && ticked().length >= question.most;
    view.show(chosen()?.scene ?? step.scene, { keepsRestBack: true, mayPlay: false });
  };
  const undo = button(".quiet", "Undo my changes", () => {
    for (const box of boxes) box.checked = false;
    follow();
  });
  view.onPicture = (picture) => {
    picture.classList.toggle("picks", Boolean(picture.block.spots));
    picture.onclick = (event) => picture.block.spots && boxes[targetClicked(picture, event)]?.click();
  };
  const how = single ? "one change" : `up to ${question.most} changes`;
  const help = make("legend.note", {}, `On this page you need no keys: choose ${how} from this list. The picture shows the result.`);
  return {
    element: make("fieldset", { onchange: follow }, help, rows, undo, seePictureButton(view)),
    reminder: "Make your change first.",
    read: () => chosen()?.text,
    // The other changes can still be tried, for no points.
    close(answer) {
      boxes.forEach((box, index) => (box.checked = answer.changes.includes(index)));
      follow();
    },
  };
}

/** On a phone, the picture that has just changed may be out of sight. */
function seePictureButton(view, then = () => {}) {
  return button(".quiet.see", "See the picture ↑", () => {
    view.element.scrollIntoView();
    then();
  });
}

function revealSwitch(step, view) {
  let after = true;
  const flip = button(".quiet.flip", "Show the picture from before", () => {
    after = !after;
    view.show(after ? step.reveal : step.scene);
    flip.textContent = after ? "Show the picture from before" : "Show the picture of the answer";
  });
  return [flip, seePictureButton(view, () => after && view.show(step.reveal))];
}

/** Also puts the step's scene in `view`. */
function questionCard(lesson, step, view, onAnswer) {
  const { question } = step;
  const makers = { number: numberInput, choice: choiceInput, click: clickInput, do: changeInput };
  const input = makers[question.kind](question, view, check, step);
  const verdict = make("div.verdict", { tabIndex: -1 });
  verdict.setAttribute("role", "status");
  const buttons = make(
    "div.buttons",
    {},
    button(".main.check", "Check", check),
    button(".show", "Show me", () => give(SHOWN)),
    make("span.note", {}, "Only your first answer gives a point."),
  );

  function say(tone, heading, ...rest) {
    verdict.className = `verdict ${tone}`;
    fill(verdict, make("p", {}, make("b", {}, heading)), rest);
  }

  function present() {
    const { state, answer, tries } = resultOf(lesson, step);
    if (state === "missed") {
      const advice = tries.length === 1 ? "Try again." : "Try again, or press Show me.";
      say("wrong", `✗ Not correct. ${advice}`, paragraphs(verdictOn(question, tries.at(-1)).says));
    }
    if (!answer) return false;
    const shown = state === "shown";
    view.show(step.reveal ?? step.scene);
    input.close({ ...answer, shown });
    buttons.remove();
    const heading = shown ? `Answer: ${plain(answer.label)}` : "✓ Correct.";
    const pictures = "reveal" in step && make("div", {}, revealSwitch(step, view));
    say(shown ? "shown" : "right", heading, paragraphs(answer.says), pictures);
    return true;
  }

  function give(text) {
    if (!resultOf(lesson, step).answer) noteTry(lesson, step, text);
    if (present()) verdict.focus({ preventScroll: true });
    verdict.scrollIntoView({ block: "nearest" });
    onAnswer();
  }

  function check() {
    if (!buttons.isConnected) return;
    const text = input.read();
    if (text === undefined) return say("unclear", input.reminder);
    // What makes no sense gave nothing away, so it is not a try.
    const { understood, says } = verdictOn(question, text);
    if (understood) give(text);
    else say("unclear", plain(says));
  }

  const ask = make("div.ask", {}, paragraphs(question.ask));
  const card = make("section.question", {}, ask, input.element, buttons, verdict);
  if (!present()) view.show(step.scene, { keepsRestBack: true });
  return named(card, "Question");
}
