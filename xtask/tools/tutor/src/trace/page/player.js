// Shows one step of the trace at a time. Its shape is in model.rs.
const byId = (id) => document.getElementById(id);
const trace = JSON.parse(byId("trace").textContent);
const last = trace.steps.length - 1;
const isSearch = trace.nodes.length > 0;
const showTree = isSearch ? drawTree(byId("tree"), trace.nodes, goTo) : () => {};
const showCode = drawCode(trace);
let at = 0;
let timer = null;
let saving = null;

function append(parent, name, className, text) {
  const element = Object.assign(document.createElement(name), { className, textContent: text });
  return parent.appendChild(element);
}

// Scrolls `holder` alone. `scrollIntoView` would move the whole page as well.
function keepInView(holder, element, { sideways }) {
  const MARGIN = 24;
  const [box, inner] = [holder.getBoundingClientRect(), element.getBoundingClientRect()];
  if (inner.top < box.top + MARGIN || inner.bottom > box.bottom - MARGIN) {
    holder.scrollTop += (inner.top + inner.bottom - box.top - box.bottom) / 2;
  }
  if (sideways && (inner.left < box.left + MARGIN || inner.right > box.right - MARGIN)) {
    holder.scrollLeft += (inner.left + inner.right - box.left - box.right) / 2;
  }
}

function drawBoard(step) {
  const firstLook = new Map();
  for (const square of trace.steps.slice(0, at + 1).flatMap(({ looks }) => looks)) {
    if (!firstLook.has(String(square))) firstLook.set(String(square), firstLook.size + 1);
  }
  const line = new Set(trace.line.map(String));
  const clashing = new Set(step.clashing.map(String));
  const board = byId("board");
  board.replaceChildren();
  board.style.setProperty("--size", step.board.length);
  append(board, "span", "number", "");
  step.board.forEach((_, column) => append(board, "span", "number", column));
  const pieces = [];
  step.board.forEach((squares, row) => {
    append(board, "span", "number", row);
    [...squares].forEach((symbol, column) => {
      const key = `${row},${column}`;
      if (symbol === "Q") pieces.push(`(${key})`);
      const square = append(board, "span", "square", symbol === "Q" ? "♛" : "");
      square.classList.toggle("shaded", (row + column) % 2 === 1);
      square.classList.toggle("on-line", line.has(key));
      square.classList.toggle("clashing", clashing.has(key));
      square.classList.toggle("now", key === String(step.square));
      const mark = clashing.has(key) ? "✕" : firstLook.get(key);
      if (mark) square.dataset.mark = mark;
    });
  });
  board.setAttribute("aria-label", `Pieces on the board: ${pieces.join(" ") || "none"}`);
}

// What the marks on the page show, for someone who hears it.
function inWords({ position, scope, changed }) {
  if (!position) return "";
  const code = trace.files[position.file].lines[position.line - 1] ?? "";
  const changes = trace.scopes[scope].filter(([name]) => changed.includes(name));
  return [`Line ${position.line}: ${code.trim()}`, ...changes.map(([name, value]) => `${name} is now ${value}`)].join(". ");
}

function show(index) {
  at = Math.max(0, Math.min(last, index));
  const step = trace.steps[at];
  byId("slider").value = at;
  byId("count").textContent = `step ${at} of ${last}`;
  byId("caption").textContent = step.caption || `Line ${step.position.line} runs next.`;
  byId("note").textContent = step.note;
  byId("note").className = step.tone;
  byId("spoken").textContent = inWords(step);
  drawBoard(step);
  showCode(step);
  showTree(at, step.node);
  // A reload keeps the step. Browsers limit how often the address may change.
  clearTimeout(saving);
  saving = setTimeout(() => history.replaceState(null, "", `#${at}`), 100);
}

function setPlaying(isPlaying) {
  clearTimeout(timer);
  const advance = () => {
    show(at + 1);
    setPlaying(at < last);
  };
  timer = isPlaying ? setTimeout(advance, Number(byId("speed").value)) : null;
  byId("play").textContent = isPlaying ? "Pause" : "Play";
  // A screen reader cannot keep up with a trace that plays.
  byId("status").setAttribute("aria-live", isPlaying ? "off" : "polite");
}

function goTo(step) {
  setPlaying(false);
  show(step);
}

function goToNext(isWanted) {
  const found = trace.steps.findIndex((step, index) => index > at && isWanted(step));
  goTo(found < 0 ? last : found);
}

const depth = () => Math.max(1, trace.steps[at].depth);
const actions = {
  begin: () => goTo(0),
  back: () => goTo(at - 1),
  step: () => goTo(at + 1),
  end: () => goTo(last),
  over: () => goToNext((step) => step.depth <= depth()),
  out: () => goTo((trace.calls[trace.steps[at].call]?.end ?? last) + 1),
  backOver: () => goTo(trace.steps.findLastIndex((step, index) => index < at && step.depth <= depth())),
  next: () => goToNext(({ tone }) => tone === "solution" || tone === "fault"),
  retreat: () => goToNext(({ tone }) => tone === "retreat"),
  play() {
    if (at === last) show(0);
    setPlaying(timer === null);
  },
};
const KEYS = {
  home: "begin", arrowleft: "back", arrowright: "step", end: "end", " ": "play",
  o: "over", p: "backOver", u: "out", n: "next", d: "retreat",
};

for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
byId("slider").addEventListener("input", (event) => goTo(Number(event.target.value)));
// The keys mean the same wherever the focus is. Enter presses a button, and ↑ ↓ work a list.
for (const type of ["keydown", "keyup"]) {
  document.addEventListener(type, (event) => {
    const action = actions[KEYS[event.key.toLowerCase()]];
    if (!action || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (type === "keydown") action();
  });
}
const stepInAddress = () => Number.parseInt(location.hash.slice(1), 10) || 0;
window.addEventListener("hashchange", () => goTo(stepInAddress()));

document.title = `Trace of ${trace.title}`;
for (const id of ["title", "preface", "summary", "ending"]) byId(id).textContent = trace[id];
byId("board-legend").textContent = isSearch
  ? "The blue square is this step. ✕ marks an attack."
  : "Dashed squares are on the line. The numbers show the order of your function's looks.";
byId("board-legend").hidden = !isSearch && trace.line.length === 0;
byId("search").hidden = !isSearch;
byId("state").hidden = trace.calls.length === 0;
byId("position").hidden = trace.steps.every((step) => step.board.length === 0);
byId("slider").max = last;
show(stepInAddress());
