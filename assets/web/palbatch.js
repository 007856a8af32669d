// Starts the game under miniquad's gl.js, and adds what that lacks. src/browser.rs is the other side.
"use strict";
(() => {
  const message = /** @type {HTMLElement} */ (document.getElementById("message"));
  /** @type {Map<string, Uint8Array>} */
  const files = new Map();

  /** Stops the game and says why. @param {string} text */
  function fail(text) {
    window.blocking_event_loop = true;
    window.cancelAnimationFrame(animation_frame_timeout);
    message.textContent = text;
    message.hidden = false;
  }

  /** @type {(pointer: number, length: number) => Uint8Array} */
  const bytesAt = (pointer, length) => new Uint8Array(wasm_memory.buffer, pointer >>> 0, length);
  /** @type {(pointer: number, length: number) => string} */
  const textAt = (pointer, length) => new TextDecoder().decode(bytesAt(pointer, length));

  /** A path without its `.` and `..` parts. @param {string} path @returns {string} */
  function plain(path) {
    const parts = /** @type {string[]} */ ([]);
    for (const part of path.split(/[\\/]/)) {
      if (part === "..") parts.pop();
      else if (part && part !== ".") parts.push(part);
    }
    return parts.join("/");
  }

  /** @param {string} path @returns {Promise<Response>} */
  async function get(path) {
    const response = await fetch(path.split("/").map(encodeURIComponent).join("/"));
    if (!response.ok) throw new Error(`${path}: ${response.status} ${response.statusText}`);
    return response;
  }

  // Browsers allow sound only after a key or a click. Music waits for that, and effects are dropped.
  /** @type {Map<number, Promise<AudioBuffer | null>>} */
  const sounds = new Map();
  /** @type {GainNode | undefined} */
  let speakers;
  /** @type {Promise<AudioBufferSourceNode | undefined> | undefined} */
  let music;
  let soundCount = 0, mainVolume = 1;
  /** @type {Promise<GainNode>} */
  const allowed = new Promise((resolve) => {
    const allow = () => {
      if (!sounds.size || navigator.userActivation?.hasBeenActive === false) return;
      if (!speakers) {
        speakers = new GainNode(new AudioContext(), { gain: mainVolume });
        speakers.connect(speakers.context.destination);
      }
      /** @type {AudioContext} */ (speakers.context).resume();
      resolve(speakers);
    };
    for (const event of ["keydown", "pointerup"]) window.addEventListener(event, allow, true);
  });

  /** @type {(sound: number, gain: number, loop: boolean) => Promise<AudioBufferSourceNode | undefined>} */
  async function play(sound, gain, loop) {
    const [buffer, output] = await Promise.all([sounds.get(sound), allowed]);
    if (!buffer) return;
    const source = new AudioBufferSourceNode(output.context, { buffer, loop });
    source.connect(new GainNode(output.context, { gain })).connect(output);
    source.start();
    return source;
  }

  /** @type {() => Gamepad[]} */
  const pads = () => (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);

  /** What gl.js supplies, before the imports below replace some of it. */
  const stock = { ...importObject.env };

  /** @type {Record<string, (...numbers: number[]) => number | boolean | void>} */
  const imports = {
    // gl.js takes all texels for bytes, but the frame table holds floats.
    glTexSubImage2D(target, level, x, y, width, height, format, type, pointer) {
      const count = texture_size(format, width, height);
      const texels = getArray(pointer >>> 0, type === gl.FLOAT ? Float32Array : Uint8Array, count);
      gl.texSubImage2D(target, level, x, y, width, height, format, type, texels);
    },
    // A browser calls every renderer "WebKit WebGL" unless it is asked in this way.
    glGetString(name) {
      const unmasked = name === gl.RENDERER && gl.getExtension("WEBGL_debug_renderer_info");
      return stock.glGetString(unmasked ? unmasked.UNMASKED_RENDERER_WEBGL : name);
    },
    // gl.js raises an alert where there is no WebGL 2, and then carries on.
    init_webgl() {
      gl = canvas.getContext("webgl2", { antialias: false, alpha: false });
      if (!gl) throw new Error("this browser has no WebGL 2");
    },
    palbatch_fail: (pointer, length) => fail(textAt(pointer, length)),
    palbatch_warn: (pointer, length) => console.warn(`palbatch: ${textAt(pointer, length)}`),
    palbatch_file(name, nameLength, out, room) {
      const file = files.get(plain(textAt(name, nameLength)));
      if (file && file.length <= room) bytesAt(out, room).set(file);
      return file ? file.length : -1;
    },
    palbatch_sound_new(pointer, length) {
      const decoded = new OfflineAudioContext(2, 1, 48000).decodeAudioData(bytesAt(pointer, length).slice().buffer);
      sounds.set(++soundCount, decoded.catch((error) => (console.error("A sound is damaged:", error), null)));
      return soundCount;
    },
    palbatch_sound_free: (sound) => sounds.delete(sound),
    palbatch_sound_play(sound, volume, isMusic) {
      if (isMusic) {
        music?.then((source) => source?.stop());
        music = play(sound, volume, true);
      } else if (speakers) {
        play(sound, volume, false);
      }
    },
    palbatch_sound_volume(volume) {
      mainVolume = volume;
      if (speakers) speakers.gain.value = volume;
    },
    palbatch_pad_button: (button) => pads().some((pad) => pad.buttons[button]?.pressed),
    palbatch_pad_axis: (axis) => Math.max(-1, Math.min(1, pads().reduce((sum, pad) => sum + (pad.axes[axis] ?? 0), 0))),
  };

  async function start() {
    /** @type {{ name: string, assets: string[] }} */
    const { name, assets } = await (await get("game.json")).json();
    document.title = name;
    const fetchAsset = async (/** @type {string} */ path) =>
      files.set(path, new Uint8Array(await (await get(path)).arrayBuffer()));
    const [wasm] = await Promise.all([get("game.wasm").then((file) => file.arrayBuffer()), ...assets.map(fetchAsset)]);
    Object.assign(importObject.env, imports);
    const module = await WebAssembly.compile(wasm);
    add_missing_functions_stabs(module);
    wasm_exports = (await WebAssembly.instantiate(module, importObject)).exports;
    wasm_memory = wasm_exports.memory;
    message.hidden = true;
    wasm_exports.main();
    // A button may be let go outside the canvas.
    window.onmouseup = canvas.onmouseup;
    canvas.onmouseup = null;
  }

  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextlost", () =>
    fail("The browser took the graphics context away, as it may when the GPU is busy or resets. Reload the page to play again."));
  start().catch((error) => message.hidden || message.textContent === "Loading…"
    ? fail(`The game could not start: ${error.message}.\nIt must be served over HTTP, not opened as a file.`)
    : undefined);
})();
