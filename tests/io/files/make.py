"""Writes the small images and scans in this folder with other programs' encoders (Pillow, tifffile, zipfile)."""

import struct
import zipfile
from pathlib import Path

import numpy as np
import tifffile
from PIL import Image

HERE = Path(__file__).parent


def write_images() -> None:
    """40 x 36 pixels; red is 5 x, green 7 y, and blue and grey (x y) mod 251."""
    y, x = np.mgrid[:36, :40]
    grey = (x * y % 251).astype(np.uint8)
    colour = np.dstack([5 * x, 7 * y, grey]).astype(np.uint8)
    deep = grey.astype(np.uint16) * 257
    Image.fromarray(colour).save(HERE / "colour.bmp")
    Image.fromarray(colour).convert("RGBA").save(HERE / "colour-alpha.png")
    Image.fromarray(colour).save(HERE / "colour-lzw.tif", compression="tiff_lzw")
    Image.fromarray(colour).save(HERE / "colour-lzw-predictor.tif", compression="tiff_lzw", tiffinfo={317: 2})
    Image.fromarray(deep).save(HERE / "grey-16.png")
    Image.fromarray(grey).save(HERE / "grey.jpg", quality=100)
    Image.fromarray(grey).save(HERE / "grey-packbits.tif", compression="packbits")
    Image.fromarray(grey).convert("P").save(HERE / "grey-palette.tif")
    tifffile.imwrite(HERE / "grey-16-tiles.tif", deep, byteorder=">", tile=(16, 16), compression="zlib", predictor=2)
    tifffile.imwrite(HERE / "grey-inverted.tif", 255 - grey, photometric="miniswhite", rowsperstrip=7)
    planes = np.moveaxis(colour, 2, 0)
    tifffile.imwrite(HERE / "colour-planes.tif", planes, photometric="rgb", planarconfig="separate", compression="zlib")


def write_x3p(name: str, data_type: str, record: str, parts: dict[str, bytes]) -> None:
    axis = "<AxisType>I</AxisType><Increment>{}</Increment>"
    xml = (
        f'<p:ISO5436_2 xmlns:p="x3p"><Record1><Axes><CX>{axis.format("2e-6")}</CX><CY>{axis.format("3e-6")}</CY>'
        f"<CZ><DataType>{data_type}</DataType><Increment>1e-6</Increment><Offset/></CZ></Axes></Record1><Record3>"
        f"<MatrixDimension><SizeX>3</SizeX><SizeY>2</SizeY><SizeZ>1</SizeZ></MatrixDimension>{record}"
        "</Record3></p:ISO5436_2>"
    )
    with zipfile.ZipFile(HERE / name, "w") as archive:
        for part, content in {"main.xml": xml.encode(), **parts}.items():
            archive.writestr(zipfile.ZipInfo("scan/" + part), content, zipfile.ZIP_DEFLATED)


def write_scans() -> None:
    """3 x 2 points, 2 and 3 um apart, with the heights -1, 2, 3, 4, none and 6 um."""
    links = "<DataLink><PointDataLink>z.bin</PointDataLink><ValidPointsLink>valid.bin</ValidPointsLink></DataLink>"
    write_x3p("integers.x3p", "I", links, {"z.bin": struct.pack("<6h", -1, 2, 3, 4, 0, 6), "valid.bin": b"\x2f"})
    data = "".join(f"<Datum>{height}</Datum>" for height in (-1, 2, 3, 4, "", 6))
    write_x3p("list.x3p", "D", f"<DataList>{data}</DataList>", {})
    header = b"bISO-1.0" + b" " * 34 + struct.pack("<2H4d3B", 3, 2, 2e-6, 3e-6, 1e-6, 1e-6, 0, 5, 0)
    (HERE / "binary.sdf").write_bytes(header + struct.pack("<6h", -1, 2, 3, 4, -32768, 6))
    tags = {"Version": 1, "TagCount": 6, "Cols": 3, "Rows": 2, "PixelSizeXMeter": 2e-6, "PixelSizeYMeter": 3e-6}
    tags |= {"DepthImageOffset": 17 + 8 * 52 + 256, "InvalidPixelValue": 3e15}
    packed = b"".join(struct.pack("20s30s2s", key.encode(), str(tags[key]).encode(), b"\r\n") for key in tags)
    heights = struct.pack("<3f4x3f", -1e-6, 2e-6, 3e-6, 4e-6, 3e15, 6e-6)
    (HERE / "odd-width.al3d").write_bytes(b"AliconaImaging\0\r\n" + packed + bytes(256) + heights)


write_images()
write_scans()
