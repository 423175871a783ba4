// Files from a drop, a paste, the pickers or the debug server.

import { capturesIn } from "../../pkg/js/files/logs.js";
import { byId, progress } from "./dom.js";
import { reporting } from "./wording.js";

/** A file's name is its path from the folder that was given. */
const renamed = (file: File, name: string): File => new File([file], name, { lastModified: file.lastModified });

async function filesUnder(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [renamed(file, entry.fullPath.slice(1))];
  }
  const [reader, files] = [(entry as FileSystemDirectoryEntry).createReader(), [] as File[]];
  // It gives a hundred at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return files;
    files.push(...(await Promise.all(entries.map(filesUnder))).flat());
  }
}

/** A drop's items can be read only during its event. */
async function dropped({ items }: DataTransfer): Promise<File[]> {
  const each = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry ? filesUnder(entry) : file ? [file] : [];
  });
  return (await Promise.all(each)).flat();
}

export function onFiles(open: (files: File[]) => Promise<void>): void {
  for (const [button, id] of Object.entries({ open: "picker", "open-folder": "folder-picker" })) {
    const picker = byId<HTMLInputElement>(id);
    byId(button).onclick = () => picker.click();
    picker.onchange = reporting(() => {
      const files = [...(picker.files ?? [])].map((file) => renamed(file, file.webkitRelativePath || file.name));
      picker.value = "";
      return open(files);
    });
  }
  const hover = (isOver: boolean) => (event: DragEvent) => {
    event.preventDefault();
    document.body.classList.toggle("dropping", isOver);
    const { type, dataTransfer } = event;
    if (type === "drop" && dataTransfer) reporting(() => dropped(dataTransfer).then(open))();
  };
  [document.ondragover, document.ondragleave, document.ondrop] = [hover(true), hover(false), hover(false)];
  let pastes = 0;
  document.onpaste = (event) => {
    // Text with no capture goes to the field that it was pasted into, if there is one.
    const text = event.clipboardData?.getData("text") ?? "";
    if (event.target instanceof HTMLInputElement && capturesIn(new TextEncoder().encode(text)).length === 0) return;
    event.preventDefault();
    const files = [
      ...(event.clipboardData?.files ?? []),
      ...(text ? [new File([text], `pasted ${++pastes}`, { lastModified: 0 })] : []),
    ];
    reporting(() => open(files))();
  };
}

/** What served this page says of itself: the files that `hitreg debug` was given, or that it has rooms to watch. */
type Listing = { name: string; url: string; savedMs?: number }[] | { hasRooms: true };

export const readListing = (): Promise<Listing> =>
  fetch("files.json")
    .then((response) => response.json())
    .catch(() => []);

/** One that has gone since comes back empty. */
export async function fetchFiles(listing: Extract<Listing, unknown[]>): Promise<File[]> {
  const files: File[] = [];
  for (const { name, url, savedMs = 0 } of listing) {
    await progress(`Fetching ${name}`, files.length / listing.length);
    files.push(new File([await (await fetch(url)).blob()], name, { lastModified: savedMs }));
  }
  return files;
}
