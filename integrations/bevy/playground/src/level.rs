//! Scenery made of boxes, and the little physics that the games and their cameras need.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::ecs::system::SystemParam;
use bevy::math::bounding::{Aabb3d, BoundingVolume, IntersectsVolume, RayCast3d};
use bevy::prelude::*;
use bevy_viewrig::{CameraDirector, CameraSweep, Follows};

/// A part of the game that is being played.
#[derive(Component, Default)]
#[require(Transform, Visibility)]
pub struct Piece;

#[derive(Component)]
#[require(Piece)]
pub struct Solid(pub Aabb3d);

/// The cameras' physics: how far a sphere gets.
pub fn cast(In(sweep): In<CameraSweep>, solids: Query<&Solid>) -> Option<f32> {
    let ray = RayCast3d::new(sweep.origin, sweep.direction, sweep.length);
    let hit = |solid: &Solid| ray.aabb_intersection_at(&solid.0.grow(Vec3::splat(sweep.radius)));
    solids.iter().filter_map(hit).min_by(f32::total_cmp)
}

/// An upright box that stands on its origin, falls, and slides along solids.
#[derive(Component)]
#[require(Piece)]
pub struct Body {
    size: Vec3,
    pub velocity: Vec3,
    pub is_grounded: bool,
}

impl Body {
    pub fn new(width: f32, height: f32) -> Self {
        Self { size: Vec3::new(width, height, width), velocity: Vec3::ZERO, is_grounded: true }
    }

    pub fn jump(&mut self, speed: f32) {
        if self.is_grounded {
            self.velocity.y = speed;
        }
    }

    pub fn advance(&mut self, feet: &mut Vec3, dt: f32, solids: &Query<&Solid>) {
        const GRAVITY: f32 = 28.0;
        const SKIN: f32 = 0.001;

        let half = self.size * 0.5;
        // Short steps, so that a slow frame takes nothing through a wall.
        let steps = (dt * 120.0).ceil();
        for _ in 0..steps as u32 {
            self.velocity.y -= GRAVITY * dt / steps;
            self.is_grounded = false;
            for axis in 0..3 {
                let speed = self.velocity[axis];
                feet[axis] += speed * dt / steps;
                let own = Aabb3d::new(*feet + Vec3::Y * half.y, half);
                let Some(Solid(solid)) = solids.iter().find(|it| it.0.intersects(&own)) else {
                    continue;
                };
                feet[axis] += match speed > 0.0 {
                    true => solid.min[axis] - own.max[axis] - SKIN,
                    false => solid.max[axis] - own.min[axis] + SKIN,
                };
                self.is_grounded |= axis == 1 && speed < 0.0;
                self.velocity[axis] = 0.0;
            }
        }
    }
}

type Shape = (Mesh3d, MeshMaterial3d<StandardMaterial>, Transform);

/// Makes the pieces of a game in 3D.
#[derive(SystemParam)]
pub struct Builder<'w, 's> {
    pub commands: Commands<'w, 's>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<StandardMaterial>>,
    server: Res<'w, AssetServer>,
}

impl Builder<'_, '_> {
    pub fn shape(&mut self, mesh: impl Into<Mesh>, at: Vec3, rgb: u32) -> Shape {
        let material = StandardMaterial { perceptual_roughness: 0.9, ..color(rgb).into() };
        let (mesh, material) = (self.meshes.add(mesh), self.materials.add(material));
        (Mesh3d(mesh), MeshMaterial3d(material), Transform::from_translation(at))
    }

    pub fn wall(&mut self, min: [f32; 3], max: [f32; 3], rgb: u32) {
        let (min, max) = (Vec3::from(min), Vec3::from(max));
        let shape = self.shape(Cuboid::from_corners(min, max), min.midpoint(max), rgb);
        self.commands.spawn((shape, Solid(Aabb3d { min: min.into(), max: max.into() })));
    }

    /// A sun, and a camera that runs a scene.
    pub fn camera(&mut self, scene: &'static str, follows: Follows) -> EntityCommands<'_> {
        let sun = DirectionalLight { illuminance: 2200.0, shadow_maps_enabled: true, ..default() };
        let slant = Transform::default().looking_to(Vec3::new(-0.5, -1.0, -0.3), Vec3::Y);
        self.commands.spawn((Piece, sun, slant));
        let director = CameraDirector::from_scene(self.server.load(scene));
        // The default tone mapping needs a table that this build of Bevy leaves out.
        self.commands.spawn((Piece, Camera3d::default(), Tonemapping::None, director, follows))
    }
}

pub fn color(rgb: u32) -> Color {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color::srgb_u8(red, green, blue)
}
