"use strict";
// Okabe and Ito's colours, which stay apart for colour-blind readers.
const PALETTE = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];
const RAMP = [[68, 1, 84], [59, 82, 139], [33, 145, 140], [94, 201, 98], [253, 231, 37]];

function datasets(series) {
  const colour = series.colour < 0 ? "#8a949e" : PALETTE[series.colour % PALETTE.length];
  const along = (ys) => series.x.map((x, i) => ({ x, y: ys[i] }));
  const base = { label: series.label, data: along(series.y), borderColor: colour, backgroundColor: colour,
                 showLine: true, pointRadius: 0, pointHitRadius: 4, borderWidth: 2 };
  if (series.style === "band") {
    const edge = { ...base, borderWidth: 0, backgroundColor: colour + "33", order: 2 };
    return [{ ...edge, label: "" }, { ...edge, data: along(series.high), fill: "-1" }];
  }
  if (series.style === "points") {
    return [{ ...base, showLine: false, borderWidth: 0, pointRadius: series.x.length > 100 ? 1.6 : 4, order: 1 }];
  }
  if (series.style === "thin") return [{ ...base, borderWidth: 1, order: 3 }];
  return [{ ...base, borderDash: series.style === "dashed" ? [6, 4] : [] }];
}

function shade(share, grey) {
  if (grey) return [255 * share, 255 * share, 255 * share];
  const place = Math.min(share * (RAMP.length - 1), RAMP.length - 1.001), low = Math.floor(place);
  return RAMP[low].map((value, k) => value + (RAMP[low + 1][k] - value) * (place - low));
}

// Draws the field behind the marks, and its colour scale on the right.
function fieldPlugin(field, rows) {
  const known = field.values.filter((value) => value !== null);
  const low = known.reduce((a, b) => Math.min(a, b), Infinity), high = known.reduce((a, b) => Math.max(a, b), -Infinity);
  const image = Object.assign(document.createElement("canvas"), { width: field.columns, height: rows });
  const pixels = new ImageData(field.columns, rows);
  field.values.forEach((value, i) => {
    const flipped = (rows - 1 - Math.floor(i / field.columns)) * field.columns + (i % field.columns);
    if (value !== null) pixels.data.set([...shade((value - low) / (high - low || 1), field.grey), 255], 4 * flipped);
  });
  image.getContext("2d").putImageData(pixels, 0, 0);
  return { beforeDatasetsDraw({ ctx, chartArea: area }) {
    ctx.save();
    ctx.imageSmoothingEnabled = false;
    ctx.drawImage(image, area.left, area.top, area.width, area.height);
    for (let y = 0; y < area.height; y++) {
      ctx.fillStyle = `rgb(${shade(1 - y / area.height, field.grey)})`;
      ctx.fillRect(area.right + 10, area.top + y, 12, 2);
    }
    ctx.fillStyle = "#555";
    ctx.fillText(Number(high.toPrecision(3)), area.right + 26, area.top + 10);
    ctx.fillText(Number(low.toPrecision(3)), area.right + 26, area.bottom);
    ctx.translate(area.right + 38, area.top + area.height / 2);
    ctx.rotate(-Math.PI / 2);
    ctx.textAlign = "center";
    ctx.fillText(field.label, 0, 0);
    ctx.restore();
  } };
}

for (const canvas of document.querySelectorAll("canvas[data-plot]")) {
  const plot = JSON.parse(canvas.dataset.plot), field = plot.field;
  const axis = (text) => ({ type: "linear", title: { display: true, text }, ticks: { includeBounds: false } });
  const options = { animation: false, maintainAspectRatio: false, locale: "en-US",
                    scales: { x: axis(plot.xLabel), y: axis(plot.yLabel) },
                    plugins: { legend: { labels: { boxWidth: 14, filter: (item) => item.text } } } };
  const plugins = [];
  if (field) {
    const rows = field.values.length / field.columns;
    const span = (first, pitch, count) => ({ min: first - pitch / 2, max: first + pitch * (count - 0.5) });
    Object.assign(options.scales.x, span(field.x0, field.dx, field.columns));
    Object.assign(options.scales.y, span(field.y0, field.dy, rows));
    // The padding keeps lengths in x and y about equal on the page.
    const width = (270 * field.columns * field.dx) / (rows * field.dy);
    options.layout = { padding: { right: Math.max(80, canvas.parentNode.clientWidth - 60 - Math.max(width, 120)) } };
    plugins.push(fieldPlugin(field, rows));
  }
  new Chart(canvas, { type: "scatter", data: { datasets: plot.series.flatMap(datasets) }, options, plugins });
}
