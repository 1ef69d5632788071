// Draws the search tree into `holder`, and gives a function that shows where the search is.
function drawTree(holder, nodes, goToStep) {
  const SYMBOLS = { open: "●", attacked: "✕", dead_end: "■", solution: "★" };
  const NARROW = 14, WIDE = 26, DOWN = 64, MARGIN = 26;

  function add(parent, name, attributes, text = "") {
    const element = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    element.textContent = text;
    return parent.appendChild(element);
  }

  // Each node stands over the middle of its leaves. A parent comes before its children.
  // Most nodes are tries that failed at once. They go unlabelled, so that more fits.
  const room = nodes.map(() => 0);
  const isMinor = [];
  for (let index = nodes.length - 1; index >= 0; index--) {
    isMinor[index] = room[index] === 0 && nodes[index].kind === "attacked";
    room[index] = Math.max(room[index], isMinor[index] ? NARROW : WIDE);
    if (index > 0) room[nodes[index].parent] += room[index];
  }
  const places = [];
  nodes.forEach((node, index) => {
    const parent = places[node.parent];
    const left = parent ? parent.free : MARGIN / 2;
    if (parent) parent.free += room[index];
    places.push({ free: left, x: left + room[index] / 2, y: parent ? parent.y + DOWN : MARGIN });
  });

  const width = room[0] + MARGIN;
  const height = Math.max(...places.map((place) => place.y)) + 1.5 * MARGIN;
  const svg = add(holder, "svg", { width, height });
  const edgeLayer = add(svg, "g", {});
  const path = add(svg, "polyline", { class: "path" });
  const ring = add(svg, "circle", { class: "ring", r: 11 });
  const drawn = nodes.map((node, index) => {
    const { x, y } = places[index];
    const from = places[node.parent] ?? places[index];
    const edge = add(edgeLayer, "line", { x1: from.x, y1: from.y, x2: x, y2: y });
    const group = add(svg, "g", { class: node.kind });
    add(group, "text", { x, y }, SYMBOLS[node.kind]);
    const label = node.square?.join(",") ?? "start";
    add(group, "title", {}, label);
    if (!isMinor[index]) add(group, "text", { x, y: y + 19, class: "label" }, label);
    group.addEventListener("click", () => goToStep(node.step));
    return [edge, group];
  });

  return function show(step, current) {
    nodes.forEach((node, index) => {
      for (const element of drawn[index]) element.classList.toggle("later", node.step > step);
    });
    const points = [];
    for (let index = current; index !== null; index = nodes[index].parent) {
      points.push(`${places[index].x},${places[index].y}`);
    }
    path.setAttribute("points", points.join(" "));
    const { x, y } = places[current];
    ring.setAttribute("cx", x);
    ring.setAttribute("cy", y);
    keepInView(holder, ring, { sideways: true });
  };
}
