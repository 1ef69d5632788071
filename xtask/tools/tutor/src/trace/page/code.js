// Shows the student's code, and gives a function that marks a frame's line, variables and calls.
function drawCode(trace) {
  const MOST_RETURNED = 3;
  const rows = trace.files.map((file) => {
    const list = append(byId("code"), "ol", "", "");
    return file.lines.map((text, index) => {
      const row = append(list, "li", "", text || " ");
      row.classList.toggle("never", file.never_run.includes(index + 1));
      return row;
    });
  });
  const children = trace.calls.map(() => []);
  trace.calls.forEach((call) => children[call.parent]?.push(call));
  let marked = null;

  function showLine(position) {
    marked?.removeAttribute("aria-current");
    const file = position?.file ?? 0;
    byId("path").textContent = trace.files[file].path;
    byId("never-legend").hidden = trace.files[file].never_run.length === 0;
    [...byId("code").children].forEach((list, index) => { list.hidden = index !== file; });
    marked = position && rows[file][position.line - 1];
    if (!marked) return;
    marked.setAttribute("aria-current", "step");
    const { scrollTop, clientHeight } = byId("code");
    const margin = 2 * marked.offsetHeight;
    if (marked.offsetTop < scrollTop + margin || marked.offsetTop > scrollTop + clientHeight - margin) {
      byId("code").scrollTop = marked.offsetTop - clientHeight / 2;
    }
  }

  function showVariables(frame, before) {
    const isSameCall = before?.call === frame.call;
    const old = new Map(isSameCall ? before.variables : frame.variables);
    byId("variables").replaceChildren();
    for (const [name, value] of frame.variables) {
      const row = append(byId("variables"), "tr", old.get(name) === value ? "" : "changed", "");
      append(row, "th", "", name);
      append(row, "td", "", value);
    }
  }

  // Each open call, and under it the last few calls that it made and that have returned.
  function showCalls(frame, step) {
    const open = [];
    for (let call = frame.call; call !== null; call = trace.calls[call].parent) open.unshift(call);
    const list = byId("calls");
    list.replaceChildren();
    const add = (call, depth, className) => {
      const hasReturned = call.end !== null && call.end <= step;
      const text = hasReturned ? `${call.title} → ${call.result ?? "(returned)"}` : call.title;
      append(list, "li", className, text).style.paddingLeft = `${Math.min(depth, 12) * 0.7}rem`;
    };
    open.forEach((index, depth) => {
      add(trace.calls[index], depth, index === frame.call ? "current" : "");
      const returned = children[index].filter((call) => call.end !== null && call.end <= step);
      for (const call of returned.slice(index === frame.call ? -MOST_RETURNED : -1)) add(call, depth + 1, "returned");
    });
    list.scrollTop = list.scrollHeight;
  }

  return function show(step) {
    const frame = trace.frames[step];
    showLine(frame.position);
    showVariables(frame, trace.frames[step - 1]);
    showCalls(frame, step);
  };
}
