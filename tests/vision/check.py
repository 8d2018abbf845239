"""Gives the files of `viewrig crowd --scene` to OpenCV, COLMAP and motmetrics.

Usage: check.py VIEWRIG SCENE
"""

import csv
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import cv2
import motmetrics
import numpy as np
import pycolmap
from numpy.typing import NDArray

Array = NDArray[np.float64]

HZ = 5
HEIGHT, RADIUS = 1.8, 0.25
TOLERANCE = 0.1


@dataclass
class Calibration:
    size: Array
    matrix: Array
    distortion: Array
    rvec: Array
    tvec: Array


def read_opencv(path: Path) -> dict[tuple[str, int], Calibration]:
    storage = cv2.FileStorage(str(path), cv2.FILE_STORAGE_READ)
    cameras = storage.getNode("cameras")
    calibrations = {}
    for node in map(cameras.at, range(cameras.size())):
        size = np.array([node.getNode(key).real() for key in ("image_width", "image_height")])
        keys = ("camera_matrix", "distortion_coefficients", "rvec", "tvec")
        matrices = [np.asarray(node.getNode(key).mat(), np.float64) for key in keys]
        name, frame = node.getNode("name").string(), int(node.getNode("frame").real())
        calibrations[name, frame] = Calibration(size, *matrices)
    return calibrations


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def frame_of(row: dict[str, str]) -> int:
    return round(float(row["time"]) * HZ) + 1


def outline(feet: Array, eye: Array) -> Array:
    """Points on the circles along which rays from the eye touch a walker's two end spheres."""
    angles = np.linspace(0, 2 * np.pi, 360)[:, None]
    circles = []
    for rise in (RADIUS, HEIGHT - RADIUS):
        away = feet + [0, rise, 0] - eye
        share = RADIUS**2 / (away @ away)
        across, up = np.linalg.svd(away[None])[2][1:]
        ring = np.cos(angles) * across + np.sin(angles) * up
        circles.append(eye + away * (1 - share) + ring * RADIUS * np.sqrt(1 - share))
    return np.concatenate(circles)


def bounds(pixels: Array) -> Array:
    return np.concatenate([pixels.min(axis=0), pixels.max(axis=0)])


def check(viewrig: str, scene: str, folder: Path) -> None:
    def run(*flags: object) -> None:
        crowd = [viewrig, "crowd", "--cameras", "40", "--hz", str(HZ)]
        subprocess.run([*crowd, *map(str, flags)], check=True, capture_output=True)

    run("--csv", folder / "walkers.csv")
    run("--scene", scene, "--sight", folder / "sight.csv", "--mot", folder, "--calibration", folder)
    feet = {
        (frame_of(row), row["id"]): np.array([float(row["hero_x"]), 0, float(row["hero_z"])])
        for row in read_table(folder / "walkers.csv")
    }
    opencv = read_opencv(folder / "opencv.json")
    model = pycolmap.Reconstruction(str(folder / "colmap"))
    images = {image.name: image for image in model.images.values()}
    truth = {
        path.parent.parent.name: motmetrics.io.loadtxt(path, fmt="mot16", min_confidence=1)
        for path in folder.glob("*/gt/gt.txt")
    }
    rows = read_table(folder / "sight.csv")
    assert len(rows) > 1000 and len(rows) == sum(map(len, truth.values()))
    assert len(images) == len(opencv) > len(truth) > 1

    worst = {"OpenCV": 0.0, "COLMAP": 0.0, "motmetrics": 0.0}
    for row in rows[::3]:
        name, frame = row["id"], frame_of(row)
        since = max(first for camera, first in opencv if camera == name and first <= frame)
        camera, image = opencv[name, since], images[f"{name}/img1/{since:06}.jpg"]
        points = outline(feet[frame, row["seen"]], image.projection_center())
        projected, _ = cv2.projectPoints(
            points, camera.rvec, camera.tvec, camera.matrix, camera.distortion
        )
        by_colmap = model.cameras[image.camera_id].img_from_cam(image.cam_from_world() * points)
        entry = truth[name].loc[frame, int(row["seen"])]
        corner = np.array([entry.X, entry.Y])

        # Each is measured from the picture's corner. The reader has taken off MOTChallenge's 1.
        boxes = {
            "OpenCV": bounds(np.asarray(projected[:, 0], np.float64) + 0.5),
            "COLMAP": bounds(np.asarray(by_colmap)),
            "motmetrics": np.concatenate([corner, corner + [entry.Width, entry.Height]]),
        }
        size = np.tile(camera.size, 2)
        edges = np.array([float(row[edge]) for edge in ("left", "top", "right", "bottom")])
        ours = (1 + edges * [1, -1, 1, -1]) / 2 * size
        for tool, box in boxes.items():
            worst[tool] = max(worst[tool], np.abs(np.clip(box, 0, size) - ours).max())
        assert np.abs(boxes["motmetrics"] - boxes["OpenCV"]).max() < TOLERANCE, row
        shown = np.prod(ours[2:] - ours[:2]) / (entry.Width * entry.Height)
        assert abs(entry.Visibility - float(row["visible"]) * shown) < 1e-3, row
        assert entry.ClassId == 1

    for tool, pixels in worst.items():
        print(f"{tool}: {len(rows[::3])} boxes within {pixels:.4f} pixel")
    assert max(worst.values()) < TOLERANCE


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        check(sys.argv[1], sys.argv[2], Path(temporary))
