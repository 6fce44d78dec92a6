// What the playground's tests share. It is built first, unless PLAYGROUND names it.

import { playground, press, withPage } from "./browser.js";

export const path = playground();

/** Gives `use` the controls whose names are promised. */
export const withPlayground = (use, options) =>
  withPage(
    path,
    (page) =>
      use({
        page,
        problem: page.getByRole("combobox", { name: "Problem" }),
        input: page.getByRole("textbox", { name: "Input" }),
        output: page.getByRole("textbox", { name: "Your output" }),
        answer: () => page.getByRole("region", { name: "Answer" }).textContent(),
        verdict: () => page.getByRole("region", { name: "Verdict" }).textContent(),
      }),
    options,
  );

export const hashOf = (page) => new URL(page.url()).hash;

/** Presses Copy link. Returns what the page says, and the part from `#` on of what it copied. */
export async function copyLink(page) {
  await page.evaluate(() => {
    globalThis.copied = undefined;
    navigator.clipboard.writeText = async (text) => (globalThis.copied = new URL(text).hash);
  });
  await press(page, "Copy link");
  await page.locator("#copy-notice").waitFor();
  return { said: await page.textContent("#copy-notice"), hash: await page.evaluate(() => globalThis.copied) };
}
