// Showing a scene: its pictures and words, and playing its frames.

function tableOf(rows) {
  const rowOf = (cells) => make("tr", {}, cells.map((runs) => make("td", {}, inline(runs))));
  return make("div.scrolls", {}, make("table", {}, make("tbody", {}, rows.map(rowOf))));
}

function codeOf(block) {
  const lineOf = (text, index) => {
    const line = make("li", {}, text.trimStart());
    line.style.paddingLeft = `${1.3 + 0.45 * text.search(/\S|$/)}em`;
    if (index === block.line) line.setAttribute("aria-current", "step");
    return line;
  };
  return make(
    "div.walk",
    {},
    make("p.sentence", {}, block.sentence),
    named(make("ol", {}, block.code.map(lineOf)), "The allocator's steps"),
    block.lists.map((list) => make("p", {}, list)),
  );
}

function setPicture(image, index) {
  image.hidden = index === undefined;
  if (!image.hidden && image.index !== index) {
    Object.assign(image, { index, src: `data:image/png;base64,${data.pictures[index]}` });
  }
}

class SceneView {
  /** Called with the element of each picture, whenever that has a new `block`. */
  onPicture = () => {};

  constructor() {
    this.figures = make("div.figures");
    this.controls = make("div.player");
    const enlarge = button(".quiet.enlarge", "Make the pictures larger", () => {
      const large = this.figures.classList.toggle("large");
      enlarge.textContent = `Make the pictures ${large ? "smaller" : "larger"}`;
    });
    this.element = named(make("section.scene", {}, this.controls, this.figures, enlarge), "Pictures");
  }

  /** With `keepsRestBack`, an allocation cannot be followed past the step that is asked about. */
  show(index, { keepsRestBack = false, mayPlay = true } = {}) {
    this.pause();
    const scene = (this.scene = data.scenes[index]);
    this.last = keepsRestBack && scene.motion === "steps" ? scene.rest : scene.frames.length - 1;
    this.makeControls();
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const end = scene.motion === "loop" ? Infinity : scene.rest;
    if (scene.motion && mayPlay && !calm && end > 0) {
      this.showFrame(0);
      // On a phone, the text comes first, and may leave the picture out of sight.
      const begin = (entries) => entries.at(-1).intersectionRatio >= 0.5 && this.play(end);
      this.lookout = new IntersectionObserver(begin, { threshold: 0.5 });
      this.lookout.observe(this.pictures()[0]);
    } else {
      this.rest();
    }
  }

  makeControls() {
    this.controls.hidden = this.last === 0;
    const stopAt = (frame) => {
      this.pause();
      this.showFrame(Math.min(Math.max(frame, 0), this.last));
    };
    this.playButton = button(".play", "Play", () => {
      if (this.timer) return this.pause();
      if (this.frame === this.last) this.showFrame(0);
      this.play(this.scene.motion === "loop" ? Infinity : this.last);
    });
    this.slider = named(make("input", { type: "range", max: this.last }), "Place in the animation");
    this.slider.oninput = () => stopAt(this.slider.valueAsNumber);
    this.clock = make("span.clock");
    fill(
      this.controls,
      this.playButton,
      named(button(".back", "‹", () => stopAt(this.frame - 1)), "One step back"),
      named(button(".forward", "›", () => stopAt(this.frame + 1)), "One step forward"),
      this.slider,
      this.clock,
    );
  }

  play(end) {
    this.pause();
    this.playButton.textContent = "Pause";
    this.timer = setInterval(() => {
      this.showFrame((this.frame + 1) % this.scene.frames.length);
      if (this.frame >= end || !this.element.isConnected) this.pause();
    }, this.scene.frameMs);
  }

  pause() {
    this.lookout?.disconnect();
    clearInterval(this.timer);
    this.timer = null;
    if (this.playButton) this.playButton.textContent = "Play";
  }

  rest() {
    this.pause();
    this.showFrame(this.scene.rest);
  }

  pictures() {
    return [...this.figures.querySelectorAll(".picture")];
  }

  showFrame(frame) {
    this.frame = frame;
    this.slider.value = frame;
    this.clock.textContent = this.scene.clocks?.[frame] ?? "";
    const figures = this.scene.frames[frame];
    figures.forEach((ids, index) => {
      const figure = this.figures.children[index] ?? this.figures.appendChild(make("div"));
      const blocks = ids.map((id) => data.blocks[id]);
      const picture = blocks.find((block) => "picture" in block);
      figure.className = picture && !picture.wide ? "figure drawn" : "figure";
      blocks.forEach((block, place) => this.showBlock(figure, place, block));
      while (figure.children.length > blocks.length) figure.lastChild.remove();
    });
    while (this.figures.children.length > figures.length) this.figures.lastChild.remove();
  }

  // An image stays from frame to frame, so that it neither flickers nor loses the focus.
  showBlock(figure, place, block) {
    const old = figure.children[place];
    if (old?.block === block) return;
    const element = old?.block.alt && block.alt ? old : this.elementFor(block);
    element.block = block;
    if (!old) figure.append(element);
    else if (old !== element) old.replaceWith(element);
    if (!block.alt) return;
    const { width, height, alt } = block;
    const [image, patch] = element.querySelectorAll("img");
    Object.assign(image, { width, height, alt });
    setPicture(image, block.picture);
    setPicture(patch, block.patch);
    element.firstChild.block = block;
    element.style.setProperty("--aspect", width / height);
    this.onPicture(element.firstChild);
  }

  elementFor(block) {
    if (block.words) return make("p", {}, inline(block.words));
    if (block.table) return tableOf(block.table);
    if (block.code) return codeOf(block);
    const images = ["img", "img.patch"].map((spec) => make(spec, { alt: "", decoding: "sync", draggable: false }));
    return make("div.scrolls", {}, make("div.picture", {}, images));
  }
}
