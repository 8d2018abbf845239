"""Makes finisher.glb as docs/gltf.md tells, and in finisher.csv what Blender sees from the synch joint.

blender --background --factory-startup --python tests/gltf/finisher.py
"""

from math import radians
from pathlib import Path

import bpy
import numpy
from mathutils import Matrix

numpy.bool = bool  # Blender 3.4's glTF add-on needs this old name.
HERE = Path(__file__).parent
LAST = 24
Y_UP = Matrix.Rotation(radians(-90), 4, "X")

bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.fps, scene.frame_start, scene.frame_end = LAST, 0, LAST


def moving(name: str, data: bpy.types.Camera | None, start: tuple, end: tuple) -> bpy.types.Object:
    thing = bpy.data.objects.new(name, data)
    scene.collection.objects.link(thing)
    for frame, place in ((0, start), (LAST, end)):
        thing.location = place
        thing.keyframe_insert("location", frame=frame)
    return thing


synch = moving("Synch", None, (12, -7, 1), (13, -6, 1))
synch.rotation_euler, synch.scale = (0, 0, 0.9), (0.5, 0.5, 0.5)
target = moving("Target", None, (0, 1, 3), (0, 3, 1))
# One camera is a child of the synch joint, and the other is not.
left = moving("Left", bpy.data.cameras.new("Close"), (-8, -2, 3), (-5, 4, 2))
right = moving("Right", bpy.data.cameras.new("Wide"), (15, -4, 2), (14, -3, 4))
target.parent = left.parent = synch
for camera in (left, right):
    camera.constraints.new("TRACK_TO").target = target

rows = ["camera,time,x,y,z,qx,qy,qz,qw,aim_x,aim_y,aim_z"]
for camera in (left, right):
    for frame in range(0, LAST + 1, 6):
        scene.frame_set(frame)
        seen = Y_UP @ Matrix.LocRotScale(*synch.matrix_world.decompose()[:2], None).inverted()
        position, (w, x, y, z), _ = (seen @ camera.matrix_world).decompose()
        numbers = (frame / LAST, *position, x, y, z, w, *(seen @ target.matrix_world).translation)
        rows.append(",".join([camera.name, *(f"{n:.6f}" for n in numbers)]))
    camera.select_set(True)
(HERE / "finisher.csv").write_text("\n".join(rows) + "\n")

bpy.ops.nla.bake(frame_start=0, frame_end=LAST, visual_keying=True, clear_constraints=True, bake_types={"OBJECT"})
bpy.ops.export_scene.gltf(filepath=str(HERE / "finisher.glb"), export_cameras=True)
