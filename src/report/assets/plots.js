"use strict";
const RAMP = [[68, 1, 84], [59, 82, 139], [33, 145, 140], [94, 201, 98], [253, 231, 37]];

function datasets(series) {
  const colour = series.colour;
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

const short = (value) => Number(value.toPrecision(3));
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const levelAt = (frame, i) => parseInt(frame.levels.substr(2 * i, 2), 16);
const NO_VALUE = 255;

function picture(field, rows) {
  const image = element("canvas", { width: field.columns, height: rows });
  const pixels = new ImageData(field.columns, rows);
  for (let i = 0; i < field.columns * rows; i++) {
    const level = levelAt(field.frames[field.shown], i);
    const flipped = (rows - 1 - Math.floor(i / field.columns)) * field.columns + (i % field.columns);
    if (level !== NO_VALUE) pixels.data.set([...shade(level / 254, field.grey), 255], 4 * flipped);
  }
  image.getContext("2d").putImageData(pixels, 0, 0);
  return image;
}

// Draws the field behind the marks, and its colour scale on the right.
function fieldPlugin(field, rows) {
  return { beforeDatasetsDraw({ ctx, chartArea: area }) {
    const { low, high } = field.frames[field.shown];
    ctx.save();
    ctx.imageSmoothingEnabled = false;
    ctx.drawImage(picture(field, rows), area.left, area.top, area.width, area.height);
    for (let y = 0; y < area.height; y++) {
      ctx.fillStyle = `rgb(${shade(1 - y / area.height, field.grey)})`;
      ctx.fillRect(area.right + 10, area.top + y, 12, 2);
    }
    ctx.fillStyle = "#555";
    ctx.fillText(short(high ?? 0), area.right + 26, area.top + 10);
    ctx.fillText(short(low ?? 0), area.right + 26, area.bottom);
    ctx.translate(area.right + 38, area.top + area.height / 2);
    ctx.rotate(-Math.PI / 2);
    ctx.textAlign = "center";
    ctx.fillText(field.label, 0, 0);
    ctx.restore();
  } };
}

function addFieldControls(chart, field, rows, caption) {
  const name = element("span", { className: "frame", textContent: field.frames[field.shown].name });
  const value = element("output");
  caption.append(name, value);
  if (field.frames.length > 1) {
    const slider = element("input", { type: "range", min: 0, max: field.frames.length - 1, value: field.shown, ariaLabel: "frame" });
    slider.oninput = () => {
      field.shown = Number(slider.value);
      name.textContent = field.frames[field.shown].name;
      chart.draw();
    };
    name.before(slider);
  }
  chart.canvas.onmousemove = ({ offsetX, offsetY }) => {
    const column = Math.round((chart.scales.x.getValueForPixel(offsetX) - field.x0) / field.dx);
    const row = Math.round((chart.scales.y.getValueForPixel(offsetY) - field.y0) / field.dy);
    const frame = field.frames[field.shown];
    const inside = column >= 0 && column < field.columns && row >= 0 && row < rows;
    const level = inside ? levelAt(frame, row * field.columns + column) : NO_VALUE;
    value.textContent = level === NO_VALUE ? "" : short(frame.low + ((frame.high - frame.low) * level) / 254);
  };
}

function addSaveButton(canvas, caption) {
  const download = caption.textContent.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-") + ".png";
  const onclick = () => element("a", { href: canvas.toDataURL("image/png"), download }).click();
  caption.append(element("button", { textContent: "Save", title: "Save this plot as a PNG file", onclick }));
}

// A saved plot needs its own background.
const paper = { beforeDraw({ ctx, width, height }) {
  ctx.save();
  ctx.fillStyle = "#fff";
  ctx.fillRect(0, 0, width, height);
  ctx.restore();
} };

// A dashed line shows in the legend as a dashed outline.
const generateLabels = (chart) => Chart.defaults.plugins.legend.labels.generateLabels(chart).map((item) =>
  item.lineDash?.length ? { ...item, fillStyle: "#fff", lineDash: [3, 2] } : item);

function draw(canvas) {
  if (Chart.getChart(canvas)) return;
  const plot = JSON.parse(canvas.dataset.plot), field = plot.field;
  const caption = canvas.closest("figure").querySelector("figcaption");
  const axis = (text) => ({ type: "linear", title: { display: true, text }, ticks: { includeBounds: false } });
  const label = ({ dataset, parsed }) => `${dataset.label ? dataset.label + ": " : ""}${parsed.x}, ${parsed.y}`;
  const options = { animation: false, maintainAspectRatio: false, locale: "en-US",
                    devicePixelRatio: Math.max(window.devicePixelRatio, 1.5),
                    interaction: { mode: "nearest", intersect: Boolean(field) },
                    scales: { x: axis(plot.xLabel), y: axis(plot.yLabel) },
                    plugins: { legend: { labels: { boxWidth: 14, filter: (item) => item.text, generateLabels } },
                               tooltip: { callbacks: { label } } } };
  const plugins = [paper];
  const rows = field ? field.frames[0].levels.length / 2 / field.columns : 0;
  if (field) {
    const span = (first, pitch, count) => ({ min: first - pitch / 2, max: first + pitch * (count - 0.5) });
    Object.assign(options.scales.x, span(field.x0, field.dx, field.columns));
    Object.assign(options.scales.y, span(field.y0, field.dy, rows));
    // The padding keeps lengths in x and y about equal on the page.
    const width = (270 * field.columns * field.dx) / (rows * field.dy);
    options.layout = { padding: { right: Math.max(80, canvas.parentNode.clientWidth - 60 - Math.max(width, 120)) } };
    plugins.push(fieldPlugin(field, rows));
  }
  const chart = new Chart(canvas, { type: "scatter", data: { datasets: plot.series.flatMap(datasets) }, options, plugins });
  addSaveButton(canvas, caption);
  if (field) addFieldControls(chart, field, rows, caption);
}

// A large campaign has over a thousand plots. Later ones wait until they come near the window, or are printed.
const drawnAtOnce = 150;
const canvases = [...document.querySelectorAll("canvas[data-plot]")];
const nearWindow = new IntersectionObserver(
  (entries) => entries.forEach(({ isIntersecting, target }) => isIntersecting && draw(target)), { rootMargin: "1500px" });
canvases.forEach((canvas, place) => (place < drawnAtOnce ? draw(canvas) : nearWindow.observe(canvas)));
window.addEventListener("beforeprint", () => canvases.forEach(draw));
