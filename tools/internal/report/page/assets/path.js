// A path, drawn as a rail from its entry through its layers to the sink.

// The colour of an outcome: what lets an attack through is red.
const tones = {
  open: "confirmed", passes: "confirmed",
  stopped: "dismissed", fail: "dismissed",
  uncertain: "open", unknown: "open",
  pass: "mark", not_applicable: "unjudged",
};

function entryName({ kind, method, route, handler }) {
  if (!route) return `${kind} ${handler ?? ""}`.trim();
  return method && method !== "*" ? `${method} ${route}` : route;
}

// Puts the layers among the steps: each after the step that it follows in one function, or else before the sink.
function stations({ steps, layers }) {
  steps ??= [];
  const sink = steps.findIndex((step) => step.role === "sink");
  const last = sink < 0 ? steps.length : sink;
  const before = Array.from({ length: steps.length + 1 }, () => []);
  let slot = 0;
  for (const layer of layers ?? []) {
    const between = steps.findIndex((step, i) =>
      i > 0 && i >= slot && i <= last && step.function === steps[i - 1].function &&
      step.file === layer.file && steps[i - 1].line <= layer.line && layer.line <= step.line);
    slot = between < 0 ? last : between;
    before[slot].push(layer);
  }
  return before.flatMap((passed, i) => [...passed, ...steps.slice(i, i + 1)]);
}

function station(classes, role, heading, place, ...body) {
  return el(`li.station.${classes}`,
    el("span.role", role),
    el("div.body", el("div.heading", heading, place.file && el("span.place", at(place))), body));
}

function rail(path) {
  const { entry } = path;
  const middleware = entry.middleware?.length > 0 && el("p.chips", "through", entry.middleware.map((name) => el("code", name)));
  const items = [station("entry", entry.route ? "route" : "entry",
    [el("strong", entryName(entry)), entry.route && el("span.muted", entry.handler)], entry, middleware)];
  let beyond = "";
  for (const stop of stations(path)) {
    if (stop.outcome) {
      const tone = tones[stop.outcome];
      if (stop.outcome === "stopped" && path.outcome === "stopped") beyond = ".beyond";
      items.push(station(`layer.${tone}${beyond}`, "layer", [el("strong", stop.name), badge(tone, stop.outcome)], stop, codeLine(stop)));
      continue;
    }
    const name = (stop.role === "source" && path.source?.name) || stop.function;
    const context = stop.role === "sink" && path.context && el("span.muted", `into ${path.context}`);
    items.push(station(`${stop.role === "sink" ? "sink" : "step"}${beyond}`, stop.role, [el("strong", name), context], stop, codeLine(stop)));
  }
  return el(`ol.rail.${tones[path.outcome]}`, items);
}

function witness({ input, at_sink: received }) {
  const start = input ? received.indexOf(input) : -1;
  const marked = start < 0 ? received : [received.slice(0, start), el("mark", input), received.slice(start + input.length)];
  return el("div.witness", facts(["Witness", el("pre", input)], ["At the sink", received && el("pre", marked)]));
}

// Only the first path starts unfolded; the others are drawn when they are opened.
function pathView(path, index) {
  const view = el("details.path", el("summary", badge(tones[path.outcome], path.outcome), el("strong", entryName(path.entry))));
  const draw = () => view.append(el("div.drawing",
    path.why && el("p.muted", prose(capital(path.why))),
    rail(path),
    path.witness && witness(path.witness),
    facts(
      ["Needs", path.precondition],
      ["A crash loses", path.recovery && prose(`${path.recovery.loses}: ${path.recovery.by}`)],
      ["Not known", bullets(path.unknowns?.map(({ kind, subject }) => `${kind}: ${subject}`))])));
  view.open = index === 0;
  if (view.open) draw();
  else view.addEventListener("toggle", draw, { once: true });
  return view;
}
