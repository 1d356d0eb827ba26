import { useLayoutEffect, useState } from "preact/hooks";

export function ThemeButton() {
  const [dark, setDark] = useState(() => matchMedia("(prefers-color-scheme: dark)").matches);
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
  }, [dark]);
  return (
    <button type="button" class="quiet" onClick={() => setDark(!dark)}>
      {dark ? "Light" : "Dark"} theme
    </button>
  );
}
