// Shows the server's HTML, and gives it links, forms and explanations. The other scripts are joined to this one.
export default function ({ data, parentElement, setTriggerValue }) {
  const panel = parentElement.querySelector(".panel");
  panel.onclick = (event) => followLink(event) || explain(event, panel);
  if (data.prompt) return showSearch(panel, data, (text) => setTriggerValue("typed", text));
  if (panel.shown === data.html) return;
  panel.innerHTML = panel.shown = data.html;
  panel.querySelectorAll(".scroller").forEach((table) => offerDownload(table, data.simulated));
  panel.querySelectorAll("form").forEach(applyOnEnterOrPick);
}

// Streamlit's own links cannot stand inside a table, and they add two entries to the history, which breaks Back.
// It does follow the history, so this opens an address without a reload. pyproject.toml bounds its version.
function go(address) {
  history.pushState({}, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

function followLink(event) {
  const link = event.target.closest("a");
  if (!link) return false;
  if (link.origin === location.origin && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    if (link.pathname !== location.pathname || link.matches(".name, .top")) {
      document.querySelector("[data-testid=stMain]")?.scrollTo(0, 0);
    }
    go(link.href);
  }
  return true;
}

// A form changes its own parameters of the address. While someone types, it waits for Enter.
function applyOnEnterOrPick(form) {
  let typing = false;
  form.onkeydown = (event) => {
    typing = true;
    if (event.key !== "Enter") return;
    event.preventDefault();
    form.requestSubmit();
  };
  form.onpointerdown = () => (typing = false);
  form.onchange = () => typing || form.requestSubmit();
  form.addEventListener("focusout", () => {
    const edited = [...form.elements].some((field) => field.value !== field.defaultValue);
    if (edited && form.checkValidity()) form.requestSubmit();
  });
  form.onsubmit = (event) => {
    event.preventDefault();
    const address = new URL(location);
    new FormData(form).forEach((value, name) => address.searchParams.set(name, value));
    if (address.href !== location.href) go(address);
  };
}

// A touch screen cannot hover, so a tap shows a term's meaning.
function explain(event, panel) {
  const term = event.target.closest("[title]");
  if (!term || event.target.closest("button, input")) return;
  const tip = Object.assign(document.createElement("div"), { popover: "auto", textContent: term.title });
  const { left, bottom } = term.getBoundingClientRect();
  tip.ontoggle = ({ newState }) => newState === "closed" && tip.remove();
  panel.append(tip);
  tip.showPopover();
  tip.style.left = `${Math.max(8, Math.min(left, innerWidth - tip.offsetWidth - 8))}px`;
  tip.style.top = `${Math.min(bottom + 4, innerHeight - tip.offsetHeight - 8)}px`;
}
