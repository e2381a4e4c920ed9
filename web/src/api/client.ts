import { Client } from "../../client/src/index.ts";

export * from "../../client/src/index.ts";

/** The app's client. Its server is where the app is mounted, and its session is the cookie. */
export const client = new Client(new URL(".", document.baseURI));

export const { api } = client;

export const serverUrl = client.url.bind(client);
