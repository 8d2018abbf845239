// The level through the lens, in WebGL 2.
"use strict";

const SHADOW_PIXELS = 2048;
const SUN_ROTATION = compose(about([0, 1, 0], 0.7), about([1, 0, 0], -0.7));

/** The numbers of a vertex, and of an instance: position, rotation, half size and colour. */
const VERTEX_LAYOUT = [3, 3];
const INSTANCE_LAYOUT = [3, 4, 3, 3];

/**
 * The height of the ground: under the lowest actor, and under any floor that it stands on.
 * @param {Replay} replay
 */
function groundOf({ trodden, scenery }) {
  const feet = Number.isFinite(trodden.low[1]) ? trodden.low[1] : 0;
  const floors = scenery
    .map((prop) => verticesOf(prop).reduce((all, point) => all.take(point), new Extent()))
    .filter(({ high }) => high[1] <= feet + 0.05);
  return floors.reduce((lowest, { low }) => Math.min(lowest, low[1]), feet);
}

/**
 * The sun's view of what a shot is about. It moves in whole pixels, so that shadows hold still.
 * @param {Shot} shot
 * @returns {View}
 */
function sunView(shot) {
  const radius = norm(sub(shot.target, shot.position)) < 40 ? 32 : 120;
  const pixel = (2 * radius) / SHADOW_PIXELS;
  const middle = rotate(inverse(SUN_ROTATION), shot.target);
  const snapped = middle.map((part) => Math.round(part / pixel) * pixel);
  return {
    position: rotate(SUN_ROTATION, snapped),
    rotation: SUN_ROTATION,
    edges: [-radius, radius, -radius, radius],
    near: -3 * radius,
    far: 3 * radius,
    orthographic: true,
  };
}

