// Draws the charts that page.cpp describes, and makes its tables sortable.
"use strict";

const colours = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555",
                 "#7b3fbf", "#8c564b", "#9aa000", "#00a0a8"];

function axis({ title, logarithmic }) {
  const scale = { type: logarithmic ? "logarithmic" : "linear", title: { display: true, text: title } };
  if (!logarithmic) return scale;
  scale.afterBuildTicks = (built) => {
    const wide = built.max / built.min > 300;
    const round = built.ticks.filter(({ value }) => (wide ? /^1e/ : /^[125]e/).test(Number(value.toPrecision(6)).toExponential()));
    if (round.length > 1) built.ticks = round;
  };
  scale.ticks = { callback: (value) => String(Number(value.toPrecision(3))) };
  return scale;
}

function dataset({ name, style, points }, index) {
  const colour = style === "guide" ? "#999999" : colours[index % colours.length];
  const dots = style === "dots";
  return {
    label: name,
    data: points.map(([x, y, label, marked]) => (style === "bars" ? y : { x, y, label, marked })),
    borderColor: colour,
    backgroundColor: colour,
    borderWidth: dots ? 1.5 : 2,
    borderDash: style === "dashes" || style === "guide" ? [6, 4] : [],
    showLine: !dots,
    stepped: style === "steps",
    pointRadius: ({ raw }) => (raw?.marked ? 5 : dots || style === "line" ? 2.5 : 0),
    pointHitRadius: 6,
    pointStyle: ({ raw }) => (raw?.marked ? "crossRot" : "circle"),
  };
}

function draw(canvas) {
  const { x, y, series } = JSON.parse(canvas.dataset.chart);
  const bars = series.some(({ style }) => style === "bars");
  const hasPoints = ({ datasetIndex }) => series[datasetIndex].points.length > 0;
  const options = {
    animation: false,
    maintainAspectRatio: false,
    plugins: { legend: { position: "bottom", labels: { boxWidth: 12, filter: hasPoints } } },
  };
  const data = { datasets: series.map(dataset) };
  if (bars) {
    data.labels = series[0].points.map((point) => point[2]);
    options.indexAxis = "y";
    options.scales = { x: { ...axis(x), stacked: true }, y: { stacked: true, ticks: { autoSkip: false } } };
  } else {
    options.scales = { x: axis(x), y: axis(y) };
    options.plugins.tooltip = { callbacks: { title: (items) => items[0].raw.label } };
  }
  new Chart(canvas, { type: bars ? "bar" : "scatter", data, options });
}

function sortBy(title) {
  const rising = title.ariaSort !== "ascending";
  for (const other of title.parentNode.cells) other.ariaSort = null;
  title.ariaSort = rising ? "ascending" : "descending";
  const body = title.closest("table").tBodies[0];
  const text = (row) => row.cells[title.cellIndex].textContent;
  const number = (row) => (/^(-?\d|-?$)/.test(text(row)) ? parseFloat(text(row)) : undefined);
  const rows = [...body.rows];
  const numeric = rows.every((row) => number(row) !== undefined);
  const key = (row) => (Number.isNaN(number(row)) ? Number.MAX_VALUE : number(row));
  const collator = new Intl.Collator(undefined, { numeric: true });
  rows.sort((a, b) => (rising ? 1 : -1) * ((numeric && key(a) - key(b)) || collator.compare(text(a), text(b))));
  for (const row of rows) body.append(row);
}

document.querySelectorAll("canvas").forEach(draw);
for (const title of document.querySelectorAll("th")) {
  title.addEventListener("click", () => sortBy(title));
  title.addEventListener("keydown", (event) => event.key === "Enter" && sortBy(title));
}
