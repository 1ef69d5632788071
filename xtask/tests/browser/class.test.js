import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { PHONE, ROOT, SCRATCH, assertAccessible, open, write, xtask } from "./support.js";

const MARKUP = "<img src=x id=injected>";
const right = readFileSync(join(ROOT, "solutions/08_count_queens.rs"), "utf8");
const wrong = right.replace("board.remove(row, column);", `println!("${MARKUP}");`);
const answers = { ann: right, bob: wrong, cy: wrong, dee: right.replace("count += ", "count += + ") };
for (const [student, answer] of Object.entries(answers)) write(`class/${student}/08_count_queens.rs`, answer);
xtask("grade", join(SCRATCH, "class"), "--assigned", "8", "--out", join(SCRATCH, "grades"));

const pages = readdirSync(join(SCRATCH, "grades"), { recursive: true }).filter((name) => name.endsWith(".html"));

test("every student has a page, and the class has some", () => {
  assert.ok(pages.length > Object.keys(answers).length, pages.join());
});

for (const name of pages) {
  test(`${name} reads on a phone, passes axe-core, and keeps text as text`, async () => {
    const page = await open(join("grades", name), PHONE);
    await assertAccessible(page);
    assert.equal(await page.locator("#injected").count(), 0);
  });
}
