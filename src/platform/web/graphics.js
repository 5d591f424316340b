// A browser may take WebGL away, as a phone does when it is short of memory, and give it back empty. macroquad cannot
// start again, so the calls that built its shaders, buffers and textures are noted here, and made again.

/** Returns a function that rebuilds everything. @param {WebGLRenderingContext} context */
// eslint-disable-next-line no-unused-vars -- page.js calls it
function noteHowGraphicsAreBuilt(context) {
  "use strict";

  /** @typedef {{ name: string, values: unknown[], made?: unknown }} Call */
  const gl = /** @type {Record<string, (...values: unknown[]) => unknown>} */ (/** @type {unknown} */ (context));
  /** The calls that built things, in order. @type {Call[]} */
  let built = [];
  /** The last call that set each part of the state, with what was bound for it. @type {Map<string, Call[]>} */
  const state = new Map();
  /** The last call that bound something to each target. @type {Map<unknown, Call>} */
  const bound = new Map();
  let isRebuilding = false;

  /** @type {(names: string, then: (call: Call) => unknown) => void} */
  function after(names, then) {
    for (const name of names.split(" ")) {
      const real = gl[name].bind(context);
      gl[name] = (...values) => {
        const made = real(...values);
        if (!isRebuilding) then({ name, values, made });
        return made;
      };
    }
  }

  /** Pixels are a view of the game's memory, which will change. @type {(call: Call) => Call} */
  const withCopies = (call) => ({ ...call, values: call.values.map((value) => (value instanceof Uint8Array ? value.slice() : value)) });
  /** @type {(target: unknown) => Call[]} */
  const binding = (target) => [bound.get(target)].filter((call) => call !== undefined);

  after("bindBuffer bindTexture", (call) => bound.set(call.values[0], call));
  after("createShader shaderSource compileShader createProgram attachShader linkProgram", (call) => built.push(call));
  after("getUniformLocation createBuffer createTexture", (call) => built.push(call));
  after("bufferData texImage2D texParameteri", (call) => built.push(...binding(call.values[0]), withCopies(call)));
  after("deleteTexture", ({ values: [texture] }) => {
    const bindsIt = (/** @type {Call | undefined} */ call) => call?.values[1] === texture;
    built = built.filter((call, place) => call.made !== texture && !bindsIt(call) && !bindsIt(built[place - 1]));
  });
  after("useProgram blendFunc blendFuncSeparate blendEquationSeparate colorMask frontFace", (call) => state.set(call.name, [call]));
  after("enable disable", (call) => state.set(`switch ${call.values[0]}`, [call]));
  after("enableVertexAttribArray disableVertexAttribArray", (call) => state.set(`array ${call.values[0]}`, [call]));
  after("vertexAttribPointer", (call) => state.set(`pointer ${call.values[0]}`, [...binding(context.ARRAY_BUFFER), call]));

  return () => {
    // This gets the extensions again.
    init_webgl(1);
    isRebuilding = true;
    const renewed = new Map();
    const calls = [...built, ...[...state.values()].flat(), ...bound.values()];
    for (const call of calls) {
      call.values = call.values.map((value) => renewed.get(value) ?? value);
      const made = gl[call.name](...call.values);
      if (call.made && made) {
        renewed.set(call.made, Object.assign(made, call.made));
        call.made = made;
      }
    }
    isRebuilding = false;
    for (const table of [GL.buffers, GL.programs, GL.shaders, GL.textures, GL.uniforms]) {
      table.forEach((old, number) => (table[number] = renewed.get(old) ?? old));
    }
  };
}
