// Copies what a field holds, and says whether it could.

/** Only a page on HTTPS or on this computer has a clipboard, and a browser may still refuse it. */
export async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    field.focus();
    field.select();
    return document.execCommand("copy");
  }
}
