// GLSL. Positions are offsets from the camera, so a level far from the origin does not shimmer.
"use strict";

const GLSL = `#version 300 es
precision highp float;
precision highp sampler2DShadow;
`;

const LIGHTING = `
uniform sampler2DShadow shadows;
uniform mat4 sunClip;
uniform vec3 sun;
uniform vec3 gridOrigin;
uniform vec3 side;
uniform float ground;
uniform float clearDistance;
out vec4 pixel;

const vec3 HAZE = vec3(0.075, 0.11, 0.2);

vec3 sky(vec3 ray) {
  float height = max(ray.y, 0.0);
  return mix(vec3(0.005, 0.011, 0.034), HAZE, exp(-height * 5.0));
}

float sunlight(vec3 point, vec3 normal) {
  vec3 place = (sunClip * vec4(point + normal * 0.07, 1.0)).xyz;
  float outside = smoothstep(0.85, 1.0, max(abs(place.x), abs(place.y)));
  place = place * 0.5 + 0.5;
  vec2 texel = 1.0 / vec2(textureSize(shadows, 0));
  float lit = 0.0;
  for (int tap = 0; tap < 4; tap++) {
    vec2 offset = (vec2(tap & 1, tap >> 1) - 0.5) * texel * 1.2;
    lit += texture(shadows, vec3(place.xy + offset, min(place.z, 1.0) - 0.0001));
  }
  return mix(lit / 4.0, 1.0, outside) * max(dot(normal, sun), 0.0);
}

float gridLines(vec2 place) {
  vec2 blur = fwidth(place) + 1e-6;
  vec2 line = 1.0 - min(abs(fract(place - 0.5) - 0.5) / blur, 1.0);
  return max(line.x, line.y) * (1.0 - smoothstep(0.03, 0.35, max(blur.x, blur.y)));
}

// A line each metre, and a stronger one each five.
float grid(vec3 point) {
  vec2 place = point.xz + gridOrigin.xz;
  return 1.0 + 0.55 * gridLines(place) + 0.7 * gridLines(place / 5.0);
}

vec3 shade(vec3 albedo, vec3 point, vec3 normal) {
  vec3 ambient = mix(vec3(0.10, 0.10, 0.13), vec3(0.27, 0.33, 0.48), normal.y * 0.5 + 0.5);
  ambient += vec3(0.05, 0.07, 0.11) * max(dot(normal, vec3(-sun.z, 0.0, sun.x)), 0.0);
  vec3 color = albedo * (ambient + vec3(1.15, 1.0, 0.8) * sunlight(point, normal));
  return mix(HAZE, color, exp(-max(length(point) - clearDistance, 0.0) / 130.0));
}

void finish(vec3 color) {
  if (dot(side, vec3(gl_FragCoord.xy, 1.0)) < 0.0) discard;
  pixel = vec4(pow(color, vec3(1.0 / 2.2)), 1.0);
}
`;

/** The sky and the ground, on one triangle that covers the view. */
const BACKDROP = {
  vertex: `${GLSL}
uniform vec3 starts[3];
uniform vec3 rays[3];
out vec3 start;
out vec3 ray;

void main() {
  start = starts[gl_VertexID];
  ray = rays[gl_VertexID];
  gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 1.0, 1.0);
}`,
  fragment: `${GLSL}${LIGHTING}
in vec3 start;
in vec3 ray;

void main() {
  vec3 along = normalize(ray);
  vec3 point = start + along * max(start.y - ground, 0.0) / max(-along.y, 1e-5);
  vec3 land = shade(vec3(0.03, 0.043, 0.074) * grid(point), point, vec3(0.0, 1.0, 0.0));
  finish(along.y < -1e-5 || start.y < ground ? land : sky(along));
}`,
};

const SOLID_VERTEX = `${GLSL}
layout(location = 0) in vec3 vertex;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec3 position;
layout(location = 3) in vec4 rotation;
layout(location = 4) in vec3 halfSize;
layout(location = 5) in vec3 color;
uniform mat4 clip;
out vec3 point;
out vec3 normal;
out vec3 albedo;

vec3 turn(vec3 v) {
  return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

void main() {
  point = position + turn(vertex * halfSize);
  normal = normalize(turn(vertexNormal / max(halfSize, 1e-4)));
  albedo = pow(color / 255.0, vec3(2.2));
  gl_Position = clip * vec4(point, 1.0);
}`;

const SOLIDS = {
  vertex: SOLID_VERTEX,
  fragment: `${GLSL}${LIGHTING}
uniform float isBox;
uniform float isScenery;
in vec3 point;
in vec3 normal;
in vec3 albedo;

void main() {
  vec3 facing = normalize(normal);
  float lines = mix(1.0, grid(point), 0.5 * isBox * step(0.9, facing.y));
  // Scenery is dimmed, so that the actors and the overlay stand out.
  vec3 dimmed = albedo * vec3(0.56, 0.56, 0.62);
  vec3 color = shade(mix(albedo * 1.15, dimmed, isScenery) * lines, point, facing);
  if (point.y < ground - 0.01 && ground < 0.0) discard;
  finish(color);
}`,
};

const SHADOWS = { vertex: SOLID_VERTEX, fragment: `${GLSL}void main() {}` };
