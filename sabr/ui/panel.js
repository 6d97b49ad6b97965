export default function ({ data, parentElement }) {
  const panel = parentElement.querySelector(".panel");
  if (panel.shown !== data.html) panel.innerHTML = panel.shown = data.html;
  // Streamlit follows the browser's history, so a link opens without reloading the app.
  panel.onclick = (event) => {
    const link = event.target.closest("a");
    if (!link || link.origin !== location.origin || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (link.pathname !== location.pathname || link.matches(".name, .top")) {
      document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
    }
    history.pushState({}, "", link.href);
    dispatchEvent(new PopStateEvent("popstate"));
  };
}
