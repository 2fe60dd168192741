import { call } from "./api.js";
import { enableForms, toast } from "./forms.js";
import { follow } from "./stream.js";

document.addEventListener("click", async ({ target }) => {
  if (!target.dataset.admit) return;
  const { code, who } = target.closest(".request").dataset;
  const { data } = await call("admissions", { body: { code, who, admit: target.dataset.admit === "yes" } });
  if (data.error) toast(data.error.message);
});

enableForms();
follow();
