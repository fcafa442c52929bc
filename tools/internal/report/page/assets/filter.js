// Which rows the reader has asked for.

const severities = ["critical", "high", "medium", "low", "info"];

// How many findings a row stands for.
const weight = (row) => 1 + (row.alike?.length ?? 0);

const isKnown = (row) => row.result.baseline?.state === "known";

// The states of a row that the baseline and the decisions give it, the most telling first.
function marks(row) {
  const { decision, baseline } = row.result;
  const applied = decision?.as === "accepted-risk" ? "accepted risk" : "decided";
  return [decision?.state === "applied" ? applied : decision?.state, baseline?.state].filter(Boolean);
}

function textsOf(value) {
  return value && typeof value === "object" ? Object.values(value).flatMap(textsOf) : [value];
}

// What a search looks in. Gates are left out, as their names are on every result.
const searchTexts = new Map();
function searchText(row) {
  if (!searchTexts.has(row)) {
    const texts = textsOf([{ ...row, group: "", result: { ...row.result, gates: "" } }, marks(row)]);
    const routes = (row.result.paths ?? []).map((path) => entryName(path.entry));
    searchTexts.set(row, [...texts, ...routes].join("\n").toLowerCase());
  }
  return searchTexts.get(row);
}

function matcher({ groups, kind, severity, mark, search }) {
  const terms = search.toLowerCase().split(/\s+/).filter(Boolean);
  return (row) =>
    (groups.size === 0 || groups.has(row.group)) &&
    (!kind || row.kind === kind) &&
    (!severity || row.result.severity === severity) &&
    (!mark || marks(row).includes(mark)) &&
    terms.every((term) => searchText(row).includes(term));
}
