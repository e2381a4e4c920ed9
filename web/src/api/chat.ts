import { client } from "./client";

export { newId as newMessageId } from "./client";

export const sendLine = client.say.bind(client);
