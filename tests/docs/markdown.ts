/** As much of Markdown as the tests of the manual read. */

const FENCED = /^```(\w*)\n(.*?)^```/gms;

export function codeBlocks(text: string): { language: string; body: string }[] {
  return [...text.matchAll(FENCED)].map(([, language, body]) => ({ language, body }));
}

/** The links that stay in the project. `path` is empty where a link stays on its page. */
export function localLinks(text: string): { path: string; anchor?: string }[] {
  const links = text.replace(FENCED, "").matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g);
  return [...links].map(([, path, anchor]) => ({ path, anchor }));
}

/** The anchors that GitHub gives to a page's headings. */
export function anchors(text: string): string[] {
  const slugs = [...text.replace(FENCED, "").matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
  return slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
    return earlier === 0 ? slug : `${slug}-${earlier}`;
  });
}

/** Whether `printed` holds the quotation, however its lines are wrapped. A "…" stands for whatever is left out. */
export function isQuotedFrom(quotation: string, printed: string): boolean {
  const unwrapped = (text: string) => text.replace(/\s+/g, " ").trim();
  let rest = unwrapped(printed);
  for (const part of quotation.split("…").map(unwrapped)) {
    const start = rest.indexOf(part);
    if (start < 0) return false;
    rest = rest.slice(start + part.length);
  }
  return true;
}
