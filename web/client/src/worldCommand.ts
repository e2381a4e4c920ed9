import type { paths } from "#schema";
import type { Client } from "./client.ts";
import { newId } from "./client.ts";
import { resend } from "./request.ts";

type Json<Of> = Of extends { content: { "application/json": infer Body } } ? Body : never;

type Operation = { parameters: { path?: object }; requestBody?: object; responses: { 200: object } };

/** Each POST under /api/world, by the rest of its path. */
type Commands = {
  [Path in keyof paths as Path extends `/api/world/${infer Name}`
    ? paths[Path]["post"] extends Operation
      ? Name
      : never
    : never]: Extract<paths[Path]["post"], Operation>;
};

export type CommandName = keyof Commands;

/** A command's body, and the id that its path has a place for. */
export type CommandArguments<Name extends CommandName> = Json<Commands[Name]["requestBody"]> &
  (Name extends `${string}{id}` ? { id: number } : unknown);

export type CommandResult<Name extends CommandName> =
  Json<Commands[Name]["responses"][200]> extends { data: infer Data } ? Data : never;

/**
 * Gives one of the world's commands, such as "market/buy", and returns its reply's data. A command whose reply is lost
 * is sent again with the same commandId, so it counts once.
 */
export function worldCommand<Name extends CommandName>(client: Client, name: Name, args: CommandArguments<Name>) {
  const { id, commandId = newId(), ...fields } = args as { id?: number; commandId?: string };
  const request = { params: { path: { id } }, body: { ...fields, commandId } };
  // The route's own types cannot follow a name that is a type parameter. The signature above has checked the same.
  const post = client.api.POST as (path: string, init: object) => Promise<{ data?: { data: CommandResult<Name> } }>;
  return resend((signal) => post(`/api/world/${name}`, { ...request, signal }));
}
