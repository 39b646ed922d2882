// Lists the results that the address selects, a page at a time, and follows the reader's clicks and keys.

const PAGE = 100;
// The filters that the form has no field for, and their words.
const NARROWINGS = { check: "Only the check", cause: "Only the cause of", view: "Only what the cell" };
const form = document.getElementById("filter");
const list = document.getElementById("results");
const more = document.getElementById("more");

// The filter that the list was drawn for, and all that passes it.
let listed = { key: null, results: [] };

function titlesOfRows(selector) {
  const rows = [...document.querySelectorAll(selector)];
  return new Map(rows.map((row) => [row.dataset.name, row.cells[0].textContent]));
}

const featureTitles = titlesOfRows("tr.feature, tr.ability");

function addChoices(name, titles) {
  for (const [value, title] of titles) form.elements[name].add(new Option(title, value));
  form.elements[name].hidden = form.elements[name].length === 1;
}

function fillForm() {
  const outcomes = runs.some((run) => run.baseline) ? [...GRADES, ...CHANGES] : GRADES;
  addChoices(
    "engine",
    runs.map((run) => [run.key, run.title]),
  );
  addChoices("feature", featureTitles);
  addChoices("area", titlesOfRows("tr.area"));
  addChoices("outcome", [["new", "Results that fail the run"], ...outcomes.map((name) => [name, name])]);
  addChoices(
    "level",
    LEVELS.map((name) => [name, name]),
  );
}

function filterOf(parameters) {
  const filter = {};
  for (const name of [...Array.from(form.elements, (element) => element.name), ...Object.keys(NARROWINGS)]) {
    if (parameters.get(name)) filter[name] = parameters.get(name);
  }
  return filter;
}

function hasOutcome(judgement, outcome) {
  return outcome === "new" ? judgement.failsRun : judgement.grade === outcome || judgement.change === outcome;
}

function hasFeature(judgement, feature, view) {
  const isCounted = judgement.counted.includes(feature);
  return view ? !isCounted && judgement.subjects.includes(feature) : isCounted;
}

function hasWord({ check, run, judgement }, word) {
  return [check, run, judgement, check.table].some((part) => part.words.includes(word));
}

function select(filter) {
  const words = (filter.text ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  // Any of its checks names a cause, so a link outlives a change of its smallest example.
  const causes = results
    .filter(({ check, cause }) => cause && check.id === filter.cause)
    .map(({ cause }) => cause);
  return results.filter((result) => {
    const { check, run, judgement, cause } = result;
    return (
      (!filter.engine || run.key === filter.engine) &&
      (!filter.check || check.id === filter.check) &&
      (!filter.cause || causes.includes(cause)) &&
      (!filter.feature || hasFeature(judgement, filter.feature, filter.view)) &&
      (!filter.area || check.table.area === filter.area) &&
      (!filter.outcome || hasOutcome(judgement, filter.outcome)) &&
      (!filter.level || check.level === filter.level) &&
      words.every((word) => hasWord(result, word))
    );
  });
}

// Counts as a cell does, in the same words.
function describeCounts(selected) {
  const counts = new Map(GRADES.map((grade) => [grade, 0]));
  for (const { judgement } of selected) counts.set(judgement.grade, counts.get(judgement.grade) + 1);
  const asked = selected.length - counts.get("unasked");
  const parts = asked ? [`${counts.get("pass")}/${asked} pass`] : [];
  for (const [grade, count] of counts) {
    if (count && grade !== "pass") parts.push(`${count} ${grade}`);
  }
  return selected.length
    ? `${counted(selected.length, "result")}: ${parts.join(", ")}`
    : "No result matches.";
}

// A link may be from another report, so this returns a sentence on each value that the form lacks.
function setFields(filter) {
  const complaints = [];
  for (const input of form.elements) {
    const value = filter[input.name] ?? "";
    if (input.value !== value) input.value = value;
    if (input.selectedIndex === -1) complaints.push(`This report has no ${input.name} “${value}”.`);
  }
  return complaints;
}

function drawNarrowings(filter) {
  const parts = [];
  for (const [name, words] of Object.entries(NARROWINGS)) {
    if (!filter[name]) continue;
    const remove = link(addressWith({ [name]: "" }), `${words} ${filter[name]} ✕`);
    parts.push(Object.assign(remove, { className: "badge", title: "Remove this filter" }));
  }
  if (Object.keys(filter).length) parts.push(link({ at: "checks" }, "Clear the filters"));
  return parts;
}

function drawLeftOut(filter) {
  if (!filter.feature || filter.view) return [];
  const view = "leaves out";
  const leftOut = select({ ...filter, view });
  if (!leftOut.length) return [];
  return [
    "The cell leaves out ",
    link(addressWith({ view }), counted(leftOut.length, "result")),
    " that need this but show nothing of it, such as failures that another row explains.",
  ];
}

function showMore() {
  for (const result of listed.results.slice(list.children.length, list.children.length + PAGE)) {
    list.append(foldingPart(nameOfResult(result), summaryOfResult(result), () => drawAccount(result)));
  }
  more.hidden = list.children.length >= listed.results.length;
}

function drawList(filter) {
  listed = { key: JSON.stringify(filter), results: select(filter) };
  const status = [describeCounts(listed.results), ...setFields(filter)];
  document.getElementById("count").textContent = status.join(" ");
  document.getElementById("narrowed").replaceChildren(...drawNarrowings(filter));
  document.getElementById("left-out").replaceChildren(...drawLeftOut(filter));
  list.replaceChildren();
  showMore();
  if (filter.check && listed.results.length === 1) {
    // This is what the link is for, so it starts open, and the address need not say so.
    setOpen(list.firstChild, true);
    drawings.delete(list.firstChild);
  }
}

// Makes the page show what its address says, and returns the element that the address is about.
function showAddress() {
  const parameters = address();
  const filter = filterOf(parameters);
  if (JSON.stringify(filter) !== listed.key) drawList(filter);
  const open = parameters.getAll("open");
  if (open.length) {
    const last = listed.results.findLastIndex((result) => open.includes(nameOfResult(result)));
    while (list.children.length <= last) showMore();
  }
  const opened = unfold(document);
  if (parameters.has("at")) return document.getElementById(parameters.get("at"));
  if (opened) return opened.firstChild;
  return Object.keys(filter).length ? document.getElementById("checks") : null;
}

function goTo(target) {
  target?.focus({ preventScroll: true });
  target?.scrollIntoView();
}

document.addEventListener("click", (event) => {
  const summary = event.target.closest("summary");
  const anchor = event.target.closest("a[href^='#']");
  const wantsOtherWindow = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (summary && drawings.has(summary.parentNode)) {
    event.preventDefault();
    toggle(summary.parentNode);
  } else if (anchor && !wantsOtherWindow) {
    event.preventDefault();
    addStep(anchor.hash.slice(1), anchor);
    goTo(showAddress());
  }
});

window.addEventListener("popstate", () => {
  const target = showAddress();
  const origin = departures.get(history.state?.departure);
  if (origin?.isConnected) origin.focus();
  else goTo(target);
});

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", ({ target }) => {
  const parameters = addressWith({ [target.name]: target.value });
  if (!parameters.has("feature")) parameters.delete("view");
  // A search is one step, however many keys it takes.
  if (target.name === "text" && address().has("text")) history.replaceState(null, "", hashOf(parameters));
  else addStep(parameters, target);
  showAddress();
});

more.addEventListener("click", () => {
  const firstNew = list.children.length;
  showMore();
  list.children[firstNew].firstChild.focus();
});

fillForm();
goTo(showAddress());
