// Choosing a unit or a link in a picture, by touch, mouse or keys.

/** The target that is drawn at a point of a picture, or near it; −1 if there is none. */
function targetNear(block, x, y) {
  const REACH = 26;
  const columns = Math.ceil(block.width / block.cell - 0.5);
  let best = { target: -1, distance: REACH };
  const consider = (target, atX, atY) => {
    const distance = Math.hypot(atX - x, atY - y);
    if (distance < best.distance) best = { target, distance };
  };
  // A thin link may lie between the cells.
  block.spots.forEach((spot, target) => spot && consider(target, ...spot));
  for (let run = 0, cell = 0; run < block.map.length; cell += block.map[run + 1], run += 2) {
    for (let each = cell; block.map[run] >= 0 && each < cell + block.map[run + 1]; each++) {
      const middle = (index) => (index + 0.5) * block.cell;
      consider(block.map[run], middle(each % columns), middle(Math.floor(each / columns)));
    }
  }
  return best.target;
}

function targetClicked(picture, event) {
  const box = picture.getBoundingClientRect();
  const scale = picture.block.width / box.width;
  return targetNear(picture.block, (event.clientX - box.x) * scale, (event.clientY - box.y) * scale);
}

/** The next target in a direction. Past the last, they go on in order, so each can be reached. */
function targetToward(block, from, [dx, dy]) {
  const seen = block.spots.flatMap((spot, target) => (spot ? [target] : []));
  if (!block.spots[from]) return seen[0];
  const [x, y] = block.spots[from];
  let best = { target: seen.at((seen.indexOf(from) + dx + dy) % seen.length), cost: Infinity };
  for (const target of seen) {
    const [toX, toY] = block.spots[target];
    const along = (toX - x) * dx + (toY - y) * dy;
    const aside = Math.abs((toX - x) * dy - (toY - y) * dx);
    if (along > 1 && along + 3 * aside < best.cost) best = { target, cost: along + 3 * aside };
  }
  return best.target;
}

class Picker {
  chosen = -1;

  constructor(view, onChoice, onEnter) {
    Object.assign(this, { view, onChoice, onEnter });
    view.onPicture = (picture) => this.equip(picture);
    this.open = true;
  }

  choose(target) {
    this.chosen = target;
    this.view.pictures().forEach((picture) => this.mark(picture));
    this.onChoice(target);
  }

  close() {
    this.open = false;
    this.view.pictures().forEach((picture) => this.equip(picture));
  }

  mark(picture) {
    picture.querySelector(".ring")?.remove();
    const spot = picture.block.spots?.[this.chosen];
    if (!spot) return;
    const ring = picture.appendChild(make("span.ring"));
    ring.style.left = `${(100 * spot[0]) / picture.block.width}%`;
    ring.style.top = `${(100 * spot[1]) / picture.block.height}%`;
  }

  equip(picture) {
    const picks = this.open && Boolean(picture.block.spots);
    this.mark(picture);
    picture.classList.toggle("picks", picks);
    picture.onclick = this.open ? (event) => this.click(picture, event) : null;
    picture.onkeydown = picks ? (event) => this.press(picture, event) : null;
    const help = "Choose with the arrow keys, and check with Enter";
    for (const [name, value] of [["tabindex", 0], ["role", "application"], ["aria-label", help]]) {
      if (picks) picture.setAttribute(name, value);
      else picture.removeAttribute(name);
    }
  }

  click(picture, event) {
    // Only the picture at rest can be clicked.
    if (!picture.block.spots) return this.view.rest();
    const target = targetClicked(picture, event);
    if (target >= 0) this.choose(target);
  }

  press(picture, event) {
    const ways = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
    if (event.altKey || !(event.key in ways || event.key === "Enter")) return;
    event.preventDefault();
    if (event.key === "Enter") this.onEnter();
    else this.choose(targetToward(picture.block, this.chosen, ways[event.key]));
  }
}
