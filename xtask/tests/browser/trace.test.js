import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { PHONE, SCRATCH, assertAccessible, open, write, xtask } from "./support.js";

write("list/08_count_queens.rs", `pub fn count_queens(n: usize) -> u64 {
    count_from(n, &mut Vec::new())
}

fn count_from(n: usize, columns: &mut Vec<usize>) -> u64 {
    let row = columns.len();
    if row == n {
        return 1;
    }
    let mut count = 0;
    for column in 0..n {
        if (0..row).all(|r| columns[r] != column && columns[r].abs_diff(column) != row - r) {
            columns.push(column);
            count += count_from(n, columns);
            columns.pop();
        }
    }
    count
}
`);
xtask("trace", "7", "4", "--solutions", "--html", join(SCRATCH, "board.html"));
xtask("trace", "8", "4", "--exercises", join(SCRATCH, "list"), "--html", join(SCRATCH, "list.html"));
xtask("trace", "1", "3", "--solutions", "--html", join(SCRATCH, "threat.html"));

// What a person sees, read from the page and not from its data.
const look = () => ({
  step: Number(document.querySelector("#slider").value),
  caption: document.querySelector("#caption").textContent,
  calls: [...document.querySelectorAll("#calls > li")].map((card) => ({
    title: card.querySelector("h3").textContent,
    variables: Object.fromEntries(
      [...card.querySelectorAll("dt")].map((name) => [name.textContent, name.nextSibling.textContent]),
    ),
  })),
  squares: [...document.querySelectorAll("#board .square")].map((square) => square.textContent !== ""),
});

async function everyStep(page) {
  const last = Number(await page.getAttribute("#slider", "max"));
  return page.evaluate(`Array.from({ length: ${last + 1} }, () => {
    const seen = (${look})();
    document.querySelector("#step").click();
    return seen;
  })`);
}

async function press(page, key, from) {
  await page.fill("#slider", String(from));
  await page.keyboard.press(key);
  return page.evaluate(look);
}

const queensOf = (squares) => squares.flatMap((isQueen, index) => (isQueen ? [[index >> 2, index % 4]] : []));

test("the board shows the same moment as a Board variable", async () => {
  const steps = await everyStep(await open("board.html"));
  const withBoard = steps.filter(({ calls }) => calls[0]?.variables.board?.startsWith("Board"));
  assert.ok(withBoard.length > 100);
  assert.equal(queensOf(steps.at(-1).squares).length, 4);
  for (const { step, calls, squares } of withBoard) {
    const written = [...calls[0].variables.board.replace(/[^Q.]/g, "")].map((symbol) => symbol === "Q");
    assert.deepEqual(squares, written, `step ${step}`);
  }
});

test("the board shows the same moment as a list of columns", async () => {
  const steps = await everyStep(await open("list.html"));
  const withList = steps.filter(({ calls }) => calls[0]?.variables.columns);
  assert.ok(withList.some(({ squares }) => queensOf(squares).length === 4));
  for (const { step, calls, squares } of withList) {
    const written = JSON.parse(calls[0].variables.columns).map((column, row) => [row, column]);
    assert.deepEqual(queensOf(squares), written, `step ${step}`);
  }
});

test("Out lands just after this call returns, and Over stays in the call", async () => {
  const page = await open("list.html");
  const steps = await everyStep(page);
  const inner = steps.filter(({ calls }) => calls.length > 1);
  for (const { step, calls } of inner.filter((_, index) => index % 23 === 0)) {
    const firstLater = (isWanted) => steps.find((later) => later.step > step && isWanted(later)).step;
    const returned = firstLater((later) => later.calls.length === calls.length && /returns/.test(later.caption));
    const isReturning = /returns/.test(steps[step].caption);
    assert.equal((await press(page, "u", step)).step, (isReturning ? step : returned) + 1, `Out from ${step}`);
    const notDeeper = firstLater((later) => later.calls.length <= calls.length);
    assert.equal((await press(page, "o", step)).step, notDeeper, `Over from ${step}`);
  }
});

test("the keys work wherever the focus is, and a reload keeps the step", async () => {
  const page = await open("board.html");
  for (const focus of ["#end", "#speed", "#slider", "#code", "#tree"]) {
    await page.focus(focus);
    for (const key of ["Home", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
    assert.equal((await page.evaluate(look)).step, 2, focus);
    await page.keyboard.press("Space");
    assert.equal(await page.textContent("#play"), "Pause", focus);
    await page.keyboard.press("Space");
  }
  await page.keyboard.press("d");
  assert.match(await page.textContent("#note"), /dead end|removed/i);
  await page.keyboard.press("n");
  assert.match(await page.textContent("#note"), /solution/);
  assert.match(await page.textContent("[role=status]"), /Line \d+: /);
  const { step } = await page.evaluate(look);
  await page.waitForURL(`**#${step}`);
  await page.reload();
  assert.equal((await page.evaluate(look)).step, step);
});

for (const name of ["board.html", "list.html", "threat.html"]) {
  for (const viewport of [undefined, PHONE]) {
    test(`${name} passes axe-core on a ${viewport ? "phone" : "laptop"}`, async () => {
      const page = await open(name, viewport);
      await press(page, "n", 0);
      await assertAccessible(page);
    });
  }
}
