// Unpacks the page's data into `results`: one for each check of each run, the worst first.

const GRADES = ["wrong", "failed", "advisory", "unsupported", "pass", "unasked"];
const LEVELS = ["must", "should", "may"];
const CHANGES = ["regressed", "fixed", "changed"];

const linesOfTexts = new Map();

function lines(index) {
  if (!linesOfTexts.has(index)) linesOfTexts.set(index, data.texts[index].split("\n").filter(Boolean));
  return linesOfTexts.get(index);
}

function unpackTable([name, area, spec, description]) {
  return { name, area, spec, description, words: `${spec} ${description}`.toLowerCase() };
}

function unpackJudgement([grade, label, query, subjects, counted, details]) {
  const judgement = {
    grade,
    label: data.texts[label],
    query: data.texts[query],
    subjects: lines(subjects),
    counted: lines(counted),
    outcome: details.outcome ?? "pass",
    failsRun: details.failsRun ?? false,
    reason: data.texts[details.reason] ?? "",
    note: data.texts[details.note] ?? "",
    diff: data.diffs[details.diff],
    timeline: (details.timeline ?? []).map(([kind, text]) => ({ kind, text: data.texts[text] })),
    cause: details.cause,
    change: details.change?.[0],
    before: details.change?.[1],
  };
  const texts = [judgement.label, judgement.query, judgement.reason, judgement.note, data.texts[subjects]];
  judgement.words = texts.join(" ").toLowerCase();
  return judgement;
}

function unpackResults() {
  const tables = data.tables.map(unpackTable);
  const judgements = data.judgements.map(unpackJudgement);
  const groups = Array.from({ length: GRADES.length * LEVELS.length }, () => []);
  for (const [[table, name, level], byRun] of data.checks) {
    const id = `${tables[table].name}/${data.texts[name]}`;
    const check = { id, table: tables[table], level, words: id.toLowerCase(), results: [] };
    for (const [column, index] of byRun.entries()) {
      if (index === null) continue;
      const [run, judgement] = [runs[column], judgements[index]];
      const result = { check, run, judgement, cause: run.causes[judgement.cause] };
      check.results.push(result);
      groups[GRADES.indexOf(judgement.grade) * LEVELS.length + LEVELS.indexOf(level)].push(result);
    }
  }
  return groups.flat();
}

const results = unpackResults();
for (const run of runs) {
  run.words = `${run.key} ${run.title}`.toLowerCase();
  for (const cause of run.causes) cause.results = [];
}
for (const result of results) result.cause?.results.push(result);
