// Watching a game server: its token, and its list of rooms.

import type { Hitreg } from "hitreg";
import { byId, element, notify, setText } from "../dom.js";
import { Room } from "../sources/room.js";
import { type RoomListing, Server } from "../sources/server.js";
import type { Source } from "../sources/source.js";
import { messageOf, reporting } from "../wording.js";

const LIST_EVERY_MS = 2000;

/** After the #, a token is not sent with the request for the page, and so is in no server's log. */
const wanted = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));

function remember(key: string, value: string): void {
  const all = wanted();
  all.set(key, value);
  history.replaceState(null, "", `#${all}`);
}

async function signIn(): Promise<Server> {
  const form = byId<HTMLFormElement>("sign-in");
  for (let token = wanted().get("token"); ; token = null) {
    form.hidden = token !== null;
    token ??= await new Promise<string>((resolve) => {
      form.onsubmit = (event) => {
        event.preventDefault();
        resolve(`${new FormData(form).get("token")}`.trim());
      };
    });
    const server = new Server(token);
    try {
      await server.rooms();
      form.hidden = true;
      remember("token", token);
      notify("");
      return server;
    } catch (error) {
      notify(messageOf(error));
    }
  }
}

function showRooms(rooms: RoomListing[], chosen: string | undefined): void {
  const list = byId<HTMLSelectElement>("rooms");
  if (list.matches(":focus") && list.length > 0) return;
  const label = ({ id, mode, players }: RoomListing): string => `${id} · ${mode} · ${players} playing`;
  list.replaceChildren(...rooms.map((room) => element("option", { value: room.id }, label(room))));
  [list.value, list.hidden] = [chosen ?? "", rooms.length === 0];
}

/** Shows the room that the address names, or else the fullest, and keeps the list of them fresh. */
export async function watchRooms(hitreg: Hitreg, show: (source: Source) => void): Promise<never> {
  setText(byId("source"), "Not watching: the token is needed");
  // A pasted link differs only after the #, which loads nothing.
  addEventListener("hashchange", () => location.reload());
  const [server, list] = [await signIn(), byId<HTMLSelectElement>("rooms")];
  let chosen: string | undefined;
  const open = async (id: string): Promise<void> => {
    const before = chosen;
    chosen = id;
    try {
      show(await Room.open(hitreg, server, id, notify));
    } catch (error) {
      chosen = before;
      throw error;
    }
    remember("room", id);
  };
  list.onchange = reporting(() => open(list.value).then(() => notify("")));
  for (;;) {
    const rooms = await server.rooms().catch(() => []);
    const first = rooms.find(({ id }) => id === wanted().get("room")) ?? rooms[0];
    if (chosen === undefined && first) await reporting(() => open(first.id))();
    if (chosen === undefined) setText(byId("source"), first ? "Not watching" : "Nobody is playing on this server yet");
    showRooms(rooms, chosen);
    await new Promise((resolve) => setTimeout(resolve, LIST_EVERY_MS));
  }
}
