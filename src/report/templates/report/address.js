// The address holds all that the reader has chosen, so every view has a link and Back undoes a step.
// It names the filters of the list, each part that is `open`, and the section to be `at`.

const address = () => new URLSearchParams(location.hash.slice(1));

function hashOf(parameters) {
  // These two need no escape here, and every check's name has one.
  return `#${new URLSearchParams(parameters)}`.replaceAll("%2F", "/").replaceAll("%3A", ":");
}

// The address with other filters. An empty value removes its filter.
function addressWith(filters) {
  const parameters = address();
  parameters.delete("at");
  parameters.delete("open");
  for (const [name, value] of Object.entries(filters)) {
    if (value) parameters.set(name, value);
    else parameters.delete(name);
  }
  return parameters;
}

// Strings among the children stay text.
function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

function link(parameters, ...children) {
  return Object.assign(element("a", "", ...children), { href: hashOf(parameters) });
}

function counted(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

const drawings = new WeakMap();

// A part that the address opens by its name. `draw` gives its content, once that is first needed.
function foldingPart(name, summary, draw) {
  const part = element("details", "", element("summary", "", ...summary));
  part.dataset.name = name;
  drawings.set(part, draw);
  return part;
}

function setOpen(part, isOpen) {
  if (isOpen && part.children.length === 1) part.append(drawings.get(part)());
  part.open = isOpen;
}

// Opens the parts that the address names, closes the others, and returns the one that it names last.
function unfold(root) {
  const names = address().getAll("open");
  let last;
  // This list is live, so it also has the parts within one that has just been drawn.
  for (const part of root.getElementsByTagName("details")) {
    if (!drawings.has(part)) continue;
    setOpen(part, names.includes(part.dataset.name));
    if (part.dataset.name === names.at(-1)) last = part;
  }
  return last;
}

// What had the focus as each step of the history was left. The step holds its key, and outlives a reload.
const departures = new Map();

function addStep(parameters, origin) {
  const departure = `${performance.timeOrigin} ${departures.size}`;
  departures.set(departure, origin);
  history.replaceState({ departure }, "");
  history.pushState(null, "", hashOf(parameters));
}

function toggle(part) {
  const parameters = address();
  parameters.delete("at");
  const within = [part, ...part.querySelectorAll("details")].map((inner) => inner.dataset.name);
  const names = parameters.getAll("open").filter((name) => !within.includes(name));
  if (!part.open) names.push(part.dataset.name);
  parameters.delete("open");
  for (const name of names) parameters.append("open", name);
  addStep(parameters, part.firstChild);
  unfold(document);
}
