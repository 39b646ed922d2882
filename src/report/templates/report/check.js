// Draws one run's result in one check.

const TONES = { wrong: "bad", crash: "warn", timeout: "warn", error: "warn", pass: "good" };

function badge(outcome, text = outcome) {
  return element("span", `badge ${TONES[outcome] ?? "muted"}`, text);
}

function field(name, ...content) {
  return element("p", "", element("span", "muted", `${name} `), ...content);
}

const code = (text) => element("code", "", text);
// Descriptions, rules and traits set names in backticks.
const prose = (text) => text.split("`").map((piece, index) => (index % 2 ? code(piece) : piece));
const nameOfResult = ({ run, check }) => `${run.key}:${check.id}`;
const linkToResult = ({ run, check }, ...children) => link({ engine: run.key, check: check.id }, ...children);

// A sequence diagram: each event is an arrow between two of the three lanes, with its words beside it.
function drawTimeline(events) {
  const lanes = element("span", "lanes", ...["dat", "engine", "store"].map((name) => element("b", "", name)));
  const rows = events.map(({ kind, text }, index) => {
    const arrow = element("span", "lanes", element("i", kind));
    return element("li", kind, arrow, element("span", "", `${index + 1}. ${text}`));
  });
  return element("ol", "timeline", element("li", "muted", lanes), ...rows);
}

function drawSpec(path) {
  if (!Object.hasOwn(data.specs, path)) return field("Spec", code(path));
  const summary = element("summary", "", element("span", "muted", "Spec "), code(path));
  return element("details", "", summary, element("pre", "", data.specs[path]));
}

// What was asked, what went wrong, and how to ask again.
function drawEvidence({ check, run, judgement }) {
  const parts = [element("p", "", ...prose(check.table.description)), field("Query", code(judgement.query))];
  if (judgement.reason) parts.push(element("pre", "wrap", judgement.reason));
  if (judgement.diff) parts.push(drawDiff(judgement.diff));
  if (judgement.timeline.length) parts.push(drawTimeline(judgement.timeline));
  const only = data.quotedIds[check.id] ?? check.id;
  return [...parts, field("Rerun", code(`${run.command} --only ${only}`)), drawSpec(check.table.spec)];
}

function drawAccount(result) {
  const { check, run, judgement, cause } = result;
  const account = element("div", "account", ...drawEvidence(result));
  if (judgement.note) account.append(field("Note", judgement.note));
  if (judgement.before) account.append(field("In the baseline", badge(judgement.before)));
  if (cause) account.append(field("Cause", link(addressOfCause(run, cause), cause.title)));
  if (judgement.grade !== "pass" && judgement.counted.length) {
    account.append(
      field("Counts against", judgement.counted.map((name) => featureTitles.get(name)).join(", ")),
    );
  }
  const others = element("p", "others");
  for (const other of check.results) {
    const { outcome } = other.judgement;
    if (other !== result) others.append(linkToResult(other, badge(outcome, `${other.run.key}: ${outcome}`)));
  }
  account.append(others, element("p", "", linkToResult(result, "Link to this check")));
  return account;
}

function summaryOfResult({ check, run, judgement }) {
  const gist = judgement.diff ? diffSummary(judgement.diff) : judgement.reason.split("\n")[0];
  return [
    badge(judgement.outcome, judgement.label),
    " ",
    element("b", "", run.key),
    " ",
    code(check.id),
    element("span", "muted", check.level === "must" ? "" : ` ${check.level}`),
    element("span", "gist muted", gist),
  ];
}
