// Draws what the page says of each run as a whole: its causes, and what changed since its baseline.

const CHANGES_SHOWN = 5;
const NOTES_SHOWN = 3;

const nameOfCause = (run, cause) => `cause:${run.key}:${cause.example}`;

function addressOfCause(run, cause) {
  return [
    ["open", `causes:${run.key}`],
    ["open", nameOfCause(run, cause)],
  ];
}

function drawRule({ id, statement, basis, link: href }) {
  const name = href ? Object.assign(element("a", "", code(id)), { href }) : code(id);
  return field("Rule", name, element("span", "muted", ` (${basis}) `), ...prose(statement));
}

function drawCauseAccount(run, cause) {
  const account = element("div", "account");
  if (cause.rule) account.append(drawRule(cause.rule));
  const notes = [...new Set(cause.results.map(({ judgement }) => judgement.note))].filter(Boolean);
  for (const note of notes.slice(0, NOTES_SHOWN)) account.append(field("Note", note));
  if (notes.length > NOTES_SHOWN) {
    account.append(
      element("p", "muted", `Its checks have ${counted(notes.length - NOTES_SHOWN, "more note")}.`),
    );
  }
  const filter = { engine: run.key, cause: cause.example };
  account.append(element("p", "", link(filter, `List its ${counted(cause.results.length, "check")}`)));
  const example = cause.results.find(({ check }) => check.id === cause.example);
  if (example) {
    account.append(field("Smallest example", linkToResult(example, code(cause.example))));
    account.append(element("div", "example", ...drawEvidence(example)));
  }
  return account;
}

// Why none of a cause's checks fails the run, if none does.
function excuseOf(run, cause) {
  if (cause.results.some(({ judgement }) => judgement.failsRun)) return "";
  if (cause.results.every(({ judgement }) => judgement.grade === "advisory")) return " (advisory)";
  return run.baseline ? " (no regression)" : " (known)";
}

// Many causes have one title, such as "rows are missing". This tells them apart while they are closed.
function marksOf(cause) {
  const marks = [`as in ${cause.example.split("/")[0]}`];
  if (cause.traits.length) marks.unshift(`with ${cause.traits.join(", ")}`);
  if (cause.rule) marks.push(`rule ${cause.rule.id}`);
  return prose(marks.join(" · "));
}

function drawCause(run, cause) {
  const summary = [
    badge(cause.outcome, cause.outcome + excuseOf(run, cause)),
    " ",
    element("b", "", counted(cause.results.length, "check")),
    `: ${cause.title}`,
    element("span", "traits muted", ...marksOf(cause)),
  ];
  return foldingPart(nameOfCause(run, cause), summary, () => drawCauseAccount(run, cause));
}

// A pass or an unsupported check has no cause, and can fail the run too.
function drawVerdict(run) {
  const failing = results.filter((result) => result.run === run && result.judgement.failsRun);
  if (!failing.length) return [];
  return [
    " The run fails on ",
    link({ engine: run.key, outcome: "new" }, counted(failing.length, "result")),
    ".",
  ];
}

function drawCausesOfRun(run) {
  const title = element("b", "", run.title);
  if (!run.causes.length) return element("p", "", title, " has no failures.", ...drawVerdict(run));
  let failures = 0;
  for (const cause of run.causes) failures += cause.results.length;
  const summary = [
    title,
    ` has ${counted(failures, "failure")} from ${counted(run.causes.length, "cause")}.`,
  ];
  const causes = element("div", "causes", element("p", "", ...drawVerdict(run)));
  causes.append(...run.causes.map((cause) => drawCause(run, cause)));
  if (runs.length === 1) return element("div", "", element("p", "", ...summary), causes);
  return foldingPart(`causes:${run.key}`, summary, () => causes);
}

function drawChanges(run, change) {
  const changed = results.filter((result) => result.run === run && result.judgement.change === change);
  if (!changed.length) return element("div", "muted", `0 ${change}`);
  const list = element("ul", "");
  for (const result of changed.slice(0, CHANGES_SHOWN)) {
    const { before, outcome } = result.judgement;
    const outcomes = element("span", "muted", ` was ${before}, is ${outcome}`);
    list.append(element("li", "", linkToResult(result, code(result.check.id)), outcomes));
  }
  if (changed.length > CHANGES_SHOWN)
    list.append(element("li", "muted", `and ${changed.length - CHANGES_SHOWN} more`));
  return element(
    "div",
    change,
    link({ engine: run.key, outcome: change }, `${changed.length} ${change}`),
    list,
  );
}

function drawComparison(run) {
  const { title, added, dropped, onChangedTables } = run.baseline;
  const caveats = [];
  if (added) caveats.push(`The baseline lacks ${counted(added, "check")} of this run.`);
  if (dropped) caveats.push(`This run lacks ${counted(dropped, "check")} of the baseline.`);
  if (onChangedTables)
    caveats.push(`The table differs from the baseline's in ${counted(onChangedTables, "check")}.`);
  return [
    element("p", "", element("b", "", run.title), ` against ${title}`),
    element("div", "changes", ...CHANGES.map((change) => drawChanges(run, change))),
    element("p", "muted", caveats.join(" ")),
  ];
}

document.getElementById("cause-list").append(...runs.map(drawCausesOfRun));
for (const run of runs.filter((run) => run.baseline)) {
  document.getElementById("comparison").append(...drawComparison(run));
  document.getElementById("comparison").hidden = false;
}
