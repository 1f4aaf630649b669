"""Every kind of report, in a real browser."""

import csv
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright
from support import command

DRAWN = """() => [...document.querySelectorAll("canvas[data-plot]")].map((canvas) => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  let coloured = 0;
  for (let i = 0; i < data.length; i += 4) coloured += Math.abs(data[i] - data[i + 2]) > 20;
  const { x, y } = Chart.getChart(canvas).options.scales;
  return { coloured, axes: [x.title.text, y.title.text] };
})"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


def opened(browser, folder):
    """The page, after the checks that every report must pass."""
    address = Path(folder, "report.html").resolve().as_uri()
    page, faults = browser.new_page(), []
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("request", lambda request: request.url == address or faults.append(request.url))
    page.goto(address)
    plots = page.evaluate(DRAWN)
    assert not faults
    assert plots and all(plot["coloured"] > 50 and all(plot["axes"]) for plot in plots), plots
    assert page.locator("h2").last.inner_text() == "Provenance"
    return page


@pytest.mark.parametrize(
    "words",
    [
        "indent --rig paper indent/curve.csv indent/profile.csv --compare tensile.csv",
        "indent --rig paper --method paper indent/curve.csv",
        "indent --rig paper --method tabor indent/curve.csv",
        "indent --rig paper indent/height-map.sdf --photo indent/photo.png --pixel-size 1",
        "simulate indent --rig paper --voce 630 1100 390 72",
        "tensile tensile.csv",
        "weld weld/traverse.csv --rig paper --method paper",
        "predict-flc flow-curve.csv --thickness 1",
        "check flc.csv campaign/S100_1/stage_0030.csv",
        "compare flow-curve.csv flc.csv",
    ],
)
def test_a_report_draws_every_plot_and_asks_for_nothing(browser, examples, words):
    command(*(examples / word if "." in word else word for word in words.split()), "-o", "out")
    page = opened(browser, "out")
    assert str(examples) not in page.locator("body").inner_text()
    assert page.pdf().startswith(b"%PDF")


def test_the_slider_moves_a_plot_saves_and_names_stay_text(browser, examples):
    names = ["<script>", "=1+1"]
    for name, source in zip(names, ["S100_1", "S070_1"], strict=True):
        shutil.copytree(examples / "campaign" / source, Path("campaign", name))
    command("flc", "campaign", "-o", "out")
    page = opened(browser, "out")
    assert set(names) <= set(page.locator("h2").all_inner_texts())
    assert page.locator("script").count() == 2
    cells = {cell for row in csv.reader(Path("out/limits.csv").read_text().splitlines()) for cell in row}
    assert {"<script>", "'=1+1"} <= cells and "=1+1" not in cells

    figure = page.locator("figure:has(input[type=range])").first
    picture = figure.locator("canvas")
    before = picture.evaluate("canvas => canvas.toDataURL()"), figure.locator(".frame").inner_text()
    figure.locator("input").fill("0")
    assert picture.evaluate("canvas => canvas.toDataURL()") != before[0]
    assert figure.locator(".frame").inner_text() != before[1]
    picture.hover(position={"x": 150, "y": 150})
    assert float(figure.locator("output").inner_text()) >= 0
    with page.expect_download() as saved:
        figure.locator("button").click()
    assert Path(saved.value.path()).read_bytes().startswith(b"\x89PNG")
