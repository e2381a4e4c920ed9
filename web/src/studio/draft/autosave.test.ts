import { afterEach, expect, test, vi } from "vitest";
import { Failure } from "../../api/client";
import { Autosave, type Shelf } from "./autosave";
import type { Unsaved } from "./journal";
import { encode, fingerprint, type Stored } from "./work";

vi.hoisted(() => vi.stubGlobal("document", { baseURI: "http://127.0.0.1/" }));
vi.useFakeTimers();
afterEach(() => void vi.clearAllTimers());

function seeded(seed: number) {
  let state = seed + 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return (state % 1000) / 1000;
  };
}

/** Keeps revisions by the server's rule, behind a slow connection that loses some requests and some replies. */
class Server implements Shelf {
  readonly revisions = [""];
  loss = 0.25;

  constructor(private readonly random: () => number) {}

  get stored(): Stored {
    const source = this.revisions.at(-1) ?? "";
    return { revision: this.revisions.length, work: { name: "", source }, fingerprint: fingerprint(source) };
  }

  put = ({ work: { source }, base }: Unsaved) =>
    this.exchange(() => {
      if (source === this.revisions.at(-1)) return this.revisions.length;
      if (base !== this.revisions.length) throw new Failure("", 409, "draft_conflict");
      return this.revisions.push(String(source));
    });

  latest = () => this.exchange(() => this.stored);

  private async exchange<Reply>(answer: () => Reply) {
    await this.travel();
    const reply = answer();
    await this.travel();
    return reply;
  }

  private async travel() {
    await new Promise((resolve) => setTimeout(resolve, this.random() * 800));
    if (this.random() < this.loss) throw new Failure("", 0, "unreachable");
  }
}

/** An editor whose journal outlives it. */
class Tab {
  text = "";
  autosave!: Autosave;
  private journal?: string;

  constructor(private readonly server: Server) {
    this.open();
  }

  open() {
    const journal = {
      write: (unsaved: Unsaved) => {
        this.journal = JSON.stringify(unsaved);
        return true;
      },
      clear: () => {
        this.journal = undefined;
      },
    };
    const unsaved: Unsaved | undefined = this.journal && JSON.parse(this.journal);
    this.autosave = new Autosave(this.server.stored, this.server, journal, () => {});
    this.text = String((unsaved ?? this.server.stored).work.source);
    if (unsaved) this.autosave.resume(unsaved);
  }

  type(more: string) {
    this.text += more;
    this.autosave.offer({ name: "", source: this.text });
  }
}

test("one editor loses nothing to crashes and lost messages, and never conflicts with itself", async () => {
  for (let seed = 0; seed < 60; seed++) {
    const random = seeded(seed);
    const server = new Server(random);
    const tab = new Tab(server);
    let typed = "";
    for (let n = 0; n < 40; n++) {
      typed += `${n} `;
      tab.type(`${n} `);
      await vi.advanceTimersByTimeAsync(random() * 2500);
      expect(tab.autosave.state.is, `seed ${seed}`).not.toBe("conflict");
      if (random() > 0.15) continue;
      vi.clearAllTimers();
      tab.open();
    }
    server.loss = 0;
    await vi.runAllTimersAsync();
    expect([tab.autosave.state.is, server.revisions.at(-1)], `seed ${seed}`).toEqual(["saved", typed]);
  }
});

test("whichever side of a conflict is kept, both are among the revisions", async () => {
  for (let seed = 0; seed < 60; seed++) {
    const server = new Server(seeded(seed));
    const [one, other] = [new Tab(server), new Tab(server)];
    one.type("one");
    other.type("other");
    await vi.runAllTimersAsync();
    const [late, early] = one.autosave.state.is === "conflict" ? [one, other] : [other, one];
    const { state } = late.autosave;
    if (state.is !== "conflict") throw new Error(`seed ${seed}: there is no conflict`);
    const keep = seed % 2 ? "mine" : "theirs";
    late.autosave.resolve(state.theirs, keep);
    await vi.runAllTimersAsync();
    const chosen = keep === "mine" ? [] : [early.text];
    expect(server.revisions, `seed ${seed}`).toEqual(["", early.text, late.text, ...chosen]);
  }
});

test("a file of JSON is sent byte for byte, with its key order, repeats and long numbers", () => {
  const text = '{\n "2": 9007199254740993,\n "1": 0, "1": 1\n}';
  expect(encode(text)).toBe(text);
  expect(encode('{"cut": ')).toBe('"{\\"cut\\": "');
});
