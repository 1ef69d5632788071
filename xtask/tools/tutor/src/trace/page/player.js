// Shows one frame of the trace at a time. Its shape is in model.rs.
const byId = (id) => document.getElementById(id);
const trace = JSON.parse(byId("trace").textContent);
const last = trace.frames.length - 1;
const isSearch = trace.nodes.length > 0;
const showTree = isSearch ? drawTree(byId("tree"), trace.nodes, goTo) : () => {};
const showCode = drawCode(trace);
let at = 0;
let timer = null;

function append(parent, name, className, text) {
  const element = Object.assign(document.createElement(name), { className, textContent: text });
  return parent.appendChild(element);
}

function drawBoard(frame) {
  const firstLook = new Map();
  trace.frames.slice(0, at + 1).forEach(({ is_look, square }) => {
    if (is_look && !firstLook.has(String(square))) firstLook.set(String(square), firstLook.size + 1);
  });
  const line = new Set(trace.line.map(String));
  const clashing = new Set(frame.clashing.map(String));
  const board = byId("board");
  board.replaceChildren();
  board.style.setProperty("--size", frame.board.length);
  append(board, "span", "number", "");
  frame.board.forEach((_, column) => append(board, "span", "number", column));
  const pieces = [];
  frame.board.forEach((squares, row) => {
    append(board, "span", "number", row);
    [...squares].forEach((symbol, column) => {
      const key = `${row},${column}`;
      if (symbol === "Q") pieces.push(`(${key})`);
      const square = append(board, "span", "square", symbol === "Q" ? trace.symbol : "");
      square.classList.toggle("shaded", (row + column) % 2 === 1);
      square.classList.toggle("on-line", line.has(key));
      square.classList.toggle("clashing", clashing.has(key));
      square.classList.toggle("now", key === String(frame.square));
      const mark = clashing.has(key) ? "✕" : firstLook.get(key);
      if (mark) square.dataset.mark = mark;
    });
  });
  board.setAttribute("aria-label", `Pieces on the board: ${pieces.join(" ") || "none"}`);
}

function show(step) {
  at = Math.max(0, Math.min(last, step));
  const frame = trace.frames[at];
  byId("slider").value = at;
  byId("count").textContent = `step ${at} of ${last}`;
  byId("caption").textContent = (frame.tone === "suspect" ? "! " : "") + frame.caption;
  byId("caption").className = frame.tone;
  drawBoard(frame);
  showCode(at);
  showTree(at, frame.node);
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
  const found = trace.frames.findIndex((frame, step) => step > at && isWanted(frame));
  goTo(found < 0 ? last : found);
}

const depth = () => Math.max(1, trace.frames[at].depth);
const actions = {
  begin: () => goTo(0),
  back: () => goTo(at - 1),
  step: () => goTo(at + 1),
  end: () => goTo(last),
  over: () => goToNext((frame) => frame.depth <= depth()),
  out: () => goToNext((frame) => frame.depth < depth()),
  backOver: () => goTo(trace.frames.findLastIndex((frame, step) => step < at && frame.depth <= depth())),
  next: () => goToNext((frame) => frame.tone !== "plain"),
  play() {
    if (at === last) show(0);
    setPlaying(timer === null);
  },
};
const KEYS = {
  home: "begin", arrowleft: "back", arrowright: "step", end: "end", " ": "play",
  o: "over", p: "backOver", u: "out", n: "next",
};

for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
byId("slider").addEventListener("input", (event) => goTo(Number(event.target.value)));
document.addEventListener("keydown", (event) => {
  const owner = event.target.tagName;
  const isTaken = owner === "SELECT" || (owner === "BUTTON" && event.key === " ");
  const action = actions[KEYS[event.key.toLowerCase()]];
  if (!action || isTaken || event.ctrlKey || event.altKey || event.metaKey) return;
  event.preventDefault();
  action();
});

document.title = `Trace of ${trace.title}`;
for (const id of ["title", "preface", "summary", "ending"]) byId(id).textContent = trace[id];
byId("board-legend").textContent = isSearch
  ? "The blue square is this step. ✕ marks an attack."
  : "Dashed squares are on the line. The numbers give the order of its looks.";
byId("search").hidden = !isSearch;
byId("state").hidden = trace.calls.length === 0;
byId("position").hidden = trace.frames.every((frame) => frame.board.length === 0);
byId("slider").max = last;
show(0);
