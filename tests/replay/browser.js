// Chromium, kept off the network, with WebGL in software.
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

export function launch(...flags) {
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
      ...flags,
    ],
  });
}

/** Opens a page. Its `faults` collect errors, dialogs and any request beyond the file itself. */
export async function open(browser, file, hash = "t=0", viewport = { width: 900, height: 560 }) {
  const page = await browser.newPage();
  const url = pathToFileURL(file).href;
  page.faults = [];
  page.on("pageerror", (error) => page.faults.push(error.stack));
  page.on("console", (line) => line.type() === "error" && page.faults.push(line.text()));
  page.on("dialog", (dialog) => page.faults.push(dialog.message()) && dialog.dismiss());
  page.on("request", (sent) => sent.url().startsWith(url) || page.faults.push(sent.url()));
  await page.setViewport(viewport);
  await page.goto(`${url}#${hash}`);
  await drawn(page);
  return page;
}

export function drawn(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
}
