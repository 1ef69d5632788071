// Shows the student's code, and gives a function that marks a step's line and its open calls.
function drawCode(trace) {
  const MAX_WAITING_CALLS = 30;
  const rows = trace.files.map((file) => {
    const list = append(byId("code"), "ol", "", "");
    return file.lines.map((text, index) => {
      const row = append(list, "li", "", text || " ");
      row.classList.toggle("never", file.never_run.includes(index + 1));
      return row;
    });
  });
  const rowAt = (position) => rows[position.file][position.line - 1];

  function showLines(position, callers) {
    for (const row of byId("code").querySelectorAll("[aria-current], .waiting")) {
      row.removeAttribute("aria-current");
      row.classList.remove("waiting");
    }
    const file = position?.file ?? 0;
    byId("path").textContent = trace.files[file].path;
    byId("never-legend").hidden = trace.files[file].never_run.length === 0;
    [...byId("code").children].forEach((list, index) => { list.hidden = index !== file; });
    for (const caller of callers) rowAt(caller.position)?.classList.add("waiting");
    const marked = position && rowAt(position);
    if (!marked) return;
    marked.setAttribute("aria-current", "step");
    keepInView(byId("code"), marked, { sideways: false });
  }

  function addCall(heading, scope, changed, className) {
    const card = append(byId("calls"), "li", className, "");
    append(card, "h3", "", heading);
    const list = append(card, "dl", "", "");
    for (const [name, value] of trace.scopes[scope]) {
      const variable = append(list, "div", changed.includes(name) ? "changed" : "", "");
      append(variable, "dt", "", name);
      append(variable, "dd", "", value);
    }
  }

  function showCalls(step, callers) {
    byId("calls").replaceChildren();
    if (step.call === null) return;
    addCall(`${trace.calls[step.call].title} is running`, step.scope, step.changed, "running");
    for (const { call, position, scope } of callers.slice(0, MAX_WAITING_CALLS)) {
      addCall(`${trace.calls[call].title} waits at line ${position.line}`, scope, [], "");
    }
    const more = callers.length - MAX_WAITING_CALLS;
    if (more > 0) append(byId("calls"), "li", "", `and ${more} more calls wait`);
    byId("calls").scrollTop = 0;
    const changed = byId("calls").querySelector(".changed");
    if (changed) keepInView(byId("calls"), changed, { sideways: false });
  }

  return function show(step) {
    const callers = [];
    for (let caller = trace.calls[step.call]?.caller; caller; caller = trace.calls[caller.call].caller) {
      callers.push(caller);
    }
    showLines(step.position, callers);
    showCalls(step, callers);
  };
}
