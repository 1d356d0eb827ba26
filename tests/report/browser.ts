import axe from "axe-core";
import { chromium, type Page } from "playwright-core";
import { afterAll, expect, type TestContext } from "vitest";
import { needChromium } from "../support/needs.ts";

/** Chromium's own traffic is switched off, and no name but the loopback address resolves. */
const QUIET = [
  "--disable-background-networking",
  "--disable-component-update",
  "--no-pings",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/** A file's tests share one tab, because opening one takes longer than most of them do. */
let tab: Promise<Page> | undefined;
afterAll(async () => (await tab)?.context().browser()?.close());

/** A phone and a laptop. */
export const WIDTHS = [390, 1280];

interface Screen {
  readonly width?: number;
  readonly colorScheme?: "light" | "dark";
}

/** Opens a page. The test fails if it logs an error, asks for anything but its own address, or runs stored text. */
export async function visit(
  context: TestContext,
  url: string,
  { width = 1280, colorScheme = "light" }: Screen = {},
): Promise<Page> {
  tab ??= chromium
    .launch({ executablePath: needChromium(context), args: QUIET })
    .then((browser) => browser.newPage({ hasTouch: true }));
  const page = await tab;
  await page.setViewportSize({ width, height: 800 });
  await page.emulateMedia({ colorScheme });
  const own = url.replace(/#.*/, "");
  const faults: string[] = [];
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    if (!request.url().startsWith(own) && !/^(blob|data):/.test(request.url())) faults.push(request.url());
  });
  context.onTestFinished(async () => {
    const ran = await page.evaluate("window.hacked ?? document.querySelector('img')?.outerHTML");
    await page.evaluate("localStorage.clear()");
    await page.goto("about:blank");
    for (const event of ["console", "pageerror", "request"]) page.removeAllListeners(event);
    expect({ faults, ran }).toEqual({ faults: [], ran: undefined });
  });
  await page.goto(url);
  return page;
}

/** Waits until the page shows some text. */
export function shows(page: Page, text: string | RegExp, within = "main"): Promise<void> {
  return page.locator(within).getByText(text).filter({ visible: true }).first().waitFor();
}

/** Like `expect`, for a value that the page comes to in its own time. */
export function eventually<Value>(read: () => Value, message?: string) {
  return expect.poll(read, { timeout: 20_000, interval: 20, message });
}

export function chart(page: Page, title: string) {
  return page.locator("figure", { has: page.getByRole("heading", { name: title }) }).first();
}

export function follow(page: Page, name: string | RegExp): Promise<void> {
  return page.getByRole("link", { name }).first().click();
}

/** Fails on anything that axe rates serious or critical in the view as it stands. @param rules By default, all. */
export async function expectAccessible(page: Page, rules?: readonly string[]): Promise<void> {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  const options = JSON.stringify({ resultTypes: ["violations"], runOnly: rules });
  const violations = await page.evaluate<axe.Result[]>(`axe.run(${options}).then((found) => found.violations)`);
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(
    serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    page.url(),
  ).toEqual([]);
}

/** Fails if the page, or any table on it, is wider than the room that it has. */
export async function expectNothingCut(page: Page): Promise<void> {
  const cut = () =>
    page
      .locator("html, .scroll:not([data-layout=pinned])")
      .evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.textContent));
  await eventually(cut, page.url()).toEqual([]);
}
