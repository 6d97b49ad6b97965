const TYPING_PAUSE_MS = 120;

// A box that asks the server as one types. `data` holds its answer, and the text that it answers.
function showSearch(panel, data, ask) {
  if (!panel.firstChild) panel.innerHTML = '<div class="search"><input type="search" maxlength="100"><div></div></div>';
  const [box, list] = panel.firstChild.children;
  const typed = () => box.value.trim();
  const open = () => {
    box.entered = typed() !== list.answers;
    if (!box.entered) list.querySelector("a")?.click();
  };
  panel.firstChild.classList.toggle("on-ink", data.on_ink);
  Object.assign(box, { placeholder: data.prompt, ariaLabel: data.prompt, autocapitalize: "off", spellcheck: false });
  if (data.text && data.text === typed() && data.text !== list.answers) {
    Object.assign(list, { innerHTML: data.html, answers: data.text });
    list.firstChild.scrollIntoView({ block: "nearest" });
    if (box.entered) open();
  }

  const clear = () => Object.assign(list, { innerHTML: "", answers: "" });
  box.oninput = () => {
    clearTimeout(box.pause);
    box.entered = false;
    if (typed()) box.pause = setTimeout(() => ask(typed()), TYPING_PAUSE_MS);
    else clear();
  };
  list.onmousedown = (event) => event.preventDefault(); // Safari would take the focus, and so hide the list.
  list.onclick = (event) => {
    if (event.target.closest("a")) setTimeout(() => ((box.value = ""), box.blur(), clear()));
  };
  panel.onkeydown = (event) => {
    event.stopPropagation(); // Streamlit cannot see into the panel, and would take R and C for its shortcuts.
    const stops = [box, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops[stops.indexOf(event.target) + step]?.focus();
    } else if (event.key === "Enter" && event.target === box && !event.isComposing) open();
  };
}