class World {
  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Replay} replay
   */
  constructor(gl, replay) {
    this.gl = gl;
    this.replay = replay;
    this.ground = groundOf(replay);
    this.backdrop = this.link(BACKDROP);
    this.solids = this.link(SOLIDS);
    this.shadows = this.link(SHADOWS);
    this.meshes = Object.entries(MESHES).map(([name, vertices]) => {
      const array = gl.createVertexArray();
      gl.bindVertexArray(array);
      this.attach(0, VERTEX_LAYOUT, 0);
      const numbers = vertices.flatMap(({ position, normal }) => [...position, ...normal]);
      gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(numbers), gl.STATIC_DRAW);
      const buffer = this.attach(VERTEX_LAYOUT.length, INSTANCE_LAYOUT, 1);
      return { name, array, buffer, vertices: vertices.length, instances: 0 };
    });

    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, SHADOW_PIXELS, SHADOW_PIXELS);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    this.shadowBuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.shadowBuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, texture, 0);
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.CULL_FACE);
    gl.depthFunc(gl.LEQUAL);
  }

  /**
   * @param {Moment} moment
   * @param {Region[]} regions Where each view goes.
   */
  draw(moment, regions) {
    const { gl } = this;
    resize(/** @type {HTMLCanvasElement} */ (gl.canvas));
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    if (!moment.panes.length) return this.drawPlace(moment, regions);
    // Players may be far apart, so each has shadows of their own.
    moment.views.forEach((shot, index) => {
      this.drawPlace({ ...moment, shot, views: [shot] }, [regions[index]]);
    });
  }

  /**
   * Draws views that are all at the moment's shot.
   * @param {Moment} moment
   * @param {Region[]} regions
   */
  drawPlace(moment, regions) {
    const { gl } = this;
    const canvas = /** @type {HTMLCanvasElement} */ (gl.canvas);
    const origin = moment.views[0].position;
    this.upload([...this.replay.scenery, ...figuresOf(this.replay, moment)], origin);

    const sunClip = clipMatrix(sunView(moment.shot), origin);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.shadowBuffer);
    gl.viewport(0, 0, SHADOW_PIXELS, SHADOW_PIXELS);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    gl.frontFace(gl.CCW);
    this.drawSolids(this.shadows, { clip: sunClip });

    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    const lighting = {
      sunClip,
      sun: rotate(SUN_ROTATION, [0, 0, 1]),
      gridOrigin: origin.map((part) => part % 5),
      ground: [this.ground - origin[1]],
      clearDistance: [norm(sub(moment.shot.target, origin))],
    };
    moment.views.forEach((view, index) => {
      const { x, y, width, height } = regions[index].area;
      // WebGL counts the device's pixels, from the bottom.
      const [across, down, offset] = regions[index].side;
      const side = [across, -down, (offset + down * canvas.clientHeight) * devicePixelRatio];
      const box = [x, canvas.clientHeight - y - height, width, height];
      const [left, bottom, wide, high] = box.map((part) => Math.round(part * devicePixelRatio));
      gl.viewport(left, bottom, wide, high);
      // Crossed edges give a mirror image.
      const { edges } = view;
      gl.frontFace(edges[0] < edges[1] === edges[2] < edges[3] ? gl.CCW : gl.CW);
      this.drawSolids(this.solids, { ...lighting, side, clip: clipMatrix(view, origin) });

      const corners = upTo(3).map((corner) => [corner === 1 ? 3 : -1, corner === 2 ? 3 : -1]);
      const starts = corners.flatMap((corner) => sub(inWorld(view, corner, 0), origin));
      const rays = corners.flatMap((at) => sub(inWorld(view, at, 1), inWorld(view, at, 0)));
      this.use(this.backdrop, { ...lighting, side, starts, rays });
      gl.frontFace(gl.CCW);
      gl.bindVertexArray(null);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    });
  }

  /**
   * @param {Solid[]} solids
   * @param {Vec} origin
   */
  upload(solids, origin) {
    const { gl } = this;
    for (const mesh of this.meshes) {
      const own = solids.filter(({ solid }) => solid === mesh.name);
      const numbers = [];
      for (const { position, rotation, half, color } of own) {
        numbers.push(...sub(position, origin), ...rotation, ...half, ...color);
      }
      gl.bindBuffer(gl.ARRAY_BUFFER, mesh.buffer);
      gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(numbers), gl.DYNAMIC_DRAW);
      mesh.instances = own.length;
    }
  }

  /**
   * @param {WebGLProgram} program
   * @param {Record<string, number[]>} uniforms
   */
  drawSolids(program, uniforms) {
    this.use(program, uniforms);
    for (const { name, array, vertices, instances } of this.meshes) {
      this.use(program, { isBox: [Number(name === "box")], isScenery: [Number(name !== "limb")] });
      this.gl.bindVertexArray(array);
      this.gl.drawArraysInstanced(this.gl.TRIANGLES, 0, vertices, instances);
    }
  }

  /**
   * @param {WebGLProgram} program
   * @param {Record<string, number[]>} uniforms Each is a number, a matrix or some vectors.
   */
  use(program, uniforms) {
    const { gl } = this;
    gl.useProgram(program);
    for (const [name, numbers] of Object.entries(uniforms)) {
      const location = gl.getUniformLocation(program, name);
      if (numbers.length === 1) gl.uniform1fv(location, numbers);
      else if (numbers.length === 16) gl.uniformMatrix4fv(location, false, numbers);
      else gl.uniform3fv(location, numbers);
    }
  }

  /**
   * Binds a new buffer to the attributes from `first` on.
   * @param {number} first
   * @param {number[]} layout
   * @param {number} divisor
   */
  attach(first, layout, divisor) {
    const { gl } = this;
    const buffer = gl.createBuffer();
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    const stride = 4 * layout.reduce((sum, size) => sum + size);
    let offset = 0;
    layout.forEach((size, index) => {
      gl.enableVertexAttribArray(first + index);
      gl.vertexAttribPointer(first + index, size, gl.FLOAT, false, stride, offset);
      gl.vertexAttribDivisor(first + index, divisor);
      offset += 4 * size;
    });
    return buffer;
  }

  /** @param {{ vertex: string, fragment: string }} sources */
  link({ vertex, fragment }) {
    const { gl } = this;
    const program = gl.createProgram();
    [vertex, fragment].forEach((source, index) => {
      const stage = index ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER;
      const shader = /** @type {WebGLShader} */ (gl.createShader(stage));
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    });
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
      console.error(gl.getProgramInfoLog(program));
    }
    return program;
  }
}
