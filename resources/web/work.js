// The student's name and answers, and the homework file.

const SHOWN = "(shown)";

/** The browser's storage, or memory where that is closed to the page. */
const storage = {
  memory: new Map(),
  get lasts() {
    try {
      localStorage.setItem("toroscope", "1");
      return true;
    } catch {
      return false;
    }
  },
  read(key) {
    try {
      return JSON.parse(this.memory.get(key) ?? localStorage.getItem(key));
    } catch {
      return null;
    }
  },
  write(key, value) {
    try {
      localStorage.setItem(key, JSON.stringify(value));
      this.memory.delete(key);
    } catch {
      this.memory.set(key, JSON.stringify(value));
    }
  },
};

function student() {
  return storage.read("toroscope student") ?? "";
}

function setStudent(typed) {
  const name = typed.replace(/\p{Surrogate}/gu, "").replace(/[\s\p{Control}]+/gu, " ").trim();
  storage.write("toroscope student", name);
}

function foldedName() {
  return student().replace(/[A-Z]/g, (letter) => letter.toLowerCase());
}

/** As seedOfStudent and variantOfStudent in the program, which marks the variant that they give. */
function variantNumber(lesson) {
  if (!student() || lesson.variantCount === 1) return 0;
  const wrap = (word) => BigInt.asUintN(64, word);
  const mix = (word) => {
    word = wrap(word + 0x9e3779b97f4a7c15n);
    word = wrap((word ^ (word >> 30n)) * 0xbf58476d1ce4e5b9n);
    word = wrap((word ^ (word >> 27n)) * 0x94d049bb133111ebn);
    return word ^ (word >> 31n);
  };
  let state = mix(0n);
  for (const byte of new TextEncoder().encode(foldedName())) state = mix(state ^ BigInt(byte));
  const seed = 2 + Number(mix(state) % 999999998n);
  return 1 + (seed % (lesson.variantCount - 1));
}

function variantOf(lesson) {
  return lesson.variants[variantNumber(lesson)];
}

function recordKey(lesson) {
  const parts = [data.assignment ?? "", lesson.id, lesson.edition, variantNumber(lesson)];
  return `toroscope ${JSON.stringify([...parts, foldedName()])}`;
}

/** `tries` has a [step, answer] for each try, in order. `score` is there once it is finished. */
function recordOf(lesson) {
  return storage.read(recordKey(lesson)) ?? { tries: [] };
}

// Read afresh each time, since the page may be open twice.
function changeRecord(lesson, change) {
  const record = recordOf(lesson);
  change(record);
  storage.write(recordKey(lesson), record);
}

function forgetRecord(lesson) {
  storage.write(recordKey(lesson), null);
}

function triesAt(lesson, step) {
  return recordOf(lesson).tries.filter(([id]) => id === step.id).map(([, answer]) => answer);
}

function noteTry(lesson, step, answer) {
  changeRecord(lesson, (record) => record.tries.push([step.id, answer]));
}

function homeworkText() {
  const quoted = (text) => JSON.stringify(text).replaceAll("\x7f", "\\u007f");
  const lines = [`format = ${data.homeworkFormat}`, `student = ${quoted(student())}`];
  if (data.assignment) lines.push(`assignment = ${quoted(data.assignment)}`);
  for (const lesson of data.lessons) {
    for (const step of variantOf(lesson).steps) {
      const tries = triesAt(lesson, step);
      if (!tries.length) continue;
      lines.push(
        "",
        "[[answer]]",
        `lesson = ${quoted(lesson.id)}`,
        `edition = ${lesson.edition}`,
        `variant = ${variantNumber(lesson)}`,
        `step = ${quoted(step.id)}`,
        `given = [${tries.map(quoted).join(", ")}]`,
      );
    }
  }
  return `${lines.join("\n")}\n`;
}

/** Returns the file's name. */
function saveHomework() {
  const who = student().replace(/[^\p{Letter}\p{Number}]+/gu, "-");
  const download = `${data.assignment || data.lessons[0].id}-${who}.toml`;
  const href = URL.createObjectURL(new Blob([homeworkText()], { type: "application/toml" }));
  make("a", { href, download }).click();
  return download;
}
