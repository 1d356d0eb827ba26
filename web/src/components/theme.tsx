import { useLayoutEffect, useState } from "preact/hooks";
import { recall, remember } from "../memory.ts";

/** The theme is the system's until the reader chooses one. It is the reader's own, and so is in no address. */
export function ThemeButton() {
  const [dark, setDark] = useState(() => {
    const chosen = recall("localStorage", "theme");
    return chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  });
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
  }, [dark]);
  const turn = () => {
    remember("localStorage", "theme", dark ? "light" : "dark");
    setDark(!dark);
  };
  return (
    <button type="button" class="quiet" onClick={turn}>
      {dark ? "Light" : "Dark"} theme
    </button>
  );
}
