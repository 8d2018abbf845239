// Chromium, or the Firefox that FIREFOX names, kept off the network, with WebGL in software.
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

export function launch({ webgl = true } = {}) {
  if (process.env.FIREFOX) {
    return puppeteer.launch({
      browser: "firefox",
      executablePath: process.env.FIREFOX,
      // Without a display it has no WebGL.
      headless: !webgl,
      timeout: 120_000,
      extraPrefsFirefox: {
        "network.dns.disabled": true,
        "network.proxy.type": 0,
        "webgl.disabled": !webgl,
        "webgl.force-enabled": webgl,
        // Puppeteer would lift this, which no user does.
        "security.fileuri.strict_origin_policy": true,
      },
    });
  }
  return puppeteer.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    pipe: true,
    args: [
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
      "--disable-background-networking",
      "--disable-component-update",
      "--host-resolver-rules=MAP * ~NOTFOUND",
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      "--disable-accelerated-2d-canvas",
      "--disable-gpu-compositing",
      ...(webgl ? [] : ["--disable-3d-apis"]),
    ],
  });
}

/** Opens a tab. Its `faults` collect errors, dialogs and any request beyond the file that it shows. */
export async function newTab(browser, viewport = { width: 900, height: 560 }) {
  const page = await browser.newPage();
  page.on("pageerror", (error) => page.faults.push(error.stack));
  page.on("console", (line) => line.type() === "error" && page.faults.push(line.text()));
  page.on("dialog", (dialog) => page.faults.push(dialog.message()) && dialog.dismiss());
  page.on("request", (sent) => sent.url().startsWith(page.file) || page.faults.push(sent.url()));
  page.faults = [];
  await page.setViewport(viewport);
  return page;
}

export async function open(page, file, hash) {
  Object.assign(page, { file: pathToFileURL(file).href, faults: [] });
  await page.goto(`${page.file}#${hash}`);
  await drawn(page);
  return page;
}

export function drawn(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
}
