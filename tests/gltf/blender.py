"""Makes blender.glb, and in blender.csv the poses that Blender itself gives its cameras.

blender --background --factory-startup --python tests/gltf/blender.py
"""

from math import radians
from pathlib import Path

import bpy
import numpy
from mathutils import Matrix

numpy.bool = bool  # Blender 3.4's glTF add-on needs this old name.
HERE = Path(__file__).parent
FPS = 24
Y_UP = Matrix.Rotation(radians(-90), 4, "X")


def add(name: str, data: bpy.types.Camera | None, parent: bpy.types.Object | None) -> bpy.types.Object:
    thing = bpy.data.objects.new(name, data)
    thing.parent = parent
    scene.collection.objects.link(thing)
    return thing


def animate(thing: bpy.types.Object, path: str, interpolation: str, keys: dict[int, tuple]) -> None:
    for frame, value in keys.items():
        setattr(thing, path, value)
        thing.keyframe_insert(path, frame=frame)
    for curve in thing.animation_data.action.fcurves:
        for key in curve.keyframe_points if curve.data_path == path else []:
            key.interpolation = interpolation


bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.fps, scene.frame_start, scene.frame_end = FPS, 0, 2 * FPS

base = add("Base", None, None)
base.location, base.rotation_euler, base.scale = (3, -2, 0.5), (0, 0.1, 0.4), (1.5, 1.5, 1.5)
arm = add("Arm", None, base)
animate(arm, "rotation_euler", "LINEAR", {0: (0, 0, 0), 48: (0, 0, 2)})
crane = add("Crane", bpy.data.cameras.new("Wide"), arm)
crane.data.sensor_fit, crane.data.sensor_height, crane.data.lens = "VERTICAL", 24, 24
crane.rotation_euler = (1.2, 0, 0.2)
animate(crane, "location", "BEZIER", {0: (0, -4, 1), 24: (1, -6, 3), 48: (0, -3, 2)})

plan = add("Plan", bpy.data.cameras.new("Flat"), base)
plan.data.type, plan.data.ortho_scale = "ORTHO", 16
animate(plan, "location", "CONSTANT", {0: (0, 0, 9), 20: (4, 1, 9), 48: (4, 5, 12)})

bpy.ops.export_scene.gltf(filepath=str(HERE / "blender.glb"), export_cameras=True, export_force_sampling=False)

rows = ["camera,time,x,y,z,qx,qy,qz,qw"]
for camera in (crane, plan):
    for frame in range(0, 2 * FPS + 1, 6):
        scene.frame_set(frame)
        position, (w, x, y, z), _ = (Y_UP @ camera.matrix_world).decompose()
        rows.append(",".join([camera.name, *(f"{n:.6f}" for n in (frame / FPS, *position, x, y, z, w))]))
(HERE / "blender.csv").write_text("\n".join(rows) + "\n")
