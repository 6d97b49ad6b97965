// Every table downloads as shown. The file is made in the browser, on the click, so it costs a page nothing.
function offerDownload(scroller, simulated) {
  const button = Object.assign(document.createElement("button"), { className: "download", textContent: "CSV" });
  button.title = button.ariaLabel = "Download this table";
  button.onclick = () => {
    const title = scroller.parentElement.querySelector("h1, h2")?.textContent ?? document.title;
    const name = `sabr ${simulated ? "simulated " : ""}${title}`.toLowerCase().match(/[\p{L}\p{N}]+/gu).join("-");
    const file = new Blob(["\ufeff", toCsv(scroller.querySelector("table"), simulated)], { type: "text/csv" });
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: `${name}.csv` }).click();
  };
  scroller.after(button);
}

// A cell's small print, such as a player's team or a range, becomes a column of its own.
function toCsv(table, simulated) {
  const rows = [...table.tBodies[0].rows];
  const columns = [...table.tHead.rows[0].cells].flatMap((head, position) => {
    const cells = rows.map((row) => splitCell(row.cells[position]));
    const title = head.textContent.trim();
    return [
      [asText(title), ...cells.map((cell) => cell.main)],
      [asText(`${title} (detail)`), ...cells.map((cell) => cell.detail)],
    ].filter((column) => column.slice(1).some(Boolean));
  });
  if (simulated) columns.push(["simulated", ...rows.map(() => "True")]);
  const line = (_, row) => columns.map((column) => `"${column[row].replaceAll('"', '""')}"`).join(",");
  return `${columns[0].map(line).join("\r\n")}\r\n`;
}

function splitCell(cell) {
  const copy = cell.cloneNode(true);
  const details = [...copy.querySelectorAll("small:not(small small)")];
  details.forEach((small) => small.remove());
  const text = copy.textContent.trim().replace(/^–$/, "");
  const isNumber = cell.matches(".number, :has(.range)") && /^[+−]?[\d,.]+%?$/.test(text);
  return {
    main: isNumber ? text.replace("−", "-").replace(/[+,]/g, "") : asText(text),
    detail: asText(details.map((small) => small.textContent.trim()).join(" · ")),
  };
}

// A spreadsheet would run the first kind as a formula, and read a line like 12 / 10 / 3 as a date.
function asText(text) {
  return /^\s*[=+\-@＝＋－＠]|^\d+ ?\/ ?\d+/.test(text) ? `'${text}` : text;
}
