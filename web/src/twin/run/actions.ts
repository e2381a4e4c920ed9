import useSWRImmutable from "swr/immutable";
import { result, type Wire } from "../../api/client";
import { modeTypes } from "../entries";
import { persistent, type Twin } from "../useTwin";

/** As much of JSON Schema as a twin's commands use. */
type Schema = {
  type?: string;
  const?: string;
  pattern?: string;
  items?: Schema;
  anyOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
};

export type Kind = "number" | "truth" | "label" | "player" | "cell" | "cards";

/** One form of a game's move, whether or not it is legal now. */
export type Action = {
  type: string;
  /** As the rules call it. */
  name: string;
  fields: { name: string; kind: Kind }[];
  takesDice: boolean;
  takesCombo: boolean;
};

const envelope = ["protocolVersion", "sessionId", "commandId", "expectedVersion", "type", "playerId"];

/** The game's actions. They can depend on the number of players, which is known once it has started. */
export function useActions({ id, api, params }: Twin, started: boolean) {
  const { data } = useSWRImmutable(
    started ? ["twin actions", id] : null,
    async () => actionsIn(await result(api.GET("/api/twin/sessions/{sessionId}/schema", { params }))),
    persistent,
  );
  return data ?? [];
}

function actionsIn({ anyOf = [] }: Schema): Action[] {
  return anyOf.flatMap(({ properties = {}, required = [] }) => {
    const type = properties.type?.const ?? "";
    if (modeTypes.includes(type)) return [];
    const plain = type.replace(/^GAME_/, "");
    return {
      type,
      name: (modeTypes.includes(plain) ? plain : type).toLowerCase(),
      fields: required
        .filter((name) => !envelope.includes(name))
        .map((name) => ({ name, kind: kindOf(properties[name]) })),
      takesDice: "dice" in properties,
      takesCombo: "combo" in properties,
    };
  });
}

function kindOf({ type, pattern, anyOf }: Schema = {}): Kind {
  if (anyOf) return "cell";
  if (type === "string") return pattern ? "player" : "label";
  return type === "integer" ? "number" : type === "boolean" ? "truth" : "cards";
}

/** The cells that a move names, counted from 1, in the order of its fields' names: "from" before "to". */
export function cellsOf({ command }: Wire["TwinMove"], actions: Action[]) {
  const form = actions.find(({ type, fields }) => type === command.type && fields.every(({ name }) => name in command));
  return form?.fields.filter(({ kind }) => kind === "cell").map(({ name }) => command[name]) ?? [];
}
