"""A follow camera from Python, on the shared library. docs/linking.md says how to run it."""

import ctypes as c
from typing import Any

FOLLOW = 1
Vec3 = c.c_float * 3


class Header(c.Structure):
    _fields_ = [("size", c.c_uint32), ("kind", c.c_uint32)]


class Follow(c.Structure):
    """The start of viewrig_follow. The fields that a struct lacks get their defaults."""

    _fields_ = [("header", Header), ("arm", Vec3), ("damping", c.c_float)]


class Shot(c.Structure):
    _fields_ = [
        ("position", Vec3),
        ("rotation", c.c_float * 4),
        ("lens", c.c_float * 6),
        ("orthographic", c.c_uint32),
        ("target", Vec3),
        ("up", Vec3),
        ("cut", c.c_uint32),
    ]


class Memory(c.Structure):
    _fields_ = [("size", c.c_size_t), ("align", c.c_size_t)]


class Error(c.Structure):
    _fields_ = [("code", c.c_uint32), ("message", c.c_char * 508)]


library = c.CDLL("libviewrig.so")


def call(name: str, *arguments: Any) -> None:
    error = Error()
    if library["viewrig_" + name](*arguments, c.byref(error)):
        raise ValueError(error.message.decode())


follow = Follow(Header(c.sizeof(Follow), FOLLOW))
call("set_defaults", c.byref(follow))
follow.damping = 0.1

needed, camera = Memory(), c.c_void_p()
call("camera_memory", FOLLOW, c.byref(needed))
memory = c.create_string_buffer(needed.size + needed.align)
aligned = c.byref(memory, -c.addressof(memory) % needed.align)
call("camera_init", aligned, c.c_size_t(needed.size), c.byref(follow), c.byref(camera))

follow.damping = -1.0
try:
    call("camera_set_config", camera, c.byref(follow))
except ValueError as refusal:
    print(refusal)

shot = Shot()
for frame in range(300):
    target = Vec3(min(frame * 0.25, 10.0), 1.5, 4.0)
    size = c.c_size_t(c.sizeof(target))
    call("camera_step", camera, None, c.c_float(1 / 60), target, size, c.byref(shot), None)
print("eye {:.2f} {:.2f} {:.2f}".format(*shot.position))
