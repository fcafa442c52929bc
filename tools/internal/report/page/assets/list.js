// The list of findings. Only the rows in sight exist as elements, so its length costs nothing.

class FindingList {
  static spareRows = 6;
  rows = [];
  index = -1;

  constructor(box, onSelect) {
    this.box = box;
    this.track = box.firstElementChild;
    this.onSelect = onSelect;
    box.addEventListener("scroll", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(box);
    box.addEventListener("mousedown", (event) => {
      const option = event.target.closest("[role=option]");
      if (!option) return;
      event.preventDefault(); // the option is about to be replaced, so it cannot pass the focus on
      box.focus({ preventScroll: true });
      this.select(option.getAttribute("aria-posinset") - 1);
    });
    box.addEventListener("keydown", (event) => {
      const target = this.targetOf(event.key);
      if (target === undefined || hasModifier(event)) return;
      event.preventDefault();
      this.select(target);
    });
  }

  get rowHeight() {
    return parseFloat(getComputedStyle(this.box).getPropertyValue("--row-height"));
  }

  get pageSize() {
    return Math.max(1, Math.floor(this.box.clientHeight / this.rowHeight));
  }

  targetOf(key) {
    switch (key) {
      case "ArrowDown": case "j": return this.index + 1;
      case "ArrowUp": case "k": return this.index - 1;
      case "PageDown": return this.index + this.pageSize;
      case "PageUp": return this.index - this.pageSize;
      case "Home": return 0;
      case "End": return this.rows.length - 1;
    }
  }

  // Shows other rows, and keeps the selection if it is among them.
  show(rows) {
    const selected = this.rows[this.index];
    this.rows = rows;
    this.track.style.height = `${rows.length * this.rowHeight}px`;
    this.select(rows.indexOf(selected));
  }

  select(index) {
    this.index = Math.min(Math.max(index, 0), this.rows.length - 1);
    const top = this.index * this.rowHeight;
    this.box.scrollTop = Math.min(top, Math.max(this.box.scrollTop, top + this.rowHeight - this.box.clientHeight));
    this.draw();
    this.onSelect(this.rows[this.index]);
  }

  draw() {
    const height = this.rowHeight;
    const first = Math.max(0, Math.floor(this.box.scrollTop / height) - FindingList.spareRows);
    const drawn = this.rows.slice(first, first + this.pageSize + 2 * FindingList.spareRows);
    this.track.style.paddingTop = `${first * height}px`;
    fill(this.track, drawn.map((row, i) => this.option(row, first + i)));
    this.box.setAttribute("aria-activedescendant", byId(`row-${this.index}`)?.id ?? "");
  }

  option(row, index) {
    const option = el(`div.row.${row.group}`,
      el("span.name", capital(row.kind)),
      el("span.badges", marks(row).filter((mark) => mark !== "known").slice(0, 1).map((mark) => badge("mark", mark)), verdictBadge(row)),
      el("span.place", el("bdi", row.place, row.alike && ` +${number(row.alike.length)}`)),
      el("span.rule", row.result.rule));
    return withAttributes(option, {
      id: `row-${index}`,
      role: "option",
      "aria-selected": index === this.index,
      "aria-posinset": index + 1,
      "aria-setsize": this.rows.length,
    });
  }
}

const hasModifier = (event) => event.ctrlKey || event.metaKey || event.altKey;
const severityBadge = (severity) => badge(`confirmed.${severity}`, severity);

function verdictBadge({ group, label, result }) {
  return group === "confirmed" && result.severity ? severityBadge(result.severity) : badge(group, label);
}
