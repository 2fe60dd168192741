// Recaps, exports and backups. A refusal shows in its form, rather than as a broken file.
import { address } from "../api.js";

function queryOf(form) {
  const { reader, ...query } = Object.fromEntries(new FormData(form));
  const [name, ...value] = (reader ?? "").split("=");
  return name ? { ...query, [name]: value.join("=") } : query;
}

async function download(form) {
  const response = await fetch(address("download", queryOf(form))).catch(() => null);
  const refusal = response?.ok
    ? ""
    : ((await response?.json())?.error.message ?? document.querySelector(".when-lost").textContent);
  form.querySelector(".refusal").textContent = refusal;
  if (refusal) return;
  const name = decodeURIComponent(response.headers.get("content-disposition").split("''")[1]);
  Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(await response.blob()),
    download: name,
  }).click();
}

export function enableDownloads() {
  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!form.matches(".download")) return;
    event.preventDefault();
    if (event.submitter?.name === "preview")
      return open(address("download", { ...queryOf(form), preview: "" }), "_blank", "noopener");
    form.setAttribute("aria-busy", "true");
    await download(form);
    form.removeAttribute("aria-busy");
  });
}
