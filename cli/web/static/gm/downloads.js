// Recaps, exports and backups. A refusal shows in its form, rather than as a broken file.
import { address } from "../api.js";
import { on, one } from "../dom.js";

/** A button's value says which of its form's files it asks for. */
function queryOf(form, button) {
  const { reader, ...query } = Object.fromEntries(new FormData(form));
  return { ...query, ...Object.fromEntries(new URLSearchParams(String(reader ?? button?.value ?? ""))) };
}

async function download(form, query) {
  const response = await fetch(address("download", query)).catch(() => null);
  const refusal = response?.ok ? "" : ((await response?.json())?.error.message ?? one(".when-lost").textContent);
  form.querySelector(".refusal").textContent = refusal;
  if (refusal) return;
  const name = decodeURIComponent(response.headers.get("content-disposition").split("''")[1]);
  Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(await response.blob()),
    download: name,
  }).click();
}

export function enableDownloads() {
  on("submit", ".download", async (form, event) => {
    event.preventDefault();
    const query = queryOf(form, event.submitter);
    if (event.submitter?.getAttribute("name") === "preview")
      return open(address("download", { ...query, preview: "" }), "_blank", "noopener");
    form.setAttribute("aria-busy", "true");
    await download(form, query);
    form.removeAttribute("aria-busy");
  });
}
