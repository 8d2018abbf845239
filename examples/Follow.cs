// A follow camera from C#, in Unity's axes, on the shared library. docs/linking.md says how to run
// it. In Unity, take Vector3 and Quaternion from UnityEngine, which lays them out the same.

using System;
using System.Runtime.InteropServices;

public struct Vector3 { public float x, y, z; }
public struct Quaternion { public float x, y, z, w; }

public struct Shot {
    public Vector3 position;
    public Quaternion rotation;
    public float left, right, bottom, top, nearClip, farClip;
    public uint orthographic;
    public Vector3 target, up;
    public uint cut;
}

public sealed class FollowCamera : IDisposable {
    // The start of viewrig_follow. The fields that a struct lacks get their defaults.
    public struct Config { public uint size, kind; public Vector3 arm; public float damping; }
    public struct Axes { public uint right, up, forward, ownRight, ownUp, ownForward; public float unitsPerMetre; }
    public struct Memory { public UIntPtr size, align; }

    const uint Follow = 1, X = 0, Y = 1, Z = 2;
    static Axes unity = new Axes { right = X, up = Y, forward = Z, ownRight = X, ownUp = Y, ownForward = Z, unitsPerMetre = 1 };

    [DllImport("viewrig")] static extern IntPtr viewrig_result_text(uint result);
    [DllImport("viewrig")] static extern uint viewrig_set_defaults_in(ref Axes axes, ref Config config, IntPtr error);
    [DllImport("viewrig")] static extern uint viewrig_camera_memory(uint kind, out Memory needed, IntPtr error);
    [DllImport("viewrig")] static extern uint viewrig_camera_init_in(
        ref Axes axes, IntPtr memory, UIntPtr size, ref Config config, out IntPtr camera, IntPtr error);
    [DllImport("viewrig")] static extern uint viewrig_camera_step_in(
        ref Axes axes, IntPtr camera, IntPtr assets, float dt, ref Vector3 target, UIntPtr size,
        out Shot shot, IntPtr status, IntPtr error);

    readonly IntPtr memory, camera;

    public FollowCamera(float damping) {
        Config config = new Config { size = (uint)Marshal.SizeOf<Config>(), kind = Follow };
        Check(viewrig_set_defaults_in(ref unity, ref config, IntPtr.Zero));
        config.damping = damping;
        Check(viewrig_camera_memory(Follow, out Memory needed, IntPtr.Zero));
        memory = Marshal.AllocHGlobal((int)needed.size); // Aligned enough for one camera.
        Check(viewrig_camera_init_in(ref unity, memory, needed.size, ref config, out camera, IntPtr.Zero));
    }

    public Shot Step(float dt, Vector3 target) {
        UIntPtr size = (UIntPtr)Marshal.SizeOf<Vector3>();
        Check(viewrig_camera_step_in(
            ref unity, camera, IntPtr.Zero, dt, ref target, size, out Shot shot, IntPtr.Zero, IntPtr.Zero));
        return shot;
    }

    public void Dispose() => Marshal.FreeHGlobal(memory);

    static void Check(uint result) {
        if (result != 0) throw new InvalidOperationException(Marshal.PtrToStringAnsi(viewrig_result_text(result)));
    }

    static void Main() {
        using (FollowCamera follow = new FollowCamera(0.1f)) {
            Vector3 eye = new Vector3();
            for (int frame = 0; frame < 300; frame++) {
                Vector3 target = new Vector3 { x = Math.Min(frame * 0.25f, 10), y = 1.5f, z = 4 };
                eye = follow.Step(1 / 60f, target).position;
            }
            Console.WriteLine(FormattableString.Invariant($"eye {eye.x:F2} {eye.y:F2} {eye.z:F2}"));
        }
    }
}
