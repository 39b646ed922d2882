// Draws the rows that were expected beside those that the engine gave, with the cells that differ marked.

function sharedCells(one, other) {
  return one.cells.filter((cell, column) => cell === other.cells[column]).length;
}

// Gives rows a `partner` on the other side, the most alike first. Rows that share no cell are partners
// only if each is alone on its side, since a mark would otherwise be a guess.
function pairRows(expected, got) {
  const candidates = expected.flatMap((one) =>
    got.map((other) => ({ one, other, shared: sharedCells(one, other) })),
  );
  candidates.sort((a, b) => b.shared - a.shared);
  for (const { one, other, shared } of candidates) {
    if (one.partner || other.partner || (shared === 0 && candidates.length > 1)) continue;
    one.partner = other;
    other.partner = one;
  }
}

function drawDiffRow(side, row) {
  const label = element("th", "", side, row.copies > 1 ? ` ${row.copies} times` : "");
  label.scope = "row";
  const cells = row.cells.map((cell, column) => {
    const differs = row.partner && cell !== row.partner.cells[column];
    return element("td", "", differs ? element("mark", "", cell) : cell);
  });
  return element("tr", `${side} ${row.partner ? "paired" : "alone"}`, label, ...cells);
}

function diffSummary({ expected, got }) {
  const totals = `Expected ${counted(expected.total, "row")}, got ${got.total}`;
  return `${totals}: ${expected.unshared} missing, ${got.unshared} unexpected.`;
}

// A sentence on what the table of a diff leaves out.
function diffOmissions(diff) {
  const omitted = [];
  for (const [side, noun] of [
    [diff.expected, "more missing row"],
    [diff.got, "more unexpected row"],
  ]) {
    let rest = side.unshared;
    for (const [, copies] of side.rows) rest -= copies;
    if (rest > 0) omitted.push(counted(rest, noun));
  }
  if (diff.columnsLeftOut) omitted.push(counted(diff.columnsLeftOut, "more column"));
  return omitted.length ? `Not shown: ${omitted.join(", ")}.` : "";
}

function drawDiff(diff) {
  const expected = diff.expected.rows.map(([cells, copies]) => ({ cells, copies }));
  const got = diff.got.rows.map(([cells, copies]) => ({ cells, copies }));
  pairRows(expected, got);
  const head = element("tr", "", element("td", ""), ...diff.columns.map((name) => element("th", "", name)));
  const table = element("table", "diff", element("thead", "", head));
  for (const row of expected.filter((row) => row.partner)) {
    table.append(element("tbody", "", drawDiffRow("expected", row), drawDiffRow("got", row.partner)));
  }
  for (const [side, rows] of [
    ["expected", expected],
    ["got", got],
  ]) {
    const alone = rows.filter((row) => !row.partner).map((row) => drawDiffRow(side, row));
    if (alone.length) table.append(element("tbody", "", ...alone));
  }
  const parts = [element("p", "", diffSummary(diff)), element("div", "scroll", table)];
  return element("div", "", ...parts, element("p", "muted", diffOmissions(diff)));
}
