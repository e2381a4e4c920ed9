import { client, type Wire } from "./client";

export type Move = Wire["Move"];

export const sendMove = client.move.bind(client);
