"use strict";
// Making elements. Text only ever becomes a text node, so nothing in a lesson can be markup.
// ui/shell/handout/album.h describes the words, blocks and scenes of the data.

const data = JSON.parse(document.getElementById("data").textContent);

/** `spec` is a tag with any classes, as "p.note". Children that are false or null are left out. */
function make(spec, properties, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  fill(element, ...children);
  return element;
}

function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(Boolean));
}

function button(spec, text, onclick) {
  return make(`button${spec}`, { type: "button", onclick }, text);
}

function named(element, name) {
  element.setAttribute("aria-label", name);
  return element;
}

function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

function explainTerm(term) {
  const dialog = document.getElementById("term");
  document.getElementById("term-name").textContent = term;
  document.getElementById("term-meaning").textContent = data.glossary[term];
  dialog.onclick = () => dialog.close();
  dialog.showModal();
}

function textOfRun(run) {
  return typeof run === "string" ? run : run.text;
}

function nodeOfRun(run, text) {
  if (run.term) {
    const term = button(".term", text, () => explainTerm(run.term));
    term.title = data.glossary[run.term];
    return term;
  }
  if (run.colour) {
    const key = make("span.key", {}, text);
    key.style.color = run.colour;
    return key;
  }
  return run.bold === true ? make("b", {}, text) : text;
}

function inline(runs) {
  return runs.map((run) => nodeOfRun(run, textOfRun(run)));
}

function plain(index) {
  return data.words[index].map(textOfRun).join("");
}

function paragraphs(index) {
  const all = [[]];
  for (const run of data.words[index]) {
    textOfRun(run).split("\n").forEach((text, line) => {
      if (line > 0) all.push([]);
      if (text) all.at(-1).push(nodeOfRun(run, text));
    });
  }
  return all.filter((nodes) => nodes.length).map((nodes) => make("p", {}, nodes));
}
