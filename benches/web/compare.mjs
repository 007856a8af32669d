// Prints the CPU time and the whole time of a frame in palbatch's page and in PixiJS's. scripts/bench-web runs this.
import { createRequire } from "node:module";

const [tools, chromiumPath, url, ...counts] = process.argv.slice(2);
const { chromium } = createRequire(`${tools}/`)("playwright-core");

/** Runs in the page. It times each frame's callback, and then also waits for the GPU to finish. */
function timeFrames() {
  const request = requestAnimationFrame, getContext = HTMLCanvasElement.prototype.getContext;
  /** @type {WebGL2RenderingContext | undefined} */
  let gl;
  /** @type {Map<number, [cpu: number, whole: number]>} */
  const frames = (globalThis.frameTimes = new Map());
  HTMLCanvasElement.prototype.getContext = function (...options) {
    return (gl = getContext.apply(this, options));
  };
  globalThis.requestAnimationFrame = (callback) => request((now) => {
    const start = performance.now();
    callback(now);
    const issued = performance.now();
    gl?.readPixels?.(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    const [cpu, whole] = frames.get(now) ?? [0, 0];
    frames.set(now, [cpu + issued - start, whole + performance.now() - start]);
  });
}

/** @type {(path: string, count: string) => Promise<number[]>} */
async function time(path, count) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  page.on("pageerror", (error) => { throw error; });
  await page.route("**/count.txt", (route) => route.fulfill({ body: count }));
  await page.route("**/pixi.min.mjs", (route) => route.fulfill({ path: `${tools}/node_modules/pixi.js/dist/pixi.min.mjs` }));
  await page.addInitScript(timeFrames);
  await page.goto(url + path);
  await page.waitForFunction("frameTimes.size >= 60", null, { polling: 200, timeout: 600_000 });
  /** @type {number[][]} */
  const frames = (await page.evaluate("[...frameTimes.values()]")).slice(-30);
  await page.close();
  return [0, 1].map((kind) => {
    const times = frames.map((frame) => frame[kind]).sort((a, b) => a - b);
    // The clock ticks in tenths of a millisecond, so this is the mean of the middle third.
    return times.slice(10, 20).reduce((sum, ms) => sum + ms) / 10;
  });
}

const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
const browser = await chromium.launch({ executablePath: chromiumPath, args });
for (const count of counts) {
  const [own, peer] = [await time("", count), await time("assets/pixi.html", count)];
  for (const [kind, name] of ["CPU", "whole frame"].entries()) {
    const [ours, theirs] = [own[kind], peer[kind]];
    console.log(`${count} sprites, ${name}: palbatch ${ours.toFixed(2)} ms, PixiJS ${theirs.toFixed(2)} ms, ${(theirs / ours).toFixed(2)}×`);
  }
}
await browser.close();
