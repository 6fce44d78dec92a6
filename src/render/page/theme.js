// Light or dark: what the reader chose last, or else what the system prefers. This is no module.

{
  const KEY = "pecking theme";
  const { classList } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  /** @type {string | null} */
  let chosen = null;
  /** A browser may refuse storage. The choice then lasts as long as the page. @param {() => void} use */
  const withStorage = (use) => {
    try {
      use();
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
    }
  };
  const apply = () => classList.toggle("dark", chosen ? chosen === "dark" : system.matches);

  withStorage(() => (chosen = localStorage.getItem(KEY)));
  apply();
  system.onchange = apply;
  addEventListener("click", ({ target }) => {
    if (target !== document.getElementById("theme")) return;
    const theme = (chosen = classList.contains("dark") ? "light" : "dark");
    withStorage(() => localStorage.setItem(KEY, theme));
    apply();
  });
}
