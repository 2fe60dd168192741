// The files of a drop or of a picker, each as `{name, file}`, where the name is its path among them.
const PICTURE = /\.(jpe?g|png|webp|gif|hei[cf]|avif|svg)$/i;
const TEXT = /\.(md|markdown|csv|tsv)$/i;
const HIDDEN = /(^|\/)(\.|__MACOSX|~\$)/;

export const isPicture = ({ name }) => PICTURE.test(name);

/** A folder's music and books need not travel. What was picked by hand always does. */
const isWanted = (name) => !name.includes("/") || (!HIDDEN.test(name) && (PICTURE.test(name) || TEXT.test(name)));

const promised = (entry, method) => new Promise((resolve, reject) => entry[method](resolve, reject));

async function within(entry) {
  const name = entry.fullPath.slice(1);
  if (entry.isFile) return isWanted(name) ? [{ name, file: await promised(entry, "file") }] : [];
  if (HIDDEN.test(name)) return [];
  const [reader, found] = [entry.createReader(), []];
  for (let some; (some = await promised(reader, "readEntries")).length;) {
    found.push(...(await Promise.all(some.map(within))));
  }
  return found.flat();
}

/** A browser empties `transfer` once the event is over, so its items are taken first. */
export async function dropped(transfer) {
  const taken = [...transfer.items]
    .filter((item) => item.kind === "file")
    .map((item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      return entry?.isDirectory ? within(entry) : [{ name: file.name, file }];
    });
  return (await Promise.all(taken)).flat();
}

export function picked(input) {
  const files = [...input.files].map((file) => ({ name: file.webkitRelativePath || file.name, file }));
  input.value = "";
  return files.filter(({ name }) => isWanted(name));
}
