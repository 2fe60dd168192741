// Recaps, exports and backups. A refusal shows in its form, rather than as a broken file.
import { address } from "../api.js";
import { on, one } from "../dom.js";

function queryOf(form) {
  const { reader, ...query } = Object.fromEntries(new FormData(form));
  const [name, ...value] = String(reader ?? "").split("=");
  return name ? { ...query, [name]: value.join("=") } : query;
}

async function download(form) {
  const response = await fetch(address("download", queryOf(form))).catch(() => null);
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
    if (event.submitter?.getAttribute("name") === "preview")
      return open(address("download", { ...queryOf(form), preview: "" }), "_blank", "noopener");
    form.setAttribute("aria-busy", "true");
    await download(form);
    form.removeAttribute("aria-busy");
  });
}
