"""Writes one test's fields as the DIC systems export them, independently of the program's readers."""

from dataclasses import dataclass, replace
from pathlib import Path

import h5py
import numpy as np
from scipy import ndimage
from scipy.spatial.transform import Rotation

MEASURES = {
    "log": lambda strain: strain,
    "technical per cent": lambda strain: 100 * np.expm1(strain),
    "green": lambda strain: np.expm1(2 * strain) / 2,
    "stretch": np.exp,
    "log per mille": lambda strain: 1000 * strain,
}


@dataclass
class Fields:
    times: np.ndarray
    values: np.ndarray  # By stage, row and column: x, y, z, major, minor. NaN where a point is lost.

    @classmethod
    def read(cls, folder):
        files = sorted(Path(folder).glob("stage_*.csv"))
        tables = [np.loadtxt(file, delimiter=",", skiprows=4) for file in files]
        columns, rows = tables[0][:, :2].max(0).astype(int) + 1
        values = np.full((len(files), rows, columns, 5), np.nan)
        for stage, table in zip(values, tables, strict=True):
            stage[table[:, 1].astype(int), table[:, 0].astype(int)] = table[:, 2:7]
        return cls(np.array([float(file.read_text().split("\n")[1].split()[2]) for file in files]), values)

    def first(self, count):
        return Fields(self.times[:count], self.values[:count].copy())

    def moved(self):
        """In a camera's axes, which have nothing to do with the sheet's."""
        values = self.values.copy()
        values[..., :3] = values[..., :3] @ Rotation.from_rotvec([0.3, -0.9, 0.5]).as_matrix() + [220, -80, 400]
        return replace(self, values=values)

    def on_triangles(self, spacing):
        """At the nodes of an irregular triangle mesh, `spacing` facets apart."""
        rows, columns = self.values.shape[1:3]
        v, u = np.mgrid[1 : rows - 2 : spacing * 0.866, 1 : columns - 3 : spacing]
        u[1::2] += spacing / 2
        places = np.array([v, u]) + np.random.default_rng(1).uniform(-0.15, 0.15, (2, *u.shape)) * spacing
        sampled = [
            [ndimage.map_coordinates(part, places, order=1) for part in stage.transpose(2, 0, 1)]
            for stage in self.values
        ]
        return replace(self, values=np.array(sampled).transpose(0, 2, 3, 1))


def save(path, head, table, separator):
    path.parent.mkdir(parents=True, exist_ok=True)
    row = separator.join(["%.8g"] * table.shape[1]) + "\n"
    path.write_text(head + "\n" + row * len(table) % tuple(table.ravel()))


def with_ids(stage):
    flat = stage.reshape(-1, 5)
    table = np.column_stack([3 * np.arange(len(flat)), flat])
    return table[~np.isnan(table).any(1)]


def gom_head(stage, time):
    return (
        f"# Units: length:mm angle:deg time:s\n# Stage: Stufe {stage}\nstage;index;relative_time;date\n"
        f'"Stufe {stage}";{stage};{time:.4f};"2024-01-31T09:00:05.500"\n# Name : Flächenkomponente 1\n'
    )


def gom(fields, folder, measure):
    for k, stage in enumerate(fields.values):
        table = with_ids(stage)
        table[:, 4:] = MEASURES[measure](table[:, 4:])
        head = gom_head(k, fields.times[k]) + "id;x;y;z;major_strain;minor_strain"
        save(Path(folder, f"Fläche 1_{fields.times[k]:.3f} s.csv"), head, table, ";")


def gom_coordinates(fields, folder, _measure=None):
    for k, stage in enumerate(fields.values):
        head = f"# Name : plate\n# Stage: {k}\n# Units: length:mm angle:deg \nid,x,y,z"
        save(Path(folder, f"plate_{k:04}.csv"), head, with_ids(stage)[:, :4], ",")


def gom_sections(fields, folder, measure, columns):
    for name, column in zip(["one", "two", "three"], columns, strict=True):
        for k, stage in enumerate(fields.values):
            table = with_ids(stage[:, column])
            for quantity, place in ("major", 4), ("minor", 5):
                strain = MEASURES[measure](table[:, place])
                path = Path(folder, f"Section {name}", f"{quantity} strain", f"Section_{k:04}.csv")
                head = gom_head(k, fields.times[k]) + f"id;x;y;z;length;{quantity}_strain"
                save(path, head, np.column_stack([table[:, :4], 0.15 * table[:, 0], strain]), ";")


def vic3d(fields, folder, measure):
    rows, columns = np.indices(fields.values.shape[1:3])
    start = fields.values[0, ..., :3]
    titles = " " + ",  ".join(f'"{name}"' for name in "X Y Z U V W e1 e2 sigma x y u v".split())
    for k, stage in enumerate(fields.values):
        lengths = np.dstack([start, stage[..., :3] - start, MEASURES[measure](stage[..., 3:])])
        is_lost = np.isnan(lengths).any(2)
        lengths[is_lost] = 0
        table = np.dstack([lengths, np.where(is_lost, -1, 0.01), 62 + 7 * columns, 900 - 7 * rows, 0 * rows, 0 * rows])
        save(Path(folder, f"test-{k:04}_0.csv"), titles, table.reshape(-1, 13), ",")


def istra4d(fields, folder, measure):
    Path(folder).mkdir()
    for k, stage in enumerate(fields.values):
        moved = stage[..., :3] - fields.values[0, ..., :3]
        strains = MEASURES[measure](stage[..., 3:])
        with h5py.File(Path(folder, f"series_step_{k}.hdf5"), "w") as file:
            for group, names, values in [
                ("coordinates/coordinate", "xyz", stage),
                ("displacements/displacement", "xyz", moved),
                ("strains/strain", ["p1", "p2"], strains),
            ]:
                file[group.split("/")[0] + "/mask"] = np.uint8(~np.isnan(moved[..., 0]))
                for axis, name in enumerate(names):
                    file[f"{group}_{name}"] = np.nan_to_num(values[..., axis])
